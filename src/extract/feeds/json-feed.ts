import { LONGEST_TITLE, tidy } from '../tidy.ts';
import { withoutControls } from '../xml/entities.ts';
import type { Feed, FeedItem } from './feed.ts';
import { parseLenientJson } from './lenient-json.ts';
import {
  compact,
  dateOf,
  distinct,
  distinctEnclosures,
  enclosureOf,
  firstOf,
  itemOf,
  lineOf,
  linkOf,
  looksLikeHtml,
  MAX_ITEMS,
  nameOf,
  plainToHtml,
  webAddressOf,
} from './values.ts';

type Members = Record<string, unknown>;

function isObject(value: unknown): value is Members {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** One value often stands where a list should. */
function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [value];
}

function stringOf(value: unknown): string {
  return typeof value === 'string' || typeof value === 'number' ? withoutControls(String(value)).trim() : '';
}

function plainLineOf(value: unknown): string {
  return tidy(stringOf(value), LONGEST_TITLE);
}

function proseOf(value: unknown): string {
  const text = stringOf(value);
  return looksLikeHtml(text) ? text : plainToHtml(text);
}

function authorOf({ authors, author }: Members): string | undefined {
  return firstOf([...listOf(authors), author], (person) => nameOf(stringOf(isObject(person) ? person.name : person)));
}

function readItem(item: Members, feedAuthor: string | undefined, base: string, timezone: string): FeedItem {
  const id = stringOf(item.id);
  const updated = dateOf(stringOf(item.date_modified), timezone);
  const attachments = listOf(item.attachments).filter(isObject);
  return itemOf({
    id,
    title: plainLineOf(item.title),
    link: linkOf(stringOf(item.url), base) ?? linkOf(stringOf(item.external_url), base) ?? webAddressOf(id),
    date: dateOf(stringOf(item.date_published), timezone) ?? updated,
    updated,
    author: authorOf(item) ?? feedAuthor,
    summary: proseOf(item.summary),
    content: stringOf(item.content_html) || plainToHtml(stringOf(item.content_text)),
    categories: distinct(listOf(item.tags).map((tag) => lineOf(stringOf(tag)))),
    enclosures: distinctEnclosures(
      attachments.map(({ url, mime_type, size_in_bytes }) =>
        enclosureOf(linkOf(stringOf(url), base), stringOf(mime_type), stringOf(size_in_bytes)),
      ),
    ),
    language: plainLineOf(item.language),
  });
}

/** JSON Feed 1 and 1.1. */
export function readJsonFeed(json: string, base: string, timezone: string): Feed | undefined {
  const feed = parseLenientJson(json);
  if (!isObject(feed)) return undefined;
  const hasItsFields = Array.isArray(feed.items) && ('home_page_url' in feed || 'feed_url' in feed);
  if (!stringOf(feed.version).includes('jsonfeed.org') && !hasItsFields) return undefined;
  const author = authorOf(feed);
  const hubs = listOf(feed.hubs)
    .filter(isObject)
    .filter(({ type }) => /^(?:websub|pubsubhubbub|)$/i.test(stringOf(type)));
  const head = compact<Omit<Feed, 'items'>>({
    format: 'json',
    title: plainLineOf(feed.title),
    link: linkOf(stringOf(feed.home_page_url), base),
    description: proseOf(feed.description),
    language: plainLineOf(feed.language),
    author,
    image: linkOf(stringOf(feed.icon) || stringOf(feed.favicon), base),
    hubs: distinct(hubs.map(({ url }) => linkOf(stringOf(url), base))),
    self: linkOf(stringOf(feed.feed_url), base),
  });
  const items = listOf(feed.items).filter(isObject).slice(0, MAX_ITEMS);
  return { ...head, items: items.map((item) => readItem(item, author, base, timezone)) };
}
