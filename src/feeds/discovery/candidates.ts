// Where a page's feeds may be.
import type { Extraction, Link } from '../../extract/extraction.ts';
import { isCommentFeed } from '../../extract/feeds/advertised.ts';
import { normalizeUrl } from '../../url/normalize.ts';

export interface Anchor {
  url: string;
  /** It says no more than "RSS" or the like, so it is the site's own wherever it leads. */
  isBare: boolean;
}

const FEED_WORD =
  /(?<!\p{Script=Latin})(?:rss|atom|(?:json|news|web)? ?feeds?|syndicat(?:e|ion))(?!\p{Script=Latin})|订阅源|訂閱源|资讯源|フィード(?!バック)|(?<!\p{L})(?:фид|лента новостей|новостная лента)(?!\p{L})/giu;
/** As often a newsletter or a paywall. */
const VAGUE_WORD = /^(?:subscribe|xml|订阅|訂閱)|(?:订阅|訂閱|購読(?:する)?|配信)$|^(?:подписаться|подписка|лента)/iu;
const FILLER =
  /subscribe|\b(?:via|to|by|our|the|site|blog)\b|订阅|訂閱|購読|配信|подписка|подписаться|лента|канал|\P{L}/giu;
const FEED_ADDRESS =
  /\.(?:rss|atom|rdf)(?:\?|$)|[/._-](?:rss|atom|feeds?)\d*(?:\.(?:xml|json|php|aspx?|cgi|html?))?\/?(?:\?|$)|\/(?:rss|atom|feeds?)\/|(?:rss|atom|feed|\/index)[\w.-]*\.xml|[?&](?:feed=|\w+=(?:rss|atom)\d*(?:&|$))|^\/\/(?:feeds?\d?|rss)\./i;
const NO_FEED =
  /sitemap|opensearch|\/\/validator\.|feedvalidator|wikipedia\.org\/|\.(?:png|gif|jpe?g|svg|pdf|mp3|zip)$/i;
/** A reader's subscribe button, which carries the feed's address. */
const READER_BUTTON = /(?:\/subscription\/feed(?:\/|%2F)|[?&](?:add_feed|feed_?url)=)(https?(?::|%3A)[^&]+)/i;
const LONGEST_LABEL = 60;

const NEAR_PATHS = ['feed', 'index.xml', 'rss.xml', 'feed.xml', 'atom.xml', 'rss'];
const ROOT_PATHS = [...NEAR_PATHS, 'feed.json', 'feed/', '?feed=rss2', 'feeds/posts/default', 'index.rdf'];
const PATHS_IN_DEEP_FOLDER = 3;

function webUrl(url: string): string | undefined {
  const normal = normalizeUrl(url);
  return normal?.startsWith('http') ? normal : undefined;
}

function unwrapped(url: string): string {
  const inner = READER_BUTTON.exec(url)?.[1];
  return (inner && new URLSearchParams(`url=${inner}`).get('url')) || url;
}

export function advertisedIn({ feeds = [] }: Extraction): string[] {
  return feeds.flatMap(({ url, ofComments }) => (!ofComments && webUrl(url)) || []);
}

const isBareLabel = (text: string): boolean => text.replace(FEED_WORD, '').replace(FILLER, '') === '';

function likelihood({ url, text }: Link): number {
  if (NO_FEED.test(url) || isCommentFeed(url, text)) return 0;
  const byAddress = FEED_ADDRESS.test(url.replace(/^https?:/, '')) ? 3 : /\.xml(?:\?|$)/i.test(url) ? 1 : 0;
  // "How to feed your bees" is an article.
  if (text.length > LONGEST_LABEL || (text.split(' ').length > 3 && !/rss|atom|feeds?$/i.test(text))) return byAddress;
  if (text.search(FEED_WORD) >= 0) return byAddress + (isBareLabel(text) ? 3 : 1);
  return byAddress + (VAGUE_WORD.test(text) ? 1 : 0);
}

/** The links that look like a feed or like a page that lists feeds, likeliest first. */
export function feedAnchorsIn({ links }: Extraction): Anchor[] {
  const likely = links
    .map((link) => ({ ...link, url: webUrl(unwrapped(link.url)) ?? '' }))
    .map((link) => ({ ...link, odds: link.url ? likelihood(link) : 0 }))
    .filter(({ odds }) => odds > 0)
    .sort((a, b) => b.odds - a.odds);
  const anchors = new Map<string, Anchor>();
  for (const { url, text } of likely) if (!anchors.has(url)) anchors.set(url, { url, isBare: isBareLabel(text) });
  return [...anchors.values()];
}

/** The usual paths in the page's folder and in its section. A folder named for a date has none. */
export function guessesNear(url: string): string[] {
  const { origin, pathname } = new URL(url);
  const segments = pathname
    .replace(/\/[^/]*\.\w{2,5}$/, '')
    .replace(/\/\d+(?:\/.*)?$/, '')
    .split('/')
    .filter(Boolean);
  const under = (depth: number, paths: string[]): string[] =>
    paths.map((path) => `${origin}/${segments.slice(0, depth).join('/')}/${path}`);
  return [
    ...(segments.length > 1 ? under(segments.length, NEAR_PATHS.slice(0, PATHS_IN_DEEP_FOLDER)) : []),
    ...(segments.length > 0 ? under(1, NEAR_PATHS) : []),
  ];
}

export const guessesAtRoot = (url: string): string[] => ROOT_PATHS.map((path) => new URL(`/${path}`, url).href);
