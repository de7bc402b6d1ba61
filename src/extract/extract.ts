import { documentTypeOf } from './document-types.ts';
import type { ExtractInput, Extraction } from './extraction.ts';
import { withHeaderFeeds } from './feeds/advertised.ts';
import { readLinkHeaders } from './link-header.ts';
import { mediaTypeOf, titleByName } from './media-type.ts';
import { parseAs } from './parsers.ts';
import { restrict } from './robots-directives.ts';
import { tidy } from './tidy.ts';
import type { Fault } from './unreadable.ts';

/** Adds what the headers say, and settles the title. */
function completed(parsed: Extraction, input: ExtractInput): Extraction {
  const robots = { ...parsed.robots };
  for (const list of input.robotsTags ?? []) restrict(robots, list, input.agent, input.timezone);
  const headerLinks = readLinkHeaders(input.linkHeaders, input.url);
  const canonical = headerLinks.find(({ rels }) => rels.includes('canonical'))?.url;
  const feeds = withHeaderFeeds(parsed.feeds ?? [], headerLinks, input.url);
  const title = tidy(parsed.title || parsed.headings[0]?.title || titleByName(input), input.settings.maxTitle);
  return { ...parsed, title, robots, ...(canonical && { canonical }), ...(feeds.length > 0 && { feeds }) };
}

/**
 * What the bytes say, or undefined if no parser reads their type.
 * Throws `Unreadable` for a document that is encrypted, damaged or too large.
 */
export async function extract(input: ExtractInput): Promise<Extraction | undefined> {
  const parsed = await parseAs(input, mediaTypeOf(input.bytes, input.url, input.contentType));
  return parsed && completed(parsed, input);
}

/** All that is known of a document that cannot be read: its name and its type. */
export function extractName(input: ExtractInput, fault: Fault): Extraction {
  const type = documentTypeOf(mediaTypeOf(input.bytes, input.url, input.contentType))?.name ?? 'file';
  const nothing = { title: '', text: '', extraText: '', headings: [], links: [] };
  return completed({ ...nothing, type, charset: 'utf-8', robots: { noindex: false, nofollow: false }, fault }, input);
}
