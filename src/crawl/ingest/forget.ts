// Taking URLs out.
import type { Config } from '../../config/settings.ts';
import type { Batch } from '../../store/batch.ts';
import type { UrlRow } from '../../store/tables.ts';
import { tracksAt } from '../../store/track-part.ts';
import { releaseGist } from '../frontier/barren-runs.ts';
import { followLinks } from '../frontier/follow.ts';
import { dequeue, loadAround } from '../frontier/frontier.ts';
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

/** Takes out those of the URLs that no source, item, track or import holds any more. Says how many hits went. */
export async function release(batch: Batch, urls: readonly UrlRow[], config: Config): Promise<number> {
  await loadAround(batch, urls);
  await batch.items.flush();
  const unreached = urls.filter(({ id }) => batch.reach.of(id).length === 0);
  const ids = unreached.map(({ id }) => id);
  await batch.documents.load(ids);
  const withItems = new Set((await batch.items.loadBy('urlId', ids)).map(({ urlId }) => urlId));
  const unwanted = unreached.filter(({ wanted }) => !wanted);
  await forgetVisits(batch, unwanted, config);
  const tracked = await tracksAt(batch.db, ids);
  const leaving = unwanted.filter(({ id }) => !batch.documents.get(id)?.imported && !tracked.has(id));
  const shown = leaving.filter(({ id }) => batch.documents.get(id)?.copyOf === null);
  await ingest(batch, [], leaving);
  for (const url of leaving) if (url.held !== 'removed' && !withItems.has(url.id)) batch.urls.delete(url.id);
  return shown.filter(({ id }) => !batch.documents.get(id)).length;
}
