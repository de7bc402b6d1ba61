// Word that a feed has changed, from somebody who need not be believed.
import type { Batch } from '../store/batch.ts';
import type { FeedRow } from '../store/feed-tables.ts';

/** However many hints come, a feed is polled no more often than this. */
export const HINT_GAP_MS = 1000;

/** Makes the feed due, ahead of routine polls. A hint that comes during a poll gets another. */
export function hint(batch: Batch, feed: FeedRow): void {
  if (feed.dueAt === null) return;
  const dueAt = Math.min(feed.dueAt, Math.max(batch.now, (feed.polledAt ?? 0) + HINT_GAP_MS));
  batch.feeds.put(Object.assign(feed, { dueAt, hints: feed.hints + 1 }));
}
