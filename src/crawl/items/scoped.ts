// Of a feed that only a source's pages advertise, the items are those that the source would crawl.
import type { Config } from '../../config/settings.ts';
import type { Batch } from '../../store/batch.ts';
import { selectIn } from '../../store/bulk.ts';
import type { FeedRow } from '../../store/feed-tables.ts';
import { optionsOf } from '../../store/sources.ts';
import type { SourceRow, UrlRow } from '../../store/tables.ts';
import { charge, limitOf, loadAround, reachesOf } from '../frontier/frontier.ts';
import { indexRefusal, linkRefusal } from '../frontier/link-rules.ts';
import { addReach } from '../frontier/reach.ts';

export interface Advertiser {
  source: SourceRow;
  depth: number;
}

export async function advertisersOf(batch: Batch, feed: FeedRow): Promise<Advertiser[]> {
  const adverts = await selectIn(batch.db, 'adverts', 'feedId', [feed.id]);
  await batch.sources.load(adverts.map(({ sourceId }) => sourceId));
  return adverts.map(({ sourceId, depth }) => ({ source: batch.sources.get(sourceId) as SourceRow, depth }));
}

/** Gives the link to those of the sources that take it. True if one has it, or had it. */
export async function reachItem(
  batch: Batch,
  link: string,
  advertisers: readonly Advertiser[],
  config: Config,
): Promise<boolean> {
  const takers = advertisers.filter(
    ({ source, depth }) =>
      depth <= (optionsOf(source).depth ?? depth) &&
      !linkRefusal({ url: link, kind: 'detour' }, source.root, source, config) &&
      !indexRefusal(link, [source], config),
  );
  const withRoom = takers.filter(
    ({ source }) => source.counted < (optionsOf(source).maxPages ?? Number.POSITIVE_INFINITY),
  );
  if (takers.length === 0) return false;
  const url: UrlRow | undefined = (await (withRoom.length > 0 ? batch.ensureUrls([link]) : batch.findUrls([link]))).get(
    link,
  );
  if (!url) return false;
  await loadAround(batch, [url]);
  await batch.visits.load([url.id]);
  for (const { source, depth } of withRoom) addReach(batch, url, source, depth, config);
  const reaches = reachesOf(batch, url).filter((reach) => !limitOf(reach));
  // An item is a hit from now on, so it takes its place in the budget now.
  for (const reach of reaches) charge(batch, reach);
  return reaches.length > 0;
}
