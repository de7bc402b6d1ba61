// A feed's body as the entries that are stored. It runs in a worker thread.
import { extract } from '../../extract/extract.ts';
import type { Extraction } from '../../extract/extraction.ts';
import type { Feed, FeedItem } from '../../extract/feeds/feed.ts';
import { itemText } from '../../extract/feeds/item-text.ts';
import { readFeed } from '../../extract/feeds/read-feed.ts';
import { itemOf } from '../../extract/feeds/values.ts';
import { languageOf } from '../../extract/language.ts';
import { isDocument } from '../../extract/media-type.ts';
import { tidy } from '../../extract/tidy.ts';
import { readableUrl } from '../../url/escapes.ts';
import { normalizeUrl } from '../../url/normalize.ts';
import type { ReadInput } from './reading.ts';

const LONGEST_MADE_TITLE = 80;
const MAX_LABELS = 32;

export interface FeedInput extends ReadInput {
  /** Read it as a list page. */
  list?: { select: string | undefined } | undefined;
}

export interface Entry {
  /** Its id, if the feed gave it one that no other entry has and that is not its link. */
  guid: string | undefined;
  /** Normalised. */
  link: string | undefined;
  fragment: string;
  /** No other entry has its link, and that is not the site's own address. */
  ownsLink: boolean;
  title: string;
  text: string;
  date: number | null;
  lang: string | null;
  author: string | null;
  categories: string[];
  enclosures: string[];
}

export type FeedReading =
  | { kind: 'feed'; channel: Omit<Feed, 'items'>; entries: Entry[] }
  /** It is no feed. If it is a page, that may lead to one. */
  | { kind: 'other'; page: Extraction | undefined };

function webUrl(url: string | undefined, { dropParams }: ReadInput): string | undefined {
  const normal = url && normalizeUrl(url, dropParams);
  return normal?.startsWith('http') ? normal : undefined;
}

function entryOf(item: FeedItem, feed: Feed, input: ReadInput): Entry | undefined {
  const [link, text] = [webUrl(item.link, input), itemText(item)];
  const title = item.title || tidy(text, LONGEST_MADE_TITLE) || (link && readableUrl(link));
  if (!title) return undefined;
  return {
    guid: item.id === itemOf({ ...item, id: undefined }).id ? undefined : item.id,
    link,
    fragment: (link && URL.parse(item.link as string)?.hash.slice(1, 200)) || '',
    ownsLink: false,
    title,
    text,
    date: item.date ? Date.parse(item.date) : null,
    lang: languageOf(`${title} ${text}`, item.language ?? feed.language) ?? null,
    author: item.author ?? null,
    categories: item.categories?.slice(0, MAX_LABELS) ?? [],
    enclosures: (item.enclosures ?? []).flatMap(({ url }) => (/^https?:/.test(url) ? url : [])).slice(0, MAX_LABELS),
  };
}

function repeated(values: readonly (string | undefined)[]): Set<string | undefined> {
  const seen = new Set<string | undefined>();
  return new Set(values.filter((value) => seen.has(value) || !seen.add(value)));
}

function entriesOf(feed: Feed, input: ReadInput): Entry[] {
  const distinct = new Map<string, Entry>();
  for (const entry of feed.items.flatMap((item) => entryOf(item, feed, input) ?? [])) {
    // With a link, one title on one date is one story, told twice. Without, only the same words are.
    const key = JSON.stringify([entry.link ?? entry.text, entry.fragment, entry.title, entry.date]);
    if (!distinct.has(key)) distinct.set(key, entry);
  }
  const entries = [...distinct.values()];
  const sharedLinks = repeated([webUrl(feed.link, input), input.url, undefined, ...entries.map(({ link }) => link)]);
  const sharedIds = repeated(entries.map(({ guid }) => guid));
  return entries.map((entry) => ({
    ...entry,
    guid: sharedIds.has(entry.guid) ? undefined : entry.guid,
    ownsLink: !sharedLinks.has(entry.link),
  }));
}

export async function readEntries(input: FeedInput): Promise<FeedReading> {
  const feed =
    readFeed(input) ??
    (input.list && (await import('../../extract/feeds/list-page.ts')).readListPage(input, input.list.select));
  // A document leads to no feed, and is never opened in a thread.
  const page = (!feed || feed.format === 'page') && !isDocument(input) ? await extract(input) : undefined;
  if (!feed || page?.wall) return { kind: 'other', page };
  const { items: _items, ...channel } = feed;
  return { kind: 'feed', channel: { ...channel, link: webUrl(feed.link, input) }, entries: entriesOf(feed, input) };
}
