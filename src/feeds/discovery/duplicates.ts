// One feed at two addresses, or in two formats.
import type { Entry } from '../../crawl/read/feed-reading.ts';
import type { ProvenFeed } from './probe.ts';

const COMPARED = 20;
/** One of the two may be a little behind. */
const SHARED = 0.8;
/** With fewer items, a category's feed may hold the site's newest ones by chance. */
const TELLING = 3;

const bare = (url: string | undefined): string | undefined => url?.replace(/^https?:\/\/(?:www\.)?|\/$/g, '');

const newest = (entries: readonly Entry[], count: number): Entry[] =>
  entries.toSorted((a, b) => (b.date ?? 0) - (a.date ?? 0)).slice(0, count);

function isSameFeed(a: ProvenFeed, b: ProvenFeed): boolean {
  if (a.names.some((name) => b.names.includes(name))) return true;
  const isOneSite = a.channel.link !== undefined && bare(a.channel.link) === bare(b.channel.link);
  const isOneTitle = a.channel.title === b.channel.title;
  const count = Math.min(a.entries.length, b.entries.length, COMPARED);
  if (count < TELLING && a.entries.length !== b.entries.length && !(isOneTitle && count > 0)) return false;
  if (count === 0) return isOneSite && isOneTitle;
  // A feed's proxy puts its own links in place of the site's.
  const key = ({ title, link }: Entry): string => (isOneSite ? title : `${title} ${bare(link)}`);
  const theirs = new Set(newest(b.entries, count).map(key));
  return newest(a.entries, count).filter((entry) => theirs.has(key(entry))).length >= count * SHARED;
}

/** Keeps the first of each, which takes the others' names. */
export function withoutDuplicates<Feed extends ProvenFeed>(feeds: readonly Feed[]): Feed[] {
  const kept: Feed[] = [];
  for (const feed of feeds) {
    const twin = kept.find((other) => isSameFeed(other, feed));
    if (twin) twin.names = [...new Set([...twin.names, ...feed.names])];
    else kept.push({ ...feed });
  }
  return kept;
}
