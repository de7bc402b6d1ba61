import type { Batch } from '../../store/batch.ts';
import type { UrlRow, VisitRow } from '../../store/tables.ts';
import type { Gist } from './traps.ts';

export function releaseGist(batch: Batch, url: UrlRow, gist: number | null | undefined): void {
  if (typeof gist === 'number' && batch.gists.get(gist)?.urlId === url.id) batch.gists.delete(gist);
}

/** Counts a page that was just read towards its run, and gives the run that its links carry on. */
export function runAfter(
  batch: Batch,
  url: UrlRow,
  { gist, template }: Gist,
  last: VisitRow | undefined,
): string | null {
  if (last?.gist !== gist) releaseGist(batch, url, last?.gist);
  const first = batch.gists.get(gist);
  if (!first) batch.gists.put({ gist, urlId: url.id });
  const run = url.run === null ? undefined : (batch.runs.get(url.run) ?? { name: url.run, length: 0 });
  if (!first || first.urlId === url.id) {
    if (run && !first && run.name !== template) batch.runs.delete(run.name);
    return null;
  }
  if (run && !last?.readAt) batch.runs.put({ ...run, length: run.length + 1 });
  return url.run ?? template;
}
