import type { Cloud, Feed } from '../extract/feeds/feed.ts';
import type { FeedRow } from '../store/feed-tables.ts';

/** The ways to push that a feed offers. */
export interface PushOffer {
  hubs: string[];
  /** What it calls itself. */
  topic: string;
  cloud?: Cloud;
}

const MAX_HUBS = 5;

export function offerIn({ hubs = [], self, cloud }: Omit<Feed, 'items'>, url: string): PushOffer | undefined {
  const usable = hubs.filter((hub) => /^https?:/.test(hub)).slice(0, MAX_HUBS);
  return usable.length > 0 || cloud ? { hubs: usable, topic: self ?? url, ...(cloud && { cloud }) } : undefined;
}

export const offerOf = ({ offer }: FeedRow): PushOffer | undefined => (offer ? JSON.parse(offer) : undefined);
