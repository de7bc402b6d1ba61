// Whether a page is the one that an item tells of.
import type { ItemRow } from '../../store/feed-tables.ts';
import type { PageRow } from '../../store/tables.ts';

const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,2}|[\p{L}\p{N}]+/gu;
const OPENING = 5000;
const ENOUGH = 0.8;
/** Where sites send those whom they do not let in, and those who ask for what is gone. */
const WAITING_ROOM =
  /^\/(?:[a-z]{2}(?:-[a-z]{2})?\/?)?(?:index\.\w+)?$|\/(?:log-?[io]n|sign[-_]?(?:in|up)|o?auth\w*|sso|consent|captcha|subscribe|maintenance|error|404|not-?found)(?:\.\w+)?(?:\/|$)/i;

function holdsWords(text: string, sought: string): boolean {
  const words = sought.toLowerCase().match(WORD)?.slice(0, 30) ?? [];
  const opening = text.slice(0, OPENING).toLowerCase();
  return words.length > 0 && words.filter((word) => opening.includes(word)).length >= words.length * ENOUGH;
}

export type Likeness = 'text' | 'title' | undefined;

/** Where the page says what the item says. */
export function likeness(item: ItemRow, page: Pick<PageRow, 'title' | 'text'>): Likeness {
  if (holdsWords(page.text, item.title) || holdsWords(page.text, item.text.slice(0, 300))) return 'text';
  return holdsWords(page.title, item.title) ? 'title' : undefined;
}

/** Whether an item may move to the page that its link redirects to. A home page names the newest items, and is none. */
export function mayMoveTo(
  item: ItemRow,
  url: string,
  page: Pick<PageRow, 'title' | 'text'>,
  isTaken: boolean,
): boolean {
  const { pathname, search } = new URL(url);
  const isGeneral = WAITING_ROOM.test(pathname) && (pathname !== '/' || !search);
  if (isGeneral || isTaken) return holdsWords(page.title, item.title);
  const leadsBack = search.includes(encodeURIComponent(new URL(item.address).pathname)) && pathname !== '/';
  return !leadsBack || likeness(item, page) !== undefined;
}
