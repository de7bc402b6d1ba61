import { openingOf } from '../media-type.ts';

/** How far into a document a feed may start. */
const REACH = 65_536;
const TAG = /<!--.*?(?:-->|$)|<!ENTITY\s[^"'<>]*(?:"[^"]*"|'[^']*')|<(\/?)(?:[\w.-]+:)?([a-z][\w.-]*)(?=[\s/>])/gis;
const ROOT = /^(?:rss|feed|rdf|entry)$/;
/** What a server's warnings and a host's banners are made of. Any other element shows a page, or other XML. */
const JUNK = /^(?:[abip]|br|hr|img|link|meta|font|span|strong|div|center|table|t[rdh]|h[1-6]|pre|script|style)$/;
const UNPAIRED = /^(?:p|br|hr|img|link|meta)$/;
const PROLOG = /<!--.*?(?:-->|$)|<!DOCTYPE[^[<>]*\[.*?(?:\]\s*>|$)|<[?!][^<>]*>/gis;
const SERVER_MESSAGE = /\b(?:warning|notice|deprecated|strict standards|error|content-type)(?:<\/b>)?:/i;

/** Where a feed's root element starts; `none` if something shows that there is none, `unseen` if nothing does. */
function findRoot(opening: string): number | 'none' | 'unseen' {
  let depth = 0;
  for (const { 1: slash, 2: written, index } of opening.matchAll(TAG)) {
    const name = written?.toLowerCase();
    if (name === undefined) continue;
    if (ROOT.test(name) && !slash) return depth > 0 ? 'none' : index;
    if (!JUNK.test(name)) return 'none';
    if (!UNPAIRED.test(name)) depth += slash ? -1 : 1;
  }
  return 'unseen';
}

/** Which kind of feed the bytes may be. An ordinary page is ruled out by its first tag. */
export function likelySyntax(bytes: Uint8Array): 'xml' | 'json' | undefined {
  const opening = openingOf(bytes);
  if (/^\s*\{\s*"/.test(opening)) return 'json';
  let root = findRoot(opening);
  if (root === 'unseen') root = findRoot(openingOf(bytes, REACH));
  return typeof root === 'number' ? 'xml' : undefined;
}

/** Where the feed starts in decoded text. After other words it must be the point of the document, not an example. */
export function feedStart(text: string): number | undefined {
  const start = findRoot(text.slice(0, REACH));
  if (typeof start !== 'number') return undefined;
  const junk = text.slice(0, start).replace(PROLOG, '');
  if (!/[a-z]{2}|\p{L}{4}|</iu.test(junk)) return start;
  if (/`|~~~/.test(junk) || !/^<[^<>]*\s(?:version|xmlns)/i.test(text.slice(start, start + 1000))) return undefined;
  const ending = text.slice(-1000).replace(PROLOG, '');
  return SERVER_MESSAGE.test(junk) || /<\/(?:\w+:)?(?:rss|feed|rdf)>\s*$/i.test(ending) ? start : undefined;
}
