// Weblog pings: a site says that it has something new.
import type { Batch } from '../../store/batch.ts';
import type { FeedRow } from '../../store/feed-tables.ts';
import { findFeeds } from '../../store/feeds.ts';
import { normalizeUrl } from '../../url/normalize.ts';
import { inArea } from '../../url/scope.ts';
import { hint } from '../hints.ts';
import { feedsOfSite, followedPages } from './followed.ts';
import { hintPages } from './page-hints.ts';
import type { PushParts } from './parts.ts';

/** One ping for the home page of a platform must not have all its blogs polled. */
const MAX_FEEDS = 20;

/** With either scheme, and with or without a final slash. */
function spellingsOf(url: string): string[] {
  const rest = url.slice(url.indexOf(':')).replace(/\/$/, '');
  return ['http', 'https'].flatMap((scheme) => [scheme + rest, `${scheme + rest}/`]);
}

/** The feed at an address, else those that belong to the site there, else those that lie under it. */
async function feedsMeant(batch: Batch, url: string): Promise<FeedRow[]> {
  const spellings = spellingsOf(url);
  const named = [...(await findFeeds(batch, spellings)).values()].filter(({ state }) => state !== 'removed');
  if (named.length > 0) return named;
  const ofSite = await feedsOfSite(batch, url);
  const linked = ofSite.filter(({ link }) => link !== null && spellings.includes(link));
  const isUnder = (address: string | null): boolean => address !== null && inArea(address, spellings[1], 'folder');
  const under = url.includes('?') ? [] : ofSite.filter((feed) => isUnder(feed.url) || isUnder(feed.link));
  return (linked.length > 0 ? linked : under).slice(0, MAX_FEEDS);
}

/** Has the feeds and pages at these addresses fetched. False if we follow none of them. */
export async function takePing({ store, config, poller }: PushParts, written: readonly string[]): Promise<boolean> {
  const urls = written.flatMap((one) => {
    const url = normalizeUrl(one.trim());
    return url?.startsWith('http') ? (normalizeUrl(url, config.forUrl(url).scope.dropParams) ?? []) : [];
  });
  const meant = async (batch: Batch) => {
    const feeds = new Set<FeedRow>();
    for (const url of urls) for (const feed of await feedsMeant(batch, url)) feeds.add(feed);
    return { feeds, pages: await followedPages(batch, urls.flatMap(spellingsOf)) };
  };
  // Strangers cost no write.
  const { feeds, pages } = await store.read(meant);
  if (feeds.size + pages.length === 0) return false;
  await store.write(async (batch) => {
    for (const feed of await batch.feeds.load([...feeds].map(({ id }) => id))) hint(batch, feed);
    await hintPages(batch, await batch.urls.load(pages.map(({ id }) => id)), config);
  });
  poller.nudge();
  return true;
}
