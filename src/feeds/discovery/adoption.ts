// What becomes of the feeds that a search has found.
import type { Batch } from '../../store/batch.ts';
import type { FeedRow } from '../../store/feed-tables.ts';
import { feedOptionsOf, findFeeds } from '../../store/feeds.ts';
import { wasRemoved } from '../../store/topics.ts';
import { joinTags } from '../opml.ts';
import type { FeedParts } from '../parts.ts';
import { nameAsWanted, subscribeTo } from '../subscribe.ts';
import type { DiscoveredFeed } from './reports.ts';
import type { RankedFeed } from './topic.ts';

export interface Adoption {
  /** The states of the wanted feeds that are to be subscribed to. */
  takes: readonly DiscoveredFeed['state'][];
  tags: string[] | undefined;
}

async function standingOf(batch: Batch, names: string[]): Promise<{ state: DiscoveredFeed['state']; row?: FeedRow }> {
  const rows = [...(await findFeeds(batch, names)).values()];
  const row = rows.find(({ state }) => state !== 'removed');
  if (row) return { state: 'followed', row };
  return { state: rows.length > 0 || (await wasRemoved(batch.db, names)) ? 'removed' : 'new' };
}

function reportOf({ url, channel, entries, score }: RankedFeed): Omit<DiscoveredFeed, 'state'> {
  const latest = entries.flatMap(({ date }) => date ?? []).sort((a, b) => b - a)[0];
  return {
    ...{ url, title: channel.title ?? '', score: Number(score.toPrecision(3)) },
    ...{ format: channel.format, link: channel.link ?? null, items: entries.length },
    latest: latest === undefined ? null : new Date(latest).toISOString(),
  };
}

export async function adopt(parts: FeedParts, feed: RankedFeed, { takes, tags }: Adoption): Promise<DiscoveredFeed> {
  const { store, config } = parts;
  const { state, row } = await store.read((batch) => standingOf(batch, feed.names));
  const report = { ...reportOf(feed), ...(row && { url: row.url }), state };
  if (!feed.isWanted || !takes.includes(state)) return report;
  if (!row) {
    await subscribeTo(parts, feed, { tags });
    return { ...report, state: 'added' };
  }
  const options = { tags: joinTags(feedOptionsOf(row).tags, tags) };
  await store.write((batch) => nameAsWanted(batch, { url: row.url, mayBePrivate: false }, options, config));
  return report;
}
