// How the elements that RSS and Atom share are read. Each lends the other its elements, so both use all of these.
import { LONGEST_TITLE, tidy } from '../tidy.ts';
import {
  attributeOf,
  childNamed,
  childrenNamed,
  elementsOf,
  markupWithin,
  textWithin,
  type XmlElement,
} from '../xml/element.ts';
import type { Enclosure } from './feed.ts';
import {
  dateOf,
  distinct,
  distinctEnclosures,
  enclosureOf,
  firstOf,
  htmlToLine,
  lineOf,
  linkOf,
  looksLikeHtml,
  nameOf,
  plainToHtml,
} from './values.ts';

const PUBLISHED = 'pubdate published issued atom:published atom:issued dcterms:issued dc:date dcterms:date'.split(' ');
const UPDATED = 'updated modified atom:updated atom:modified dcterms:modified'.split(' ');
const OTHERWISE_DATED = 'created dcterms:created prism:publicationdate date lastbuilddate'.split(' ');

export function textAt(parent: XmlElement | undefined, ...names: string[]): string | undefined {
  return firstOf(childrenNamed(parent, ...names), (element) => textWithin(element).trim());
}

/** Atom's `type`, or Media RSS's. `unstated` text is HTML in RSS, and often enough in Atom. */
function kindOf(element: XmlElement): 'plain' | 'html' | 'xhtml' | 'base64' | 'binary' | 'unstated' {
  const type = attributeOf(element, 'type')?.toLowerCase() ?? '';
  const mode = attributeOf(element, 'mode');
  if (/^(?:image|audio|video)\/|pdf|zip/.test(type)) return 'binary';
  if (mode === 'base64' || type === 'application/octet-stream') return 'base64';
  if (mode !== 'escaped' && /xhtml|xml$/.test(type) && elementsOf(element).length > 0) return 'xhtml';
  if (type.includes('html') || elementsOf(element).length > 0) return 'html';
  return /^(?:text|plain|text\/.*)$/.test(type) ? 'plain' : 'unstated';
}

function xhtmlOf(element: XmlElement): string {
  const [only, other] = element.children.filter((child) => typeof child !== 'string' || child.trim() !== '');
  const isWrapper = typeof only === 'object' && other === undefined && /^(?:xhtml:)?div$/.test(only.name);
  return markupWithin(isWrapper ? only : element, 'plain').trim();
}

function htmlOf(element: XmlElement): string {
  const kind = element.name === 'xhtml:body' ? 'xhtml' : kindOf(element);
  if (kind === 'binary') return '';
  if (kind === 'xhtml') return xhtmlOf(element);
  const text = markupWithin(element, 'html').trim();
  if (kind === 'base64') {
    const decoded = Buffer.from(text, 'base64').toString();
    return /[\0\ufffd]/.test(decoded) ? '' : decoded;
  }
  const isRss = /^(?:description|content:encoded)$/.test(element.name);
  const isHtml = kind === 'html' || (kind === 'unstated' && (isRss || looksLikeHtml(text) || /&#?\w+;/.test(text)));
  return isHtml ? text.replace(/^<!\[CDATA\[(.*)\]\]>$/s, '$1') : plainToHtml(text);
}

export function htmlAt(parent: XmlElement | undefined, ...names: string[]): string | undefined {
  return firstOf(childrenNamed(parent, ...names), htmlOf);
}

function plainLineOf(element: XmlElement): string {
  const kind = kindOf(element);
  if (kind === 'plain') return tidy(textWithin(element), LONGEST_TITLE);
  // An end tag that is missing shows that `Vec<T>` was meant as text.
  const isUnmarked = !element.attributes.has('type') && elementsOf(element).every(({ end }) => end === 'implied');
  return kind === 'unstated' || (kind === 'html' && isUnmarked)
    ? lineOf(markupWithin(element, 'html'))
    : htmlToLine(htmlOf(element));
}

export function lineAt(parent: XmlElement | undefined, ...names: string[]): string | undefined {
  return firstOf(childrenNamed(parent, ...names), plainLineOf);
}

export function dateAt(parent: XmlElement | undefined, names: string[], timezone: string): string | undefined {
  return firstOf(childrenNamed(parent, ...names), (element) => dateOf(textWithin(element), timezone));
}

export function itemDates(item: XmlElement, timezone: string): { date?: string; updated?: string } {
  const updated = dateAt(item, UPDATED, timezone);
  return { date: dateAt(item, PUBLISHED, timezone) ?? updated ?? dateAt(item, OTHERWISE_DATED, timezone), updated };
}

/** The link that is an element's text. */
export function linkAt(parent: XmlElement | undefined, ...names: string[]): string | undefined {
  return firstOf(childrenNamed(parent, ...names), (element) => linkOf(textWithin(element), element.base));
}

export function hrefOf(link: XmlElement): string | undefined {
  return linkOf(attributeOf(link, 'href'), link.base);
}

/** Atom's links of one relation. */
export function relatedLinks(parent: XmlElement | undefined, relation: string): XmlElement[] {
  return childrenNamed(parent, 'link', 'atom:link').filter((link) => {
    const stated = (attributeOf(link, 'rel') ?? 'alternate').toLowerCase();
    return stated.replace('http://www.iana.org/assignments/relation/', '').split(/\s+/).includes(relation);
  });
}

/** The alternate link, a page before any other kind. */
export function alternateOf(parent: XmlElement | undefined): string | undefined {
  const links = relatedLinks(parent, 'alternate');
  const pages = links.filter((link) => /html/i.test(attributeOf(link, 'type') ?? 'html'));
  return firstOf([...pages, ...links], hrefOf);
}

export function pushLinks(channel: XmlElement | undefined): { hubs: string[]; self: string | undefined } {
  return {
    hubs: distinct(relatedLinks(channel, 'hub').map(hrefOf)),
    self: firstOf(relatedLinks(channel, 'self'), hrefOf),
  };
}

export function personAt(parent: XmlElement | undefined, ...names: string[]): string | undefined {
  return firstOf(childrenNamed(parent, ...names), (person) => {
    const isStructured = childrenNamed(person, 'name', 'email', 'uri', 'atom:name', 'atom:email').length > 0;
    return nameOf(isStructured ? (textAt(person, 'name', 'atom:name') ?? '') : markupWithin(person, 'html'));
  });
}

export function authorOf(parent: XmlElement | undefined): string | undefined {
  return personAt(parent, 'author', 'dc:creator', 'atom:author', 'dcterms:creator', 'dc:author', 'itunes:author');
}

export function categoriesOf(parent: XmlElement | undefined): string[] {
  return distinct(
    childrenNamed(parent, 'category', 'atom:category', 'dc:subject', 'itunes:category').map((category) =>
      lineOf(firstOf(['label', 'term', 'text'], (name) => attributeOf(category, name)) ?? textWithin(category)),
    ),
  );
}

/** Media RSS puts its elements in the item, in a group or in the content that they describe. */
function mediaNamed(item: XmlElement, name: string): XmlElement[] {
  const holders = [item, ...childrenNamed(item, 'media:group')];
  const contents = holders.flatMap((holder) => childrenNamed(holder, 'media:content'));
  return [...holders, ...contents].flatMap((holder) => childrenNamed(holder, name));
}

export function titleOf(item: XmlElement): string | undefined {
  return (
    lineAt(item, 'title', 'dc:title', 'atom:title', 'dcterms:title', 'itunes:title') ??
    firstOf(mediaNamed(item, 'media:title'), plainLineOf)
  );
}

/** What the modules say of an item that has no summary of its own. */
export function moduleSummary(item: XmlElement): string | undefined {
  const names = 'dc:description dcterms:abstract dcterms:description itunes:summary googleplay:description'.split(' ');
  return (
    htmlAt(item, ...names) ?? firstOf(mediaNamed(item, 'media:description'), htmlOf) ?? htmlAt(item, 'itunes:subtitle')
  );
}

export function enclosuresOf(item: XmlElement): Enclosure[] {
  const elements = [
    ...childrenNamed(item, 'enclosure', 'enc:enclosure'),
    ...relatedLinks(item, 'enclosure'),
    ...mediaNamed(item, 'media:content'),
  ];
  return distinctEnclosures(
    elements.map((element) => {
      const stated = (...names: string[]): string | undefined => firstOf(names, (name) => attributeOf(element, name));
      const url = linkOf(stated('url', 'href', 'rdf:resource', 'enc:url'), element.base);
      return enclosureOf(url, stated('type', 'enc:type'), stated('length', 'filesize', 'enc:length'));
    }),
  );
}

export function languageAt(element: XmlElement | undefined): string | undefined {
  return lineAt(element, 'language', 'dc:language') ?? tidy(attributeOf(element, 'xml:lang') ?? '', LONGEST_TITLE);
}

export function imageOf(parent: XmlElement | undefined): string | undefined {
  return linkAt(childNamed(parent, 'image'), 'url') ?? firstOf(childrenNamed(parent, 'itunes:image'), hrefOf);
}
