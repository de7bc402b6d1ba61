// Which Nutch a configuration was written for.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Properties } from './properties.ts';

export type Version = '1.2' | 'current';

const SIGNS: Record<Version, { files: string[]; names: RegExp; plugins: RegExp }> = {
  '1.2': {
    files: ['crawl-urlfilter.txt', 'crawl-tool.xml', 'common-terms.utf8'],
    names:
      /^(?:searcher\.|search\.response\.|query\.\w+\.boost$|(?:http\.max\.delays|db\.default\.fetch\.interval|indexer\.max\.tokens|fetcher\.threads\.per\.host)$)/,
    plugins: /\b(?:query|summary|response)-/,
  },
  current: {
    files: ['index-writers.xml', 'exchanges.xml'],
    names:
      /^(?:linkdb\.(?:ignore|max)\.|(?:http\.time\.limit|fetcher\.min\.crawl\.delay|db\.ignore\.also\.redirects|db\.ignore\.external\.links\.mode|fetcher\.threads\.per\.queue|indexer\.max\.content\.length|parser\.skip\.truncated)$)/,
    plugins: /\bindexer-|\bokhttp\b/,
  },
};

/** Undefined if nothing shows it, or the signs disagree. nutch-default.xml came with the release, so it settles it. */
export function versionOf(
  stock: readonly string[],
  properties: Properties,
  folder: string | undefined,
): Version | undefined {
  if (stock.includes('linkdb.ignore.internal.links')) return 'current';
  if (stock.includes('searcher.dir')) return '1.2';
  const shown = (['1.2', 'current'] as const).filter((version) => {
    const { files, names, plugins } = SIGNS[version];
    return (
      [...properties.names].some((name) => names.test(name)) ||
      plugins.test(properties.get('plugin.includes')?.value ?? '') ||
      (folder !== undefined && files.some((file) => existsSync(join(folder, file))))
    );
  });
  return shown.length === 1 ? shown[0] : undefined;
}
