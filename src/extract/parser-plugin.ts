// The parser extension point: what a plugin gives, and which parsers a body goes to.
import { awaitPlugin, type Entry, entriesAt, type PluginSet, textFrom } from '../config/plugin-set.ts';
import type { DocumentType } from './document-types.ts';
import type { ExtractInput, Extraction, Link } from './extraction.ts';
import { languageOf } from './language.ts';
import { checkedDetails, type PageDetails } from './page-details.ts';

interface ParserInput {
  url: string;
  bytes: Uint8Array;
  mediaType: string;
  /** The Content-Type header, which may name a charset. */
  contentType: string | undefined;
  /** The bytes stop short of the end. */
  truncated: boolean;
}

interface ParsedPage extends PageDetails {
  text: string;
  /** They may be relative. */
  links?: readonly { url: string; text?: string | undefined }[] | undefined;
}

export interface ParserPlugin {
  /** Such as `text/calendar`, or `image/*`. */
  mediaTypes: readonly string[];
  /** Without the dot. A file that is named so is taken for the first media type, unless it comes as a web page. */
  endings?: readonly string[] | undefined;
  /** Giving nothing leaves the body to the next parser. */
  parse(input: ParserInput): ParsedPage | undefined | Promise<ParsedPage | undefined>;
}

/** A parser as it is run, built in or not. */
export interface ParserEntry {
  id: string;
  claims(mediaType: string): boolean;
  parse(input: ExtractInput, mediaType: string): Extraction | undefined | Promise<Extraction | undefined>;
}

const wildcardOf = (mediaType: string): string => mediaType.replace(/\/.*/, '/*');

const claims = ({ mediaTypes }: ParserPlugin, mediaType: string): boolean =>
  mediaTypes.includes(mediaType) || mediaTypes.includes(wildcardOf(mediaType));

function extractionOf(page: ParsedPage, { url, settings }: ExtractInput, mediaType: string): Extraction {
  const details = checkedDetails(page);
  const text = textFrom(details.text, 'text');
  const links = (page.links ?? []).slice(0, settings.maxLinks).flatMap((link): Link[] => {
    const target = URL.parse(textFrom(link.url, "a link's url"), url);
    return target ? [{ url: target.href, text: textFrom(link.text ?? '', "a link's text") }] : [];
  });
  const type = mediaType.replace(/^.*[/.](?:x-)?|\+.*/g, '');
  const rest = { charset: 'utf-8', extraText: '', headings: [], robots: { noindex: false, nofollow: false } };
  return { ...rest, type, title: '', lang: details.lang ?? languageOf(text), ...details, text, links };
}

function adapted({ id, part }: Entry<ParserPlugin>): ParserEntry {
  return {
    id,
    claims: (mediaType) => claims(part, mediaType),
    parse: (input, mediaType) =>
      awaitPlugin(id, input.plugins, async () => {
        const { url, bytes, contentType, truncated = false } = input;
        const page = await part.parse({ url, bytes, mediaType, contentType, truncated });
        return page ? extractionOf(page, input, mediaType) : undefined;
      }),
  };
}

const listedFor = (mediaType: string, { settings }: PluginSet): string[] | undefined =>
  settings.parsers[mediaType] ?? settings.parsers[wildcardOf(mediaType)];

/** The parsers to try, in order: those that `plugins.parsers` lists, or else those that claim the type, and then `*`. */
export function parsersFor(mediaType: string, builtIn: readonly ParserEntry[], plugins?: PluginSet): ParserEntry[] {
  if (!plugins) return builtIn.filter((parser) => parser.claims(mediaType));
  const all = [...builtIn, ...entriesAt<ParserPlugin>('parser', plugins).map(adapted)];
  const claiming = all.filter((parser) => parser.claims(mediaType)).map(({ id }) => id);
  const ids = listedFor(mediaType, plugins) ?? [...claiming, ...(plugins.settings.parsers['*'] ?? [])];
  return [...new Set(ids)].flatMap((id) => (plugins.excluded.has(id) ? [] : all.filter((parser) => parser.id === id)));
}

/** The media type that a plugin gives to files with this URL's ending. */
export function typeByPlugins(url: string, plugins: PluginSet | undefined): string | undefined {
  if (!plugins) return undefined;
  const path = url.split('?')[0].toLowerCase();
  const isNamed = ({ part }: Entry<ParserPlugin>): unknown => part.endings?.some((one) => path.endsWith(`.${one}`));
  return entriesAt<ParserPlugin>('parser', plugins).find(isNamed)?.part.mediaTypes[0];
}

/** Whether a body that Freshet alone would not download may have a parser. */
export function pluginsMayRead(contentType: string | undefined, url: string, plugins: PluginSet | undefined): boolean {
  if (!plugins) return false;
  const type = typeByPlugins(url, plugins) ?? (contentType ?? '').split(';')[0].trim().toLowerCase();
  const listed = listedFor(type, plugins) ?? plugins.settings.parsers['*'];
  return Boolean(listed?.length) || entriesAt<ParserPlugin>('parser', plugins).some(({ part }) => claims(part, type));
}

export function parserIdOf({ name, family }: DocumentType): string {
  if (family === 'gzip' || name === 'zip') return 'parse-zip';
  if (name === 'epub') return 'parse-epub';
  return family === 'pdf' || family === 'rtf' || family === 'csv' ? `parse-${family}` : 'parse-office';
}

/** Whether the built-in reader of this kind of document is among its parsers. */
export function readsDocument(type: DocumentType, plugins: PluginSet | undefined): boolean {
  const id = parserIdOf(type);
  return !plugins || (!plugins.excluded.has(id) && (listedFor(type.mediaType, plugins)?.includes(id) ?? true));
}
