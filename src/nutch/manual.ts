// The tables of docs/nutch.md.
import { CRAWL_FLAGS } from './flags.ts';
import { NO_EFFECT } from './mapping/no-effect.ts';
import { COUNTERPARTS } from './mapping/plugin-ids.ts';
import { MAPPINGS } from './translate.ts';

const code = (names: readonly string[]): string => names.map((name) => `\`${name}\``).join(', ');
const sentence = (text: string): string =>
  text.replace(
    /^(?:it|the|there|a|credentials|certificates|nearness|depth|sitemaps|pages)\b/,
    (word) => word[0].toUpperCase() + word.slice(1),
  );

const table = (title: string, head: string[], rows: string[][]): string =>
  `### ${title}\n\n${[head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |\n`).join('')}`;

export function nutchTables(): string {
  const flags = Object.entries(CRAWL_FLAGS).map(([name, { value, mend, why }]) => [
    `\`-${name} ${value}\``,
    mend(value).replace(/^.*?(?= with |$)/, '`$&`'),
    why,
  ]);
  return [
    table('Options', ['`nutch crawl`', '`freshet crawl`', 'Why'], flags),
    table(
      'Properties',
      ['Nutch', 'Freshet'],
      MAPPINGS.map(({ names, becomes }) => [code(names), becomes]),
    ),
    table(
      'Properties with no effect',
      ['Nutch', 'Why'],
      NO_EFFECT.map(([names, why]) => [code(names.split(' ')), sentence(why)]),
    ),
    table(
      'Plugins',
      ['Nutch', 'Freshet'],
      Object.entries(COUNTERPARTS).map(([id, ours]) => [code([id]), code(ours)]),
    ),
  ].join('\n');
}
