// How pages are read, ranked and shown.
import { resolve } from 'node:path';
import { DAY, type Mapping, numeric, renamed } from './translation.ts';

const WEIGHTS: [number, number] = [0, 100];
const CHARSET = 'parser.character.encoding.default';

/** Java's names for charsets that the web knows by others. */
const JAVA_CHARSETS: [RegExp, string][] = [
  [/^(EUC|KOI8|ISO8859|Big5)_/i, '$1-'],
  [/^(?:MS|Cp|x-windows-)(874|949)$/i, 'windows-$1'],
  [/^(?:MS|Cp|x-mswin-)936$|^EUC-CN$/i, 'gbk'],
  [/^(?:MS|Cp|x-windows-)950$/i, 'big5'],
  [/^ISO2022JP$/i, 'iso-2022-jp'],
  [/^TIS620$/i, 'tis-620'],
];
const webCharset = (name: string): string => JAVA_CHARSETS.reduce((text, [java, web]) => text.replace(java, web), name);

/** Nutch reads 0 and below as no limit. */
const limit = (name: string, key: string, highest: number, unlimited: number | ''): Mapping => ({
  names: [name],
  becomes: `\`${key}\`. 0 or less: ${unlimited || 'no limit'}`,
  apply(t) {
    const value = t.number(name);
    if (value !== undefined) t.set(key, value < 1 || value > highest ? unlimited : Math.floor(value), name);
  },
});

export const SEARCHING: Mapping[] = [
  {
    names: [CHARSET],
    becomes: '`extract.fallbackCharset`. Valid UTF-8, and a charset that is detected beyond doubt, come first',
    apply: (t) => t.set('extract.fallbackCharset', t.textFor('extract.fallbackCharset', CHARSET, webCharset), CHARSET),
  },
  {
    names: ['parser.timeout'],
    becomes: '`extract.timeout` and `extract.documentTimeout`. Negative: a day',
    apply(t) {
      for (const key of ['extract.timeout', 'extract.documentTimeout'])
        t.setNumber(key, 'parser.timeout', [0.01, DAY, 'unlimited']);
    },
  },
  limit('indexer.max.title.length', 'extract.maxTitle', 10_000, 10_000),
  limit('indexer.max.tokens', 'extract.maxWords', 2 ** 31 - 2, ''),
  limit('indexer.max.content.length', 'extract.maxCharacters', 2 ** 31 - 2, ''),
  numeric('indexer.score.power', 'ranking.links', [0, 10], ", so that Nutch's 0.5 is Freshet's default", 0.3),
  numeric('query.url.boost', 'ranking.url', WEIGHTS),
  numeric('query.anchor.boost', 'ranking.anchors', WEIGHTS),
  numeric('query.title.boost', 'ranking.title', WEIGHTS),
  numeric('query.phrase.boost', 'ranking.nearness', [0, 10], ", so that Nutch's 1 is Freshet's default", 0.7),
  {
    names: ['searcher.dir'],
    becomes: '`data`, if you set it yourself. It starts from the folder above `conf`',
    apply(t) {
      if (!t.isOwn('searcher.dir')) return;
      t.set('data', resolve(t.home, t.text('searcher.dir') ?? ''), 'searcher.dir');
      t.remark(
        'searcher.dir',
        "is where Freshet keeps its data, unless --data is given; Nutch's own data there is not read",
      );
    },
  },
  limit('searcher.max.hits', 'search.maxHits', 100_000, 100_000),
  limit('searcher.max.hits.per.page', 'search.maxPageSize', 10_000, 10_000),
  numeric('searcher.summary.length', 'search.snippetWords', [1, 500]),
  numeric('searcher.summary.context', 'search.snippetLead', [0, 500]),
  numeric('search.response.default.numrows', 'search.pageSize', [1, 10_000]),
  renamed('search.response.default.type', 'legacy.format', 'text'),
  numeric('search.response.default.numdupes', 'legacy.hitsPerSite', [0, 10_000, 'unlimited']),
  numeric('searcher.response.maxage', 'legacy.maxAge', [0, 365 * DAY]),
];
