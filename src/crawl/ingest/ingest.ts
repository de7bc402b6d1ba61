// The one way into the documents, however a page arrived.
import type { Batch } from '../../store/batch.ts';
import type { DocumentRow, UrlRow } from '../../store/tables.ts';
import type { Content } from '../read/content.ts';
import { fold } from './fold.ts';

export interface Arrival {
  url: UrlRow;
  content: Content;
  canonicalId: number | null;
  imported: boolean;
}

export interface Ingested {
  document: DocumentRow;
  /** It is new, or its title or main text is. */
  changed: boolean;
}

/** Stores the arrivals, takes out the departures, and settles which of several copies is shown. */
export async function ingest(
  batch: Batch,
  arrivals: readonly Arrival[],
  departures: readonly UrlRow[] = [],
): Promise<Map<UrlRow, Ingested>> {
  await batch.documents.load([...arrivals.map(({ url }) => url.id), ...departures.map(({ id }) => id)]);
  const results = new Map<UrlRow, Ingested>();
  const unsettled = new Set<number>();

  for (const { url, content, canonicalId, imported } of arrivals) {
    const { page, ...hashes } = content;
    const old = batch.documents.get(url.id);
    const changed = old?.signature !== content.signature;
    const document: DocumentRow = {
      id: url.id,
      ...hashes,
      keeps: old?.keeps === content.foldKey ? old.keeps : null,
      canonicalId,
      copyOf: old?.copyOf ?? null,
      imported: imported ? 1 : (old?.imported ?? 0),
      firstSeen: old?.firstSeen ?? batch.now,
      changedAt: old && !changed ? old.changedAt : batch.now,
    };
    batch.documents.put(document);
    results.set(url, { document, changed });
    if (old?.foldKey !== content.foldKey || old.canonicalId !== canonicalId) unsettled.add(url.id);
    if (old?.contentHash === content.contentHash) continue;
    batch.pages.put({ id: url.id, ...page });
    batch.changed.add(url.id);
    // The index reads its anchors along with the new text.
    if (url.relinkAt !== null) batch.urls.put(Object.assign(url, { relinkAt: null }));
  }

  for (const { id } of departures) {
    if (!batch.documents.get(id)) continue;
    batch.documents.delete(id);
    batch.pages.delete(id);
    batch.changed.add(id);
    unsettled.add(id);
  }
  await fold(batch, [...unsettled]);
  return results;
}
