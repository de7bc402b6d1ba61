import { domainToUnicode } from 'node:url';
import type { IndexDocument } from './search-index.ts';

/** The fields that hold text, in the order of their positions. */
export const FIELDS = ['text', 'title', 'url', 'anchors', 'description', 'extraText'] as const;
export type Field = (typeof FIELDS)[number];

export const FIELD_BITS = 27;
/** A position is its field's number times this, plus the count of tokens before it there. The main text's start at 0. */
export const FIELD_SPAN = 1 << FIELD_BITS;
/** Unused positions between a field's values, so that neither a phrase nor nearness spans two anchors. */
export const VALUE_GAP = 32;
/** Characters past this are not indexed, which keeps a field's positions inside its span. */
const LONGEST_FIELD = 16_000_000;
const MOST_ANCHORS = 1000;
const LONGEST_ANCHOR = 1000;

export function valuesOf(document: IndexDocument, field: Field): string[] {
  if (field === 'url') return [wordsOfUrl(document.url)];
  if (field !== 'anchors') return [document[field].slice(0, LONGEST_FIELD)];
  return document.anchors.slice(0, MOST_ANCHORS).map((anchor) => anchor.slice(0, LONGEST_ANCHOR));
}

/** A URL without the parts that say nothing of its page: scheme, `www`, address, port and `.html`. */
function wordsOfUrl(address: string): string {
  const url = URL.parse(address);
  if (!url) return '';
  const host = isAddress(url.hostname) ? '' : domainToUnicode(url.hostname).replace(/^www\./, '');
  return host + unescaped(url.pathname.replace(/(?:\/index)?\.(?:[sx]?html?|php|aspx?|jsp)$/i, '') + url.search);
}

/** For a parsed URL's host, in which every spelling of an address has become one of these two. */
export function isAddress(hostname: string): boolean {
  return /^(?:\[|[\d.]+$)/.test(hostname);
}

/** Decodes the escapes that are UTF-8, and leaves the others. */
export function unescaped(text: string): string {
  return text.replace(/(?:%[0-9a-f]{2})+/gi, (escapes) => {
    const decoded = Buffer.from(escapes.replaceAll('%', ''), 'hex').toString();
    return decoded.includes('\ufffd') ? escapes : decoded;
  });
}
