// How each kind of value is read, in any format of feed.
import { createHash } from 'node:crypto';
import { decodeHTMLStrict } from 'entities/decode';
import { parseDate } from '../dates.ts';
import { fragmentText } from '../html/fragment-text.ts';
import { resolveLink } from '../html/links.ts';
import { LONGEST_TITLE, tidy } from '../tidy.ts';
import { escapeText } from '../xml/entities.ts';
import type { Enclosure, FeedItem } from './feed.ts';

export const MAX_ITEMS = 10_000;
/** For the categories, enclosures and authors of an item, and a feed's hubs. */
const MAX_LISTED = 100;
const LONGEST_ID = 2048;
const LONGEST_FRAGMENT = 500;

const MARKUP =
  /<\/(?:[abipsuq]|em|strong|span|div|font|code|su[bp]|small|big|cite|del|ins|mark|abbr|tt|h[1-6]|li|table|blockquote|pre)>|<br\s*\/?>|<img\s[^<>]*=/i;
const ADDRESS = /(?:mailto:)?[^\s<>()[\],;:"@]+@[^\s<>()[\],;:"@]+/g;

export type Loose<T> = { [Key in keyof T]: T[Key] | undefined };

/** Leaves out the fields that are missing or empty. */
export function compact<T extends object>(fields: Loose<T>): T {
  const isEmpty = (value: unknown): boolean =>
    value === undefined || value === '' || (Array.isArray(value) && value.length === 0);
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !isEmpty(value))) as T;
}

/** The first value that is not blank. */
export function firstOf<From, To>(sources: readonly From[], read: (source: From) => To | undefined): To | undefined {
  for (const source of sources) {
    const value = read(source);
    if (value !== undefined && value !== '') return value;
  }
  return undefined;
}

export function distinct(values: (string | undefined)[]): string[] {
  return [...new Set(values.filter((value): value is string => Boolean(value)))].slice(0, MAX_LISTED);
}

/** A lone `<tag>` is more likely the subject of a text than its markup. */
export function looksLikeHtml(text: string): boolean {
  return MARKUP.test(text);
}

export function plainToHtml(text: string): string {
  return escapeText(text.trim()).replace(/\r\n?|\n/g, '<br>\n');
}

export function htmlToLine(html: string, longest = LONGEST_TITLE): string {
  return tidy(/[<&]/.test(html) ? fragmentText(html) : html, longest);
}

/** One plain line from text that may or may not be HTML. */
export function lineOf(text: string, longest = LONGEST_TITLE): string {
  const unwrapped = text.trim().replace(/^<!\[CDATA\[(.*)\]\]>$/s, '$1');
  return looksLikeHtml(unwrapped) ? htmlToLine(unwrapped, longest) : tidy(decodeHTMLStrict(unwrapped), longest);
}

/** The name in `Ann <ann@example.org>`, `ann@example.org (Ann)` and the like. */
export function nameOf(person: string): string {
  const line = lineOf(person);
  const rest = line.replace(ADDRESS, '');
  if (rest === line) return line;
  const name = rest.replace(/[<([]\s*[>)\]]/g, '').replace(/^[\s,;:-]+|[\s,;:-]+$/g, '');
  return tidy(name.replace(/^\((.*)\)$|^"(.*)"$/, '$1$2'), LONGEST_TITLE);
}

/** An absolute link. It keeps its fragment, which is all that tells apart the entries of a changelog. */
export function linkOf(href: string | undefined, base: string): string | undefined {
  const address = href?.trim().replace(/^feed:(?=https?:)/i, '');
  const url = address ? resolveLink(address, base) : undefined;
  const hash = address?.indexOf('#') ?? -1;
  return url && hash >= 0 ? URL.parse(url + address?.slice(hash, hash + LONGEST_FRAGMENT))?.href : url;
}

/** For an id that may be a link: one that is relative is more likely a mere name. */
export function webAddressOf(text: string | undefined): string | undefined {
  return text && /^https?:\/\/\S+$/i.test(text) ? linkOf(text, text) : undefined;
}

export function dateOf(text: string, timezone: string): string | undefined {
  const stated = tidy(text, 100);
  const time = /^\d{10}(?:\d{3})?$/.test(stated)
    ? Number(stated.padEnd(13, '0'))
    : (parseDate(stated, timezone) ??
      // A weekday in any language, and a zone that has no one meaning.
      parseDate(stated.replace(/^[\p{L}.-]+ ?,|(?<=:\d\d) ?[A-Z]{1,5}$|\[[\w/]+\]$/gu, ''), timezone));
  // The first day of 1970 is what an unset date prints as.
  return time === undefined || Math.abs(time) < 86_400_000 ? undefined : new Date(time).toISOString();
}

export function countOf(text: string | undefined): number | undefined {
  const count = Number.parseInt(text ?? '', 10);
  return Number.isSafeInteger(count) && count >= 0 ? count : undefined;
}

export function enclosureOf(url: string | undefined, type?: string, length?: string): Enclosure | undefined {
  if (url === undefined) return undefined;
  return compact<Enclosure>({ url, type: type && tidy(type, LONGEST_TITLE), length: countOf(length) || undefined });
}

/** Each address once, as it was first described. */
export function distinctEnclosures(enclosures: (Enclosure | undefined)[]): Enclosure[] {
  const byUrl = new Map<string, Enclosure>();
  for (const enclosure of enclosures) {
    if (enclosure && !byUrl.has(enclosure.url) && byUrl.size < MAX_LISTED) byUrl.set(enclosure.url, enclosure);
  }
  return [...byUrl.values()];
}

function digest(...parts: (string | undefined)[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 32);
}

/** Gives an item its id, if the feed gave none. */
export function itemOf(fields: Loose<FeedItem>): FeedItem {
  const { title, link, summary, content, enclosures } = fields;
  const id = fields.id || link || digest(title, summary, content, enclosures?.[0]?.url);
  return compact<FeedItem>({ ...fields, id: id.length > LONGEST_ID ? digest(id) : id });
}
