// Taking things out: a source's hold on a URL, and then the URL itself.
import type { Config } from '../../config/settings.ts';
import type { Batch } from '../../store/batch.ts';
import type { UrlRow } from '../../store/tables.ts';
import { releaseGist } from '../frontier/barren-runs.ts';
import { followLinks } from '../frontier/follow.ts';
import { dequeue, type Reach, refundBudgets } from '../frontier/frontier.ts';
import { ingest } from './ingest.ts';

/** Undoes the visits to these URLs: their links, their schedule and their place in the queue. Needs `loadAround`. */
export async function forgetVisits(batch: Batch, urls: readonly UrlRow[], config: Config): Promise<void> {
  const linkers = urls.map((url) => ({ url, links: [], private: false, run: null }));
  await followLinks(batch, linkers, config);
  await batch.gists.load((await batch.visits.load(urls.map(({ id }) => id))).flatMap(({ gist }) => gist ?? []));
  for (const url of urls) {
    releaseGist(batch, url, batch.visits.get(url.id)?.gist);
    batch.visits.delete(url.id);
    url.visited = 0;
    dequeue(batch, url, url.held === 'removed' ? 'removed' : null);
  }
}

/** Ends these reaches. A page that no source reaches then goes, unless it was imported. Says how many hits went. */
export async function dropReaches(batch: Batch, reaches: readonly Reach[], config: Config): Promise<number> {
  if (reaches.length === 0) return 0;
  await refundBudgets(batch, reaches);
  for (const { row } of reaches) batch.reach.delete(row);
  const ids = reaches.map(({ row }) => row.urlId);
  // Their tags or public address may have come from this source.
  for (const { id } of await batch.documents.load(ids)) batch.changed.add(id);

  const orphans = (await batch.urls.load(ids)).filter(({ id }) => batch.reach.of(id).length === 0);
  await forgetVisits(batch, orphans, config);
  const leaving = orphans.filter(({ id }) => !batch.documents.get(id)?.imported);
  const hits = leaving.filter(({ id }) => batch.documents.get(id)?.copyOf === null).length;
  await ingest(batch, [], leaving);
  for (const url of leaving) if (url.held !== 'removed') batch.urls.delete(url.id);
  return hits;
}
