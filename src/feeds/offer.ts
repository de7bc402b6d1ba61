import type { Cloud, Feed } from '../extract/feeds/feed.ts';
import type { FeedRow } from '../store/feed-tables.ts';

/** The ways to push that a feed offers. */
export interface PushOffer {
  hubs: string[];
  /** What it calls itself. */
  topic: string;
  /** A cloud knows the feed by the `url` that it is polled at. */
  cloud?: Cloud & { url: string };
}

const MAX_HUBS = 5;

export function offerIn({ hubs = [], self, cloud }: Omit<Feed, 'items'>, url: string): PushOffer | undefined {
  const usable = [...new Set(hubs)].filter((hub) => /^https?:/.test(hub)).slice(0, MAX_HUBS);
  return usable.length > 0 || cloud
    ? { hubs: usable, topic: self ?? url, ...(cloud && { cloud: { ...cloud, url } }) }
    : undefined;
}

export const offerOf = ({ offer }: FeedRow): PushOffer | undefined => (offer ? JSON.parse(offer) : undefined);
