// What we follow of a site that somebody names.
import type { Config } from '../../config/settings.ts';
import { loadAround } from '../../crawl/frontier/frontier.ts';
import { scopeOf } from '../../crawl/frontier/link-rules.ts';
import { LEAVING } from '../../crawl/frontier/reach.ts';
import type { Batch } from '../../store/batch.ts';
import type { FeedRow } from '../../store/feed-tables.ts';
import { sourcesNear } from '../../store/push.ts';
import type { SourceRow, UrlRow } from '../../store/tables.ts';
import { hostOf, inArea, sameSite } from '../../url/scope.ts';
import { isFollowed } from './page-hints.ts';

export interface SiteSource {
  source: SourceRow;
  /** The operator named this very site, or the source's own pages are private. */
  mayBePrivate: boolean;
}

/** The feeds that are at the URL's site, or say that they belong to it. */
export async function feedsOfSite(batch: Batch, url: string): Promise<FeedRow[]> {
  const host = [hostOf(url)];
  const feeds = new Set([...(await batch.feeds.loadBy('host', host)), ...(await batch.feeds.loadBy('linkHost', host))]);
  return [...feeds].filter(
    (feed) => feed.state !== 'removed' && (sameSite(feed.url, url) || (feed.link !== null && sameSite(feed.link, url))),
  );
}

/** Those of the URLs that a source reaches or an item wants. */
export async function followedPages(batch: Batch, urls: readonly string[]): Promise<UrlRow[]> {
  const known = [...(await batch.findUrls(urls)).values()];
  await loadAround(batch, known);
  return known.filter((url) => isFollowed(batch, url));
}

/** The sources that crawl the URL's site. Another port of their host is not taken for theirs on a stranger's word. */
export async function sourcesOfSite(batch: Batch, url: string, config: Config): Promise<SiteSource[]> {
  const isInDomain = (source: SourceRow): boolean =>
    scopeOf(source, config).within === 'domain' &&
    inArea(url, source.root, 'domain') &&
    new URL(url).port === new URL(source.root).port;
  const sources = batch.sources
    .adopt(await sourcesNear(batch.db, hostOf(url)))
    .filter((source) => source.rules !== LEAVING && (sameSite(url, source.root) || isInDomain(source)));
  const seeds = await batch.findUrls(sources.map((source) => source.url));
  await batch.outlinks.load([...seeds.values()].map(({ id }) => id));
  return sources.map((source) => ({
    source,
    mayBePrivate: sameSite(url, source.url) || batch.outlinks.get(seeds.get(source.url)?.id ?? 0)?.private === 1,
  }));
}
