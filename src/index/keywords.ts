import { isAddress, unescaped } from './fields.ts';
import type { IndexDocument, Match } from './search-index.ts';

const DEEPEST_PATH = 24;
const LONGEST_VALUE = 1000;
const DEFAULT_PORTS: Record<string, string> = { 'http:': '80', 'https:': '443', 'ftp:': '21', 'ftps:': '990' };

/** The term for a keyword. Text yields none that starts with `=`. */
export function keywordTerm(field: string, value: string): string {
  return `=${field}=${foldedKeyword(value)}`;
}

/** Values that are the same in this form are one keyword. */
export function foldedKeyword(value: string): string {
  return value.slice(0, LONGEST_VALUE).normalize('NFKC').toLowerCase();
}

/** The terms for a document's own keywords, and for those that `siteMatch` finds it by. */
export function keywordTermsOf(document: IndexDocument): Set<string> {
  const fields = [...Object.entries(document.keywords), ...Object.entries(placesOf(document.url))];
  return new Set(fields.flatMap(([field, values]) => values.map((value) => keywordTerm(field, value))));
}

function placesOf(address: string): Record<string, string[]> {
  const url = URL.parse(address);
  if (!url) return {};
  const host = hostOf(url);
  const labels = isAddress(host) ? [host] : host.split('.');
  const folders = foldersOf(url);
  return {
    'url.domain': labels.map((_, from) => labels.slice(from).join('.')),
    'url.port': [url.port || (DEFAULT_PORTS[url.protocol] ?? '')],
    'url.path': folders.map((_, last) => folders.slice(0, last + 1).join('/')),
  };
}

/** The pages of a host and its subdomains, on the port and under the path if they are given. */
export function siteMatch(site: string): Match {
  const bare = site.replace(/^(?:https?|ftps?):\/\//i, '').replace(/^\*?\./, '');
  const url = URL.parse(/^file:/i.test(bare) ? bare : bare.startsWith('/') ? `file://${bare}` : `http://${bare}`);
  if (!url) return { kind: 'any', of: [] };
  // The parser drops port 80.
  const port = /^[^/]*:(\d+)(?:\/|$)/.exec(bare)?.[1];
  const path = foldersOf(url).join('/');
  const of: Match[] = [{ kind: 'keyword', field: 'url.domain', value: hostOf(url) }];
  if (port) of.push({ kind: 'keyword', field: 'url.port', value: port });
  if (path) of.push({ kind: 'keyword', field: 'url.path', value: path });
  return { kind: 'all', of, without: [] };
}

function hostOf(url: URL): string {
  return url.hostname.replace(/\.$/, '');
}

function foldersOf(url: URL): string[] {
  return url.pathname.split('/').filter(Boolean).slice(0, DEEPEST_PATH).map(unescaped);
}
