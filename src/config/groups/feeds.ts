import { type Declared, interval, type Seconds, setting } from '../declaration.ts';
import * as kind from '../kinds.ts';

export interface FeedsSettings {
  fullText: boolean;
  keepGone: boolean;
  minInterval: Seconds;
  maxInterval: Seconds;
  quietInterval: Seconds;
  perSource: number;
}

// biome-ignore format: a line for each setting reads as a table
export const FEEDS = {
  fullText: setting(kind.flag, true, "Whether the page of each item is fetched for its full text."),
  keepGone: setting(kind.flag, false, 'Whether an item stays when its page, once read, answers 404 or 410.'),
  minInterval: setting(interval, '2m', 'The shortest time between two polls of a busy feed.'),
  maxInterval: setting(interval, '30m', 'The longest time between two polls of a live feed without push, unless it asks for more.'),
  quietInterval: setting(interval, '6h', 'The longest time between two polls of a feed that pushes, fails or has been silent for a month.'),
  perSource: setting(kind.wholeNumber(0), 20, "How many of the feeds that a source's pages advertise are subscribed to. 0 turns that off."),
} satisfies Declared<FeedsSettings>;
