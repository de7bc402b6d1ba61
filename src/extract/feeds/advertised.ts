import type { AdvertisedFeed } from '../extraction.ts';
import { resolveLink } from '../html/links.ts';
import type { HeaderLink } from '../link-header.ts';
import { LONGEST_TITLE, tidy } from '../tidy.ts';

/** A `<link>` or an entry of a `Link` header, as it is written. */
export interface FeedLink {
  href: string;
  rel: string;
  type: string;
  title: string;
}

const MAX_FEEDS = 100;
const FEED_TYPE = /^(?:application|text)\/(?:x[.-])?(?:rss|atom|feed)(?:\+(?:xml|json))?$/;
/** Translations, sitemaps and APIs have these types too, so the link must also be named like a feed. */
const VAGUE_TYPE = /^(?:(?:application|text)\/(?:xml|json|rdf\+xml))?$/;
const FEED_NAME = /(?<![a-z])(?:rss|atom|(?:json)?feeds?)(?![a-z])|index\.rdf/i;
const API = /\/wp-json\/|[?&]rest_route=|oembed/i;

const COMMENTS =
  'comments?|kommentare?|commentaires|comentarios|comentários|commenti|reacties|komentar(?:z[ey])?|kommentarer|комментари(?:и|ев)';
/** In the singular it is as often a paper's opinion pages. */
const MANY = '(?!comment\\b)';
const FEED_WORD = '(?:rss|atom|feed|flux|umpan|лента|kanał)';
/** "Comments" as what the feed is of, not as a word in the name of a site or a post. */
const COMMENT_TITLE = new RegExp(
  [
    `(?<!\\p{L})(?:${COMMENTS})[ (-]*${FEED_WORD}`,
    `${FEED_WORD} (?:(?:of|for|des|de|de los|dos|dei|für|z) )?(?:${COMMENTS})(?!\\p{L})`,
    `(?:^|[»:|–—(-] ?|(?:recent|latest|all|post|neueste|derniers|últimos|ultimi|последние) )${MANY}(?:${COMMENTS})\\)?(?: ?[(»:|–—-]|$)`,
    `^${MANY}(?:${COMMENTS}) (?:on|for|to|zu|für|sur|pour|en|para|em|a|su|op|do|к|на|для)[ :]`,
    '(?:评论|評論|留言|迴響|コメント)(?:的|の)? ?(?:feed|rss|atom|フィード|订阅|訂閱|資訊提供)',
    '(?:^|[ »|：]|最新|最近の?)(?:评论|評論|留言|コメント)$',
  ].join('|'),
  'iu',
);
const COMMENT_URL =
  /\/comments\/(?:feed|default|rss|atom)|\/(?:feeds?|rss|atom)\/comments(?![\w-])|[/=_-]comments(?:[._-](?:rss|atom|xml|json|feed)|&|\/?$)|[/_-](?:rss|atom|feed)[_-]comments|commentsrss|withcomments=1/i;

export function isCommentFeed(url: string, title: string): boolean {
  const parsed = URL.parse(url);
  return COMMENT_URL.test(parsed ? parsed.pathname + parsed.search : url) || COMMENT_TITLE.test(tidy(title, 1000));
}

function isFeedLink({ href, rel, type, title }: FeedLink): boolean {
  const rels = rel.toLowerCase().split(/[\s,]+/);
  const mediaType = (type.split(';')[0] as string).trim().toLowerCase();
  if (rels.includes('stylesheet') || !(rels.includes('feed') || rels.includes('alternate'))) return false;
  if (FEED_TYPE.test(mediaType)) return true;
  if (!VAGUE_TYPE.test(mediaType) || API.test(href)) return false;
  if (rels.includes('feed')) return true;
  return mediaType === '' ? /(?:rss|atom|feed)\.xml$|\.(?:rss|atom)$/i.test(href) : FEED_NAME.test(`${href} ${title}`);
}

function commentsLast(feeds: AdvertisedFeed[]): AdvertisedFeed[] {
  return feeds.sort((a, b) => Number(a.ofComments ?? false) - Number(b.ofComments ?? false));
}

/** The feeds among a page's links, each once, in the page's order but with comment feeds last. */
export function advertisedFeeds(links: readonly FeedLink[], base: string, charset?: string): AdvertisedFeed[] {
  const feeds = new Map<string, AdvertisedFeed>();
  for (const link of links) {
    if (feeds.size === MAX_FEEDS) break;
    if (link.href.trim() === '' || !isFeedLink(link)) continue;
    const url = resolveLink(link.href, base, charset);
    if (url === undefined || feeds.has(url)) continue;
    const title = tidy(link.title, LONGEST_TITLE);
    feeds.set(url, isCommentFeed(url, title) ? { url, title, ofComments: true } : { url, title });
  }
  return commentsLast([...feeds.values()]);
}

/** Adds the feeds that only `Link` headers name. */
export function withHeaderFeeds(feeds: AdvertisedFeed[], links: HeaderLink[], base: string): AdvertisedFeed[] {
  const further = links
    .filter((link) => !feeds.some(({ url }) => url === link.url))
    .map(({ url, rels, type, title }) => ({ href: url, rel: rels.join(' '), type, title }));
  return commentsLast([...feeds, ...advertisedFeeds(further, base)]);
}
