import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';
import { withoutFeedScheme } from '../../url/feed-scheme.ts';
import type { Link } from '../extraction.ts';
import { tidy } from '../tidy.ts';

/** A link as it is written. Its words span `start` to `end` of the outline's text. */
export interface RawLink {
  href: string;
  start: number;
  end: number;
  /** Stands in when it has no words: an image's `alt`, or a `title`. */
  label: string | undefined;
  rel: string | undefined;
  accessKey?: string | undefined;
}

const LONGEST_URL = 8192;
const LONGEST_TEXT = 200;
const TEXTS_PER_TARGET = 8;

function withoutFragment(href: string): string {
  const hash = href.indexOf('#');
  return hash < 0 ? href : href.slice(0, hash);
}

/** The absolute URL that a browser would ask for, if it is one that can be fetched. */
export function resolveLink(href: string, base: string, charset = 'utf-8'): string | undefined {
  let address = withoutFeedScheme(withoutFragment(href).trim());
  if (address.length > LONGEST_URL) return undefined;
  const query = address.indexOf('?');
  if (query >= 0 && !charset.startsWith('utf-') && /[^ -~]/.test(address)) {
    const encoded = percentEncodeAfterEncoding(charset, address.slice(query).replace(/[\t\n\r]/g, ''), ' "#\'<>');
    address = address.slice(0, query) + encoded;
  }
  const url = URL.parse(address, base)?.href;
  if (url === undefined || url.length > LONGEST_URL) return undefined;
  // A page under a plugin's scheme leads to others under it.
  return /^(?:https?|ftps?|file):/.test(url) || url.startsWith(`${base.slice(0, base.indexOf(':'))}://`)
    ? url
    : undefined;
}

/** Manuals mark their Next, Previous, Up and Home links this way, in whatever language they label them. */
function isPager(rel = '', accessKey = ''): boolean {
  return /^[npuh]$/i.test(accessKey) || /(?:^|\s)(?:next|prev|previous|up)(?:\s|$)/i.test(rel);
}

/** Each target and text once, in the page's order, for the first `limit` targets. */
export function linksOf(raw: readonly RawLink[], text: string, base: string, charset: string, limit: number): Link[] {
  const links: Link[] = [];
  const urls = new Map<string, string | undefined>();
  const byTarget = new Map<string, Link[]>();
  for (const { href, start, end, label, rel, accessKey } of raw) {
    const address = withoutFragment(href);
    if (byTarget.size < limit && !urls.has(address)) urls.set(address, resolveLink(address, base, charset));
    const url = urls.get(address);
    if (url === undefined) continue;
    const known = byTarget.get(url) ?? [];
    byTarget.set(url, known);
    const nofollow = rel !== undefined && /(?:^|[\s,])nofollow(?:[\s,]|$)/i.test(rel);
    if (known.length >= TEXTS_PER_TARGET && (nofollow || known.some((link) => !link.nofollow))) continue;
    const words = tidy(text.slice(start, end), LONGEST_TEXT) || tidy(label ?? '', LONGEST_TEXT);
    const same = known.find((link) => link.text === words);
    if (same) {
      if (!nofollow) delete same.nofollow;
      continue;
    }
    const link: Link = nofollow ? { url, text: words, nofollow } : { url, text: words };
    if (words && isPager(rel, accessKey)) link.pager = true;
    known.push(link);
    links.push(link);
  }
  return links;
}
