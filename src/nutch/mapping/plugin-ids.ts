// Nutch's plugins, and what stands for each here.
import type { BuiltInId } from '../../config/built-in-ids.ts';

const DOCUMENTS: BuiltInId[] = ['parse-pdf', 'parse-office', 'parse-rtf', 'parse-epub', 'parse-csv', 'parse-zip'];
const OFFICE: BuiltInId[] = ['parse-office'];
const HTTP: BuiltInId[] = ['protocol-http'];

export const BROWSERS = ['protocol-selenium', 'protocol-interactiveselenium', 'protocol-htmlunit'];

/** A part of Freshet is switched off when none of the plugins that stand for it is enabled. */
export const COUNTERPARTS: Record<string, BuiltInId[]> = {
  'protocol-http': HTTP,
  'protocol-httpclient': HTTP,
  'protocol-okhttp': HTTP,
  ...Object.fromEntries(BROWSERS.map((id) => [id, HTTP])),
  'protocol-ftp': ['protocol-ftp'],
  'protocol-file': ['protocol-file'],
  'parse-html': ['parse-html'],
  'parse-text': ['parse-text', 'parse-markdown', 'parse-csv'],
  'parse-js': ['parse-script'],
  'parse-tika': ['parse-html', 'parse-text', 'parse-markdown', 'parse-xml', 'parse-feed', ...DOCUMENTS],
  'parse-pdf': ['parse-pdf'],
  'parse-msword': OFFICE,
  'parse-msexcel': OFFICE,
  'parse-mspowerpoint': OFFICE,
  'parse-oo': OFFICE,
  'parse-rtf': ['parse-rtf'],
  'parse-zip': ['parse-zip'],
  'parse-rss': ['parse-feed'],
  feed: ['parse-feed'],
  'index-anchor': ['index-anchor'],
  'scoring-opic': ['scoring-links'],
  'scoring-link': ['scoring-links'],
  'query-site': ['query-site'],
  'summary-basic': ['summary-basic'],
  'summary-lucene': ['summary-basic'],
};

/** Those whose work is read from their files. */
export const BY_FILE =
  /^urlfilter-(?:regex|prefix|suffix|automaton|domain(?:denylist|blacklist)?)$|^urlnormalizer-(?:basic|regex|pass)$/;

/** Those whose work Freshet always does. */
export const ALWAYS = [
  'nutch-extensionpoints',
  'index-basic',
  'index-more',
  'language-identifier',
  'query-basic',
  'query-url',
  'query-more',
  'response-json',
  'response-xml',
  'urlfilter-validator',
];

/** The plugin that a class or an extension id belongs to, such as `org.apache.nutch.parse.html.HtmlParser`. */
export function pluginOfClass(name: string): string | undefined {
  if (name === 'JSParser') return 'parse-js';
  if (name.endsWith('.LanguageIndexingFilter')) return 'language-identifier';
  const [, point, part] = /^org\.apache\.nutch\.(parse|indexer)\.(\w+)\./.exec(name) ?? [];
  return part === 'feed' ? part : part && `${point === 'parse' ? 'parse' : 'index'}-${part}`;
}
