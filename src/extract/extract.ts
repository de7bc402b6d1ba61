import { documentTypeOf } from './document-types.ts';
import type { ExtractInput, Extraction, Parser } from './extraction.ts';
import { withHeaderFeeds } from './feeds/advertised.ts';
import { extractFeed } from './feeds/read-feed.ts';
import { htmlParser } from './html/html.ts';
import { readLinkHeaders } from './link-header.ts';
import { markdownParser } from './markdown.ts';
import { mediaTypeOf, titleByName } from './media-type.ts';
import { plainTextParser } from './plain-text.ts';
import { restrict } from './robots-directives.ts';
import { scriptParser } from './script.ts';
import { tidy } from './tidy.ts';
import type { Fault } from './unreadable.ts';
import { xmlParser } from './xml.ts';

const BUILT_IN: readonly Parser[] = [htmlParser, plainTextParser, markdownParser, xmlParser];

/** Adds what the headers say, and settles the title. */
function completed(parsed: Extraction, input: ExtractInput): Extraction {
  const robots = { ...parsed.robots };
  for (const list of input.robotsTags ?? []) restrict(robots, list, input.agent, input.timezone);
  const headerLinks = readLinkHeaders(input.linkHeaders, input.url);
  const canonical = headerLinks.find(({ rels }) => rels.includes('canonical'))?.url;
  const feeds = withHeaderFeeds(parsed.feeds ?? [], headerLinks, input.url);
  const title = tidy(parsed.title || parsed.headings[0]?.title || titleByName(input.url), input.settings.maxTitle);
  return { ...parsed, title, robots, ...(canonical && { canonical }), ...(feeds.length > 0 && { feeds }) };
}

/**
 * What the bytes say, or undefined if no parser reads their type. `parsers` are tried before the built-in ones.
 * Throws `Unreadable` for a document that is encrypted, damaged or too large.
 */
export async function extract(input: ExtractInput, parsers: readonly Parser[] = []): Promise<Extraction | undefined> {
  async function parse(body: ExtractInput, type: string): Promise<Extraction | undefined> {
    const readsType = ({ mediaTypes }: Parser): boolean => mediaTypes.includes(type);
    const parser = parsers.find(readsType) ?? (body.settings.scriptLinks && readsType(scriptParser) && scriptParser);
    if (parser) return parser.parse(body);
    const document = documentTypeOf(type);
    // Some publishers send a feed under any type at all.
    const feed = !document || document.family === 'csv' ? extractFeed(body) : undefined;
    if (feed || !document) return feed ?? BUILT_IN.find(readsType)?.parse(body);
    return (await import('./documents/documents.ts')).readDocument(body, document, parse);
  }
  const parsed = await parse(input, mediaTypeOf(input.bytes, input.url, input.contentType));
  return parsed && completed(parsed, input);
}

/** All that is known of a document that cannot be read: its name and its type. */
export function extractName(input: ExtractInput, fault: Fault): Extraction {
  const type = documentTypeOf(mediaTypeOf(input.bytes, input.url, input.contentType))?.name ?? 'file';
  const nothing = { title: '', text: '', extraText: '', headings: [], links: [] };
  return completed({ ...nothing, type, charset: 'utf-8', robots: { noindex: false, nofollow: false }, fault }, input);
}
