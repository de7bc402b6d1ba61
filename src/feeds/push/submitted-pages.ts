// What becomes of the URLs of a submission whose key is valid.
import type { Config } from '../../config/settings.ts';
import { linkRefusal } from '../../crawl/frontier/link-rules.ts';
import { addReach } from '../../crawl/frontier/reach.ts';
import type { Batch } from '../../store/batch.ts';
import { optionsOf } from '../../store/sources.ts';
import { hint } from '../hints.ts';
import { feedsOfSite, followedPages, type SiteSource, sourcesOfSite } from './followed.ts';
import { hintPages } from './page-hints.ts';

/** A submitted URL counts as one that a sitemap lists. */
const DEPTH = 1;
const MAX_FEEDS = 20;

function takes({ source }: SiteSource, url: string, config: Config): boolean {
  const { depth = DEPTH, maxPages = Number.POSITIVE_INFINITY } = optionsOf(source);
  return (
    depth >= DEPTH && source.counted < maxPages && !linkRefusal({ url, kind: 'entry' }, source.root, source, config)
  );
}

/** Queues the pages that we follow, and the new ones that a source takes. The URLs are of one site. */
export async function queueSubmitted(batch: Batch, urls: readonly string[], config: Config): Promise<void> {
  const known = await followedPages(batch, urls);
  const names = new Set(known.map(({ url }) => url));
  const unknown = urls.filter((url) => !names.has(url));
  const sources = unknown.length > 0 ? await sourcesOfSite(batch, urls[0], config) : [];
  const taken = await batch.ensureUrls(unknown.filter((url) => sources.some((one) => takes(one, url, config))));
  await batch.visits.load([...taken.values()].map(({ id }) => id));
  for (const url of taken.values()) {
    if (url.held === 'removed') continue;
    for (const { source, mayBePrivate } of sources.filter((one) => takes(one, url.url, config))) {
      addReach(batch, url, source, DEPTH, config);
      if (mayBePrivate) batch.urls.put(Object.assign(url, { mayBePrivate: 1 }));
    }
  }
  await hintPages(batch, [...known, ...taken.values()], config);
  // A page that is new to us may be a new item.
  if (unknown.length > 0) for (const feed of (await feedsOfSite(batch, urls[0])).slice(0, MAX_FEEDS)) hint(batch, feed);
}
