// How the seeds of a run fare.
import type { Batch } from '../../store/batch.ts';
import { makeDue } from '../../store/queue.ts';
import type { Store } from '../../store/store.ts';
import { Lane, type SourceRow } from '../../store/tables.ts';
import { originOf } from '../../url/scope.ts';
import { enqueue } from '../frontier/frontier.ts';
import { endOfTrail, LOOP, type TrailEnd } from '../report/trail.ts';
import type { CrawlSummary } from '../reports.ts';

async function endsOf(batch: Batch, sources: readonly SourceRow[]): Promise<[SourceRow, TrailEnd][]> {
  const seeds = await batch.findUrls(sources.map(({ url }) => url));
  const ends: [SourceRow, TrailEnd][] = [];
  for (const source of sources) {
    const seed = seeds.get(source.url);
    if (seed) ends.push([source, await endOfTrail(batch, seed)]);
  }
  return ends;
}

/** Whoever names a seed again wants another try at one that gave nothing, and a folder costs nobody a request. */
export function renewSeeds(store: Store, sources: readonly SourceRow[]): Promise<void> {
  return store.write(async (batch) => {
    for (const { id, url } of sources)
      if (url.startsWith('file:')) await makeDue(batch.db, batch.now, { sourceId: id });
    for (const [, { url, broken }] of await endsOf(batch, sources)) {
      const visit = batch.visits.get(url.id);
      if (!broken && visit?.outcome !== 'gone' && visit?.outcome !== 'skipped') continue;
      batch.robots.delete(originOf(url.url));
      enqueue(batch, url, Lane.urgent);
    }
  });
}

async function failureOf(batch: Batch, { url, broken }: TrailEnd): Promise<string | undefined> {
  const visit = batch.visits.get(url.id);
  if (broken === 'loop') return LOOP.message;
  if (broken) return `It redirects to ${visit?.target}, which the crawl does not follow.`;
  if (visit && ['failed', 'gone', 'skipped'].includes(visit.outcome)) {
    return visit.rule ? `${visit.message} (${visit.rule})` : visit.message;
  }
  const host = url.readyAt === null ? undefined : await batch.hosts.one(url.hostId);
  if (!host || host.pausedUntil <= batch.now) return undefined;
  return `${host.message} The host is left alone until ${new Date(host.pausedUntil).toISOString()}.`;
}

export function failedSeeds(store: Store, sources: readonly SourceRow[]): Promise<CrawlSummary['failedSeeds']> {
  return store.read(async (batch) => {
    const failed: CrawlSummary['failedSeeds'] = [];
    for (const [{ url }, end] of await endsOf(batch, sources)) {
      const message = await failureOf(batch, end);
      if (message) failed.push({ url, message: end.url.url === url ? message : `At ${end.url.url}: ${message}` });
    }
    return failed;
  });
}
