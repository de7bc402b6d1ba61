import { isTable } from './plugin-kinds.ts';
import { DECLARATIONS, type Declaration } from './settings.ts';

/** A value as TOML writes it. Single quotes keep the backslashes of patterns and paths readable. */
export function tomlValue(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(tomlValue).join(', ')}]`;
  if (isTable(value)) {
    const pairs = Object.entries(value).map(([key, inner]) => `${JSON.stringify(key)} = ${tomlValue(inner)}`);
    return pairs.length > 0 ? `{ ${pairs.join(', ')} }` : '{}';
  }
  return typeof value === 'string' && /^[^']*$/.test(value) && value.includes('\\')
    ? `'${value}'`
    : JSON.stringify(value);
}

/** The settings under each heading; those of the top level are under the empty one. */
function byHeading(): [heading: string, settings: [key: string, declaration: Declaration][]][] {
  const headingOf = (key: string): string => key.slice(0, Math.max(0, key.indexOf('.')));
  const headings = new Set([...DECLARATIONS.keys()].map(headingOf));
  return [...headings].map((heading) => [heading, [...DECLARATIONS].filter(([key]) => headingOf(key) === heading)]);
}

const SITE_EXAMPLE = `# A site's own fetch, scope, extract and schedule settings, and its timezone. The longest prefix wins.
# [sites."https://example.com/docs/"]
# fetch.delay = "0.2s"
# extract.content = "main"
`;

/** A `freshet.toml` that explains every setting and changes none. */
export function starterFile(): string {
  const blocks = byHeading().flatMap(([heading, settings]) => [
    ...(heading ? [`[${heading}]\n`] : []),
    ...settings.map(([key, { help, default: value, example, siteOnly }]) => {
      if (siteOnly) return `# Only under [sites], ${key}: ${help}\n`;
      return `# ${help}\n# ${key.split('.').at(-1)} = ${tomlValue(value ?? example)}\n`;
    }),
  ]);
  const opening =
    '# Settings for Freshet. To change one, remove the "#" before it. "freshet config check" checks them.\n';
  return [opening, ...blocks, SITE_EXAMPLE].join('\n');
}

/** The tables of docs/settings.md. */
export function referenceTables(): string {
  const prose = (text: string): string => text.replace(/[*_[\]|]/g, '\\$&');
  const row = ([key, { kind, help, default: value, perSite, siteOnly }]: [string, Declaration]): string => {
    const byDefault = value === undefined ? 'unset' : `\`${tomlValue(value)}\``;
    return `| \`${key}\` | ${byDefault} | ${prose(help + (perSite === false ? ' Not per site.' : siteOnly ? ' Only under [sites].' : ''))} | ${prose(kind.expected)} |\n`;
  };
  const head = '| Key | Default | Meaning | Value |\n| --- | --- | --- | --- |\n';
  return byHeading()
    .map(([heading, settings]) => `### ${heading || 'Top level'}\n\n${head}${settings.map(row).join('')}`)
    .join('\n');
}
