// Moves URLs into the queue and out of it.
import type { Config } from '../../config/settings.ts';
import type { Batch } from '../../store/batch.ts';
import { overBudget } from '../../store/queue.ts';
import { optionsOf } from '../../store/sources.ts';
import { type Hold, Lane, type ReachRow, type SourceRow, type UrlRow } from '../../store/tables.ts';

export interface Reach {
  row: ReachRow;
  source: SourceRow;
}

/** Loads all that the functions here need to know of these URLs. */
export async function loadAround(batch: Batch, urls: readonly UrlRow[]): Promise<void> {
  await batch.reach.load(urls.map(({ id }) => id));
  await batch.sources.load(urls.flatMap(({ id }) => batch.reach.of(id).map(({ sourceId }) => sourceId)));
  await batch.runs.load(urls.flatMap(({ run }) => run ?? []));
}

export function reachesOf(batch: Batch, url: UrlRow): Reach[] {
  return batch.reach.of(url.id).map((row) => ({ row, source: batch.sources.get(row.sourceId) as SourceRow }));
}

export function enqueue(batch: Batch, url: UrlRow, lane: number = Lane.normal): void {
  if (url.held === 'removed' || (url.readyAt !== null && url.lane <= lane)) return;
  batch.urls.put(Object.assign(url, { readyAt: batch.now, lane, held: null, tries: 0 }));
  batch.stirredHosts.add(url.hostId);
}

export function dequeue(batch: Batch, url: UrlRow, held: Hold | null = null): void {
  if (url.readyAt !== null) batch.stirredHosts.add(url.hostId);
  batch.urls.put(Object.assign(url, { readyAt: null, lane: Lane.normal, held, tries: 0 }));
}

/** Which of its limits keeps a source from taking up a URL. They stop growth, and never drop what is there. */
export function limitOf({ row, source }: Reach): Hold | undefined {
  const { depth = Number.POSITIVE_INFINITY, maxPages = Number.POSITIVE_INFINITY } = optionsOf(source);
  if (row.counted || row.depth === 0) return undefined;
  if (row.depth > depth) return 'depth';
  return source.counted >= maxPages ? 'budget' : undefined;
}

/** How many more barren pages the run that leads to a URL may have. */
export function roomInRun(batch: Batch, url: UrlRow, config: Config): number {
  const limit = url.run === null || url.visited || url.wanted ? 0 : config.forUrl(url.url).scope.trapRun;
  return limit === 0 ? Number.POSITIVE_INFINITY : limit - (batch.runs.get(url.run as string)?.length ?? 0);
}

/** Why a URL must wait outside the queue, if it must. */
export function holdOn(batch: Batch, url: UrlRow, config: Config): Hold | undefined {
  if (url.wanted) return undefined;
  if (roomInRun(batch, url, config) <= 0) return 'trap';
  // A sitemap that was read goes on telling which pages have changed.
  if (url.sitemap && url.visited) return undefined;
  const limits = reachesOf(batch, url).map(limitOf);
  if (!limits.every(Boolean)) return undefined;
  return limits.includes('budget') ? 'budget' : 'depth';
}

/** Queues a URL, or holds it back with the reason. */
export function admit(batch: Batch, url: UrlRow, config: Config, lane: number = Lane.normal): void {
  if (url.held === 'removed') return;
  const hold = holdOn(batch, url, config);
  if (!hold) enqueue(batch, url, lane);
  else if (hold !== url.held) dequeue(batch, url, hold);
}

function count(batch: Batch, { row, source }: Reach, counted: 0 | 1): void {
  if (row.counted === counted) return;
  batch.reach.put(Object.assign(row, { counted }));
  batch.sources.put(Object.assign(source, { counted: source.counted + (counted ? 1 : -1) }));
}

export const charge = (batch: Batch, reach: Reach): void => count(batch, reach, 1);

/** Charged before the request is made, so that no number of hosts or processes can overspend a budget. */
export function chargeBudgets(batch: Batch, url: UrlRow): void {
  if (url.sitemap) return;
  for (const reach of reachesOf(batch, url)) if (!limitOf(reach)) charge(batch, reach);
}

/** Gives back the budget of URLs that turned out to be no pages, and lets the best waiting URLs have it. */
export async function refundBudgets(batch: Batch, reaches: readonly Reach[]): Promise<void> {
  const refunds = new Map<SourceRow, number>();
  for (const reach of reaches.filter(({ row }) => row.counted)) {
    count(batch, reach, 0);
    refunds.set(reach.source, (refunds.get(reach.source) ?? 0) + 1);
  }
  for (const [source, pages] of refunds) {
    if (optionsOf(source).maxPages === undefined) continue;
    await batch.flush();
    for (const url of batch.urls.adopt(await overBudget(batch.db, source.id, pages))) enqueue(batch, url);
  }
}
