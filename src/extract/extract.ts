import type { ExtractInput, Extraction, Parser } from './extraction.ts';
import { withHeaderFeeds } from './feeds/advertised.ts';
import { extractFeed } from './feeds/read-feed.ts';
import { htmlParser } from './html/html.ts';
import { readLinkHeaders } from './link-header.ts';
import { markdownParser } from './markdown.ts';
import { fileNameOf, mediaTypeOf } from './media-type.ts';
import { plainTextParser } from './plain-text.ts';
import { restrict } from './robots-directives.ts';
import { LONGEST_TITLE, tidy } from './tidy.ts';
import { xmlParser } from './xml.ts';

const BUILT_IN: readonly Parser[] = [htmlParser, plainTextParser, markdownParser, xmlParser];

/** What the bytes say, or undefined if no parser reads their type. `parsers` are tried before the built-in ones. */
export async function extract(input: ExtractInput, parsers: readonly Parser[] = []): Promise<Extraction | undefined> {
  const type = mediaTypeOf(input.bytes, input.url, input.contentType);
  const readsType = ({ mediaTypes }: Parser): boolean => mediaTypes.includes(type);
  const parser = parsers.find(readsType);
  const parsed = await (parser ? parser.parse(input) : (extractFeed(input) ?? BUILT_IN.find(readsType)?.parse(input)));
  if (!parsed) return undefined;

  const robots = { ...parsed.robots };
  for (const list of input.robotsTags ?? []) restrict(robots, list, input.agent, input.timezone);
  const headerLinks = readLinkHeaders(input.linkHeaders, input.url);
  const canonical = headerLinks.find(({ rels }) => rels.includes('canonical'))?.url;
  const feeds = withHeaderFeeds(parsed.feeds ?? [], headerLinks, input.url);
  const title =
    parsed.title ||
    parsed.headings[0]?.title ||
    tidy(fileNameOf(input.url) || (URL.parse(input.url)?.hostname ?? ''), LONGEST_TITLE);
  return { ...parsed, title, robots, ...(canonical && { canonical }), ...(feeds.length > 0 && { feeds }) };
}
