// The built-in parsers, and the trying of one after another.
import type { BuiltInId } from '../config/built-in-ids.ts';
import { documentTypeByEnding, documentTypeOf } from './document-types.ts';
import type { ExtractInput, Extraction, Parser } from './extraction.ts';
import { extractFeed } from './feeds/read-feed.ts';
import { htmlParser } from './html/html.ts';
import { markdownParser } from './markdown.ts';
import { HTML_TYPES } from './media-type.ts';
import { type ParserEntry, parserIdOf, parsersFor, readsDocument, typeByPlugins } from './parser-plugin.ts';
import { plainTextParser } from './plain-text.ts';
import { scriptParser } from './script.ts';
import { Unreadable } from './unreadable.ts';
import { xmlParser } from './xml.ts';

const entryOf = (id: BuiltInId, parser: Parser): ParserEntry => ({
  id,
  claims: (mediaType) => parser.mediaTypes.includes(mediaType),
  parse: (input) => parser.parse(input),
});

function documentEntry(id: BuiltInId): ParserEntry {
  function claims(mediaType: string): boolean {
    const type = documentTypeOf(mediaType);
    return type !== undefined && parserIdOf(type) === id;
  }
  async function parse(input: ExtractInput, mediaType: string): Promise<Extraction | undefined> {
    // The others are known by their first bytes, so only CSV can come under a type that is not its own.
    const type = documentTypeOf(claims(mediaType) ? mediaType : id === 'parse-csv' ? 'text/csv' : undefined);
    if (!type) return undefined;
    const read = await (await import('./documents/documents.ts')).readDocument(input, type, parseAs);
    // What was called a ZIP may turn out to be a workbook.
    const found = documentTypeByEnding(read?.type ?? '');
    return found && parserIdOf(found) !== id && !readsDocument(found, input.plugins) ? undefined : read;
  }
  return { id, claims, parse };
}

const BUILT_IN: readonly ParserEntry[] = [
  {
    ...entryOf('parse-script', scriptParser),
    parse: (input) => (input.settings.scriptLinks ? scriptParser.parse(input) : undefined),
  },
  // Some publishers send a feed under any type at all.
  {
    id: 'parse-feed',
    claims: (type) => (documentTypeOf(type)?.family ?? 'csv') === 'csv',
    parse: (input) => extractFeed(input),
  },
  entryOf('parse-html', htmlParser),
  entryOf('parse-text', plainTextParser),
  entryOf('parse-markdown', markdownParser),
  entryOf('parse-xml', xmlParser),
  ...(['parse-pdf', 'parse-office', 'parse-rtf', 'parse-epub', 'parse-csv', 'parse-zip'] as const).map(documentEntry),
];

/** What the first parser that can makes of a body. A document that one finds unreadable goes on to the next. */
export async function parseAs(input: ExtractInput, sniffed: string): Promise<Extraction | undefined> {
  const mediaType = (!HTML_TYPES.includes(sniffed) && typeByPlugins(input.url, input.plugins)) || sniffed;
  let unreadable: Unreadable | undefined;
  for (const parser of parsersFor(mediaType, BUILT_IN, input.plugins)) {
    try {
      const parsed = await parser.parse(input, mediaType);
      if (parsed) return parsed;
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      unreadable ??= error;
    }
  }
  if (unreadable) throw unreadable;
  return undefined;
}
