// Which stored item an entry is. Ids repeat or change with every poll, links are shared or mended, and words are
// edited, so no one of them is trusted alone.
import type { ItemRow } from '../../store/feed-tables.ts';
import { digest } from '../digest.ts';
import type { Entry } from '../read/feed-reading.ts';

type Marks = Pick<ItemRow, 'guid' | 'heading' | 'words'>;
export type Marked = Entry & { marks: Marks };

export function marked(entry: Entry, feedId: number): Marked {
  const { guid, link = '', title, text, date } = entry;
  const mark = (...parts: string[]): string => digest(String(feedId), ...parts);
  return {
    ...entry,
    marks: { guid: guid ? mark(guid) : null, heading: mark(link, title, String(date)), words: mark(link, title, text) },
  };
}

const linkOf = ({ address }: ItemRow): string => address.split('#')[0];

/** One id with another link is one item only if something else is the same too. */
const sameStory = (entry: Marked, item: ItemRow): boolean =>
  entry.link === undefined ||
  entry.link === linkOf(item) ||
  entry.title === item.title ||
  (entry.text !== '' && entry.text === item.text);

/** One link is one item, unless it has a new title with another place on the page, or with all else new too. */
function sameAtLink(entry: Marked, item: ItemRow): boolean {
  if (entry.title === item.title) return true;
  if (entry.fragment !== item.fragment) return false;
  const isRenamed = entry.marks.guid !== null && item.guid !== null && entry.marks.guid !== item.guid;
  return !(isRenamed && entry.text !== item.text && entry.date !== item.date);
}

const holdsStill = ({ marks, date }: Marked, item: ItemRow): boolean =>
  (marks.guid !== null && marks.guid === item.guid) || (date !== null && date === item.date);

/** Pairs entries with items of their feed, by the surest sign first. */
export function identify(entries: readonly Marked[], items: readonly ItemRow[]): Map<Marked, ItemRow> {
  const pairs = new Map<Marked, ItemRow>();
  const taken = new Set<ItemRow>();
  function pair(
    column: keyof Marks | 'address',
    keyOf: (entry: Marked) => unknown,
    fits = (_entry: Marked, _item: ItemRow): boolean => true,
  ): void {
    const byKey = new Map<unknown, ItemRow[]>();
    for (const item of items) {
      if (item[column] !== null && !byKey.get(item[column])?.push(item)) byKey.set(item[column], [item]);
    }
    for (const entry of entries) {
      const item = !pairs.has(entry) && byKey.get(keyOf(entry))?.find((one) => !taken.has(one) && fits(entry, one));
      if (!item) continue;
      pairs.set(entry, item);
      taken.add(item);
    }
  }

  const isHere = (entry: Marked, item: ItemRow): boolean => entry.link === linkOf(item);
  pair('guid', ({ marks }) => marks.guid, isHere);
  pair('address', ({ link, fragment }) => `${link}#${fragment}`);
  pair('address', ({ link, ownsLink }) => ownsLink && link, sameAtLink);
  pair('guid', ({ marks }) => marks.guid, sameStory);
  pair(
    'words',
    ({ marks }) => marks.words,
    (entry, item) => entry.date === item.date,
  );
  // The same words under a new id and date are a new item where ids or dates hold still, as in a daily "all is well".
  if (![...pairs].some(([entry, item]) => holdsStill(entry, item))) pair('words', ({ marks }) => marks.words);
  pair('heading', ({ marks, date }) => (date !== null || marks.guid === null) && marks.heading);
  return pairs;
}
