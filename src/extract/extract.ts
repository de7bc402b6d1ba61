import type { ExtractInput, Extraction, Parser } from './extraction.ts';
import { htmlParser } from './html/html.ts';
import { resolveLink } from './html/links.ts';
import { markdownParser } from './markdown.ts';
import { fileNameOf, mediaTypeOf } from './media-type.ts';
import { plainTextParser } from './plain-text.ts';
import { restrict } from './robots-directives.ts';
import { LONGEST_TITLE, tidy } from './tidy.ts';
import { xmlParser } from './xml.ts';

const BUILT_IN: readonly Parser[] = [htmlParser, plainTextParser, markdownParser, xmlParser];

function canonicalIn(linkHeaders: readonly string[], base: string): string | undefined {
  for (const [, href = '', parameters = ''] of linkHeaders.join(',').matchAll(/<([^<>]*)>((?:"[^"]*"|[^<",])*)/g)) {
    for (const [, name, quoted, bare] of parameters.matchAll(/;\s*([\w*-]+)\s*=\s*(?:"([^"]*)"|([^\s;]*))/g)) {
      const isCanonical =
        name?.toLowerCase() === 'rel' && /(?:^|[\s'])canonical(?:[\s']|$)/i.test(quoted ?? bare ?? '');
      if (isCanonical) return resolveLink(href, base);
    }
  }
  return undefined;
}

/** What the bytes say, or undefined if no parser reads their type. `parsers` are tried before the built-in ones. */
export async function extract(input: ExtractInput, parsers: readonly Parser[] = []): Promise<Extraction | undefined> {
  const type = mediaTypeOf(input.bytes, input.url, input.contentType);
  const parser = [...parsers, ...BUILT_IN].find(({ mediaTypes }) => mediaTypes.includes(type));
  if (!parser) return undefined;
  const parsed = await parser.parse(input);

  const robots = { ...parsed.robots };
  for (const list of input.robotsTags ?? []) restrict(robots, list, input.agent, input.timezone);
  const canonical = canonicalIn(input.linkHeaders ?? [], input.url);
  const title =
    parsed.title ||
    parsed.headings[0]?.title ||
    tidy(fileNameOf(input.url) || (URL.parse(input.url)?.hostname ?? ''), LONGEST_TITLE);
  return { ...parsed, title, robots, ...(canonical && { canonical }) };
}
