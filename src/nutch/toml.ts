// The `freshet.toml` that `config import` writes.
import { tomlValue } from '../config/manual.ts';
import { choiceOf } from '../config/resolve.ts';
import { DECLARATIONS, type Declaration } from '../config/settings.ts';
import type { Translated } from './mapping/translation.ts';
import type { NutchSettings } from './translate.ts';

const ONE_LINE = 100;

const comment = (text: string): string => `# ${text.replace(/\p{Cc}/gu, ' ')}\n`;

function entry(assignment: Translated, name: string): string {
  const { kind, help } = DECLARATIONS.get(assignment.key) as Declaration;
  const { value } = choiceOf(assignment);
  const written = value === undefined ? '' : kind.write(value);
  const isLong = Array.isArray(written) && tomlValue(written).length > ONE_LINE;
  const text = isLong ? `[\n${written.map((item) => `  ${tomlValue(item)},\n`).join('')}]` : tomlValue(written);
  return `${comment(help)}${comment(`From: ${assignment.origin}`)}${name} = ${text}\n`;
}

const headingOf = ({ key, site }: Translated): string =>
  site === undefined ? key.slice(0, Math.max(0, key.indexOf('.'))) : `sites.${JSON.stringify(site)}`;

export function tomlOf({ version, assignments, notes }: NutchSettings): string {
  const keys = [...DECLARATIONS.keys()];
  const place = ({ key, site }: Translated): number => keys.indexOf(key) + (site === undefined ? 0 : keys.length);
  const ordered = assignments.toSorted((a, b) => place(a) - place(b));
  const tables = [...new Set(ordered.map(headingOf))].flatMap((heading) => [
    ...(heading ? [`[${heading}]\n`] : []),
    ...ordered
      .filter((assignment) => headingOf(assignment) === heading)
      .map((one) => entry(one, one.site === undefined ? one.key.slice(one.key.indexOf('.') + 1) : one.key)),
  ]);
  const opening = comment(
    `Settings for Freshet, imported from Nutch${version === '1.2' ? ' 1.2' : ''}. Nutch's files are no longer needed.`,
  );
  return [opening, ...(notes.length > 0 ? [notes.map(comment).join('')] : []), ...tables].join('\n');
}
