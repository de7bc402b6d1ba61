import type { Batch } from '../../store/batch.ts';
import { crawledUrlsOf } from '../../store/sources.ts';
import type { UrlRow } from '../../store/tables.ts';

/** An item whose link redirects has moved to where that leads. */
async function placeOfItem(batch: Batch, link: string): Promise<UrlRow | undefined> {
  const [item] = await batch.items.loadBy('address', [link]);
  return item && batch.urls.one(item.urlId);
}

/** The row for an address as it was crawled, or as hits show it. */
export async function rowFor(batch: Batch, url: string): Promise<UrlRow | undefined> {
  const spellings = [url, ...(await crawledUrlsOf(batch.db, url))];
  const found = await batch.findUrls(spellings);
  const rows = spellings.flatMap((spelling) => found.get(spelling) ?? []);
  await batch.documents.load(rows.map(({ id }) => id));
  return rows.find(({ id }) => batch.documents.get(id)) ?? rows[0] ?? (await placeOfItem(batch, url));
}

export const LOOP = { reason: 'redirect-loop', message: 'Its redirects go round in a loop.' };

export interface TrailEnd {
  url: UrlRow;
  /** Why the redirects go no further, if the last URL is one too. */
  broken?: 'loop' | 'unfollowed';
}

/** Follows the stored redirects from a URL, as far as the first one that has a document. */
export async function endOfTrail(batch: Batch, start: UrlRow): Promise<TrailEnd> {
  const seen = new Set<UrlRow>();
  for (let url = start; ; ) {
    seen.add(url);
    const target = (await batch.visits.one(url.id))?.target;
    if (!target || (await batch.documents.one(url.id))) return { url };
    const next = (await batch.findUrls([target])).get(target);
    if (!next || seen.has(next)) return { url, broken: next ? 'loop' : 'unfollowed' };
    url = next;
  }
}
