import type { Config } from '../../config/settings.ts';
import type { Batch } from '../../store/batch.ts';
import type { FeedRow } from '../../store/feed-tables.ts';
import { deleteFeed, itemsOfFeed } from '../../store/feeds.ts';
import { dropItems } from './placing.ts';

const BATCH = 500;

/** Takes out some of a feed's items. Says how many hits went, or nothing if it had no items left. */
export async function dropSomeItems(batch: Batch, feedId: number, config: Config): Promise<number | undefined> {
  await batch.items.flush();
  const items = batch.items.adopt(await itemsOfFeed(batch.db, feedId, 0, BATCH));
  return items.length === 0 ? undefined : dropItems(batch, items, config);
}

/** Takes out a feed with the items that it still has. Says how many hits went. */
export async function dropFeed(batch: Batch, { id }: FeedRow, config: Config): Promise<number> {
  let removed = 0;
  for (let hits: number | undefined = 0; hits !== undefined; hits = await dropSomeItems(batch, id, config))
    removed += hits;
  await deleteFeed(batch, id);
  return removed;
}
