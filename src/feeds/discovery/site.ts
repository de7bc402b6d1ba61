// The feeds of a site: those that a page advertises, those that it links to, and else those at the usual paths.
import { isCommentFeed } from '../../extract/feeds/advertised.ts';
import { normalizeUrl } from '../../url/normalize.ts';
import type { FeedAnswer, FoundFeed } from '../fetch-feed.ts';
import type { FeedParts } from '../parts.ts';
import { advertisedIn, feedAnchorsIn, guessesAtRoot, guessesNear } from './candidates.ts';
import { withoutDuplicates } from './duplicates.ts';
import { Probe, type ProvenFeed, provenFeed, type Target } from './probe.ts';

/** `foreign` is another site's feed, as in a blogroll. */
export type Way = 'advertised' | 'linked' | 'guessed' | 'foreign';

export interface SiteFeed extends ProvenFeed {
  way: Way;
}

interface Wish {
  /** The search ends at so many of the site's own feeds. */
  enough: number;
  /** How many of one page's advertised feeds are tried, and how many of its anchors. */
  perPage: number;
  /** The operator named the page, so robots.txt has no say over the feeds that it offers. */
  isNamed: boolean;
}

export const SITE_LIMITS = { requests: 50, requestMs: 30_000, urgent: true };
/** A page's anchors are given up after so many that led to no feed. */
const MAX_MISSES = 4;

const siteOf = (url: string): string => new URL(url).hostname.replace(/^www\./, '');

function isSameSite(one: string, other: string): boolean {
  const [a, b] = [one, other].map(siteOf);
  return a === b || a.endsWith(`.${b}`) || b.endsWith(`.${a}`);
}

class SiteSearch {
  readonly found: SiteFeed[] = [];
  readonly #probe: Probe;
  readonly #wish: Wish;
  readonly #url: string;
  readonly #tried: Set<string>;
  /** The signatures of the pages that were read. Some sites answer every path with the same one. */
  readonly #read = new Set<string | null>();

  constructor(probe: Probe, url: string, wish: Wish) {
    this.#probe = probe;
    this.#wish = wish;
    this.#url = url;
    this.#tried = new Set([url]);
  }

  get #own(): number {
    return this.found.filter(({ way }) => way !== 'foreign').length;
  }

  /** Tries what a page offers. With `hops` to spare, an address that gives a page is read for its feeds in turn. */
  async readPage({ reading, response, signature }: FeedAnswer, hops: number): Promise<void> {
    const page = reading?.kind === 'other' ? reading.page : undefined;
    if (!page || this.#read.has(signature)) return;
    this.#read.add(signature);
    const { perPage, isNamed } = this.#wish;
    const at = (url: string): Target => ({ url, mayBePrivate: response.private, robots: !isNamed });
    const onward = normalizeUrl(page.refresh ?? '');
    if (onward?.startsWith('http')) await this.#try(at(onward), 'advertised', hops);
    for (const url of advertisedIn(page).slice(0, perPage)) await this.#try(at(url), 'advertised', hops);

    let misses = 0;
    for (const { url, isBare } of feedAnchorsIn(page).slice(0, perPage)) {
      if (this.#tried.has(url)) continue;
      const isLocal = isSameSite(url, this.#url);
      const before = this.found.length;
      await this.#try(at(url), isLocal || isBare ? 'linked' : 'foreign', isLocal ? hops : 0);
      if (this.found.length === before && ++misses === MAX_MISSES) return;
    }
  }

  /** Ends at the first feed. The home page comes between the paths near the page and those at the root. */
  async guess(mayBePrivate: boolean): Promise<void> {
    for (const url of [...guessesNear(this.#url), new URL('/', this.#url).href, ...guessesAtRoot(this.#url)]) {
      if (this.#own > 0) return;
      await this.#try({ url, mayBePrivate, robots: true }, 'guessed', 1);
    }
  }

  async #try(target: Target, way: Way, hops: number): Promise<void> {
    if (this.#own >= this.#wish.enough || this.#tried.has(target.url)) return;
    this.#tried.add(target.url);
    const answer = await this.#probe.ask(target);
    if (!answer.ok) return;
    const feed = provenFeed(target, answer, this.#probe.began);
    if (!feed) return hops > 0 ? this.readPage(answer, hops - 1) : undefined;
    const { title = '', link } = feed.channel;
    if (way !== 'advertised' && isCommentFeed(feed.url, title)) return;
    this.found.push({ ...feed, way: way === 'foreign' && link && isSameSite(link, this.#url) ? 'linked' : way });
  }
}

/** The feeds that an address leads to, the main one first. `answer` is what it gave, if it gave anything. */
export async function feedsOfSite(
  probe: Probe,
  start: Target,
  answer: FeedAnswer | undefined,
  wish: Wish,
): Promise<SiteFeed[]> {
  const itself = answer && provenFeed(start, answer, probe.began);
  if (itself) return [{ ...itself, way: 'advertised' }];
  const search = new SiteSearch(probe, answer?.url ?? start.url, wish);
  if (answer) await search.readPage(answer, 1);
  await search.guess(answer?.response.private ?? start.mayBePrivate);
  return withoutDuplicates(search.found.sort((a, b) => Number(a.way === 'foreign') - Number(b.way === 'foreign')));
}

/** The main feed of a page that the operator named. */
export async function firstFeedOf(parts: FeedParts, answer: FeedAnswer): Promise<FoundFeed | undefined> {
  const probe = new Probe(parts, { ...SITE_LIMITS, signal: undefined });
  const start = { url: answer.url, mayBePrivate: true, robots: false };
  const feeds = await feedsOfSite(probe, start, answer, { enough: 1, perPage: 8, isNamed: true });
  return feeds.find(({ way }) => way !== 'foreign');
}
