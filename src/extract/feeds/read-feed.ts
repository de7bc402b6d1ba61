import type { ExtractInput, Extraction } from '../extraction.ts';
import { languageOf } from '../language.ts';
import { readLinkHeaders } from '../link-header.ts';
import { LONGEST_DESCRIPTION } from '../tidy.ts';
import { decodeXml } from '../xml/decode.ts';
import { readTree } from '../xml/tree.ts';
import { readAtom } from './atom.ts';
import type { Feed } from './feed.ts';
import { readJsonFeed } from './json-feed.ts';
import { readRss } from './rss.ts';
import { feedStart, likelySyntax } from './sniff.ts';
import { distinct, htmlToLine } from './values.ts';

const CONTAINERS = new Set(['channel', 'item', 'entry']);

function readXmlFeed(xml: string, base: string, timezone: string): Feed | undefined {
  const start = feedStart(xml);
  const root = start === undefined ? undefined : readTree(xml, { start, base, containers: CONTAINERS });
  if (!root) return undefined;
  return root.name === 'feed' || root.name === 'entry' ? readAtom(root, timezone) : readRss(root, timezone);
}

/** Puts the hubs and the address that `Link` headers name in place of the document's. */
function withHeaderLinks(feed: Feed, { linkHeaders, url }: ExtractInput): Feed {
  const links = readLinkHeaders(linkHeaders, url);
  const hubs = distinct(links.filter(({ rels }) => rels.includes('hub')).map((link) => link.url));
  const self = links.find(({ rels }) => rels.includes('self'))?.url;
  return { ...feed, ...(hubs.length > 0 && { hubs }), ...(self && { self }) };
}

function decodeFeed(input: ExtractInput): { feed: Feed; charset: string } | undefined {
  const { bytes, url, contentType, truncated, timezone, settings } = input;
  const syntax = likelySyntax(bytes);
  if (syntax === undefined) return undefined;
  const { text, charset } = decodeXml(bytes, { forced: settings.charset, contentType, truncated });
  const feed = syntax === 'json' ? readJsonFeed(text, url, timezone) : readXmlFeed(text, url, timezone);
  return feed && { feed: withHeaderLinks(feed, input), charset };
}

/** The feed that the bytes are, whatever their type or name says. */
export function readFeed(input: ExtractInput): Feed | undefined {
  return decodeFeed(input)?.feed;
}

/** A feed as a document, whose text is its items' titles. */
export function extractFeed(input: ExtractInput): Extraction | undefined {
  const found = decodeFeed(input);
  if (!found) return undefined;
  const { feed, charset } = found;
  const title = feed.title ?? '';
  const text = feed.items.flatMap((item) => item.title ?? []).join('\n');
  const lang = languageOf(text || title, feed.language ?? input.contentLanguage);
  const description = htmlToLine(feed.description ?? '', LONGEST_DESCRIPTION);
  return {
    type: 'feed',
    charset,
    ...(lang && { lang }),
    title,
    ...(description && { description }),
    text,
    extraText: '',
    headings: [],
    links: [],
    robots: { noindex: false, nofollow: false },
    feed,
  };
}
