import { type DocumentType, documentTypeByEnding, documentTypeIn, documentTypeOf } from './document-types.ts';
import type { ExtractInput } from './extraction.ts';

const HTML = 'text/html';
const TEXT = 'text/plain';
const MARKDOWN = 'text/markdown';
const XML = 'application/xml';
const CSV = 'text/csv';
const BINARY = 'application/octet-stream';

export const HTML_TYPES = [HTML, 'application/xhtml+xml'];
export const TEXT_TYPES = [TEXT];
export const MARKDOWN_TYPES = [MARKDOWN, 'text/x-markdown'];
export const XML_TYPES = [XML, 'text/xml'];
export const SCRIPT_TYPES = ['text/javascript', 'application/javascript', 'application/x-javascript'];

/** What servers say when they do not know. */
const GENERIC = new Set([
  BINARY,
  'binary/octet-stream',
  'application/binary',
  'application/download',
  'application/x-download',
  'application/force-download',
  'application/unknown',
  'unknown/unknown',
  '*/*',
]);

const BY_ENDING = new Map(
  Object.entries({
    [HTML]: 'html htm shtml xhtml xht',
    [TEXT]: 'txt text rst',
    [MARKDOWN]: 'md markdown mdown mkd',
    [XML]: 'xml rss atom rdf xsl xsd',
    'application/postscript': 'ps eps',
    'application/json': 'json map',
    'image/svg+xml': 'svg',
    'text/css': 'css',
    'text/javascript': 'js mjs cjs',
  }).flatMap(([type, endings]) => endings.split(' ').map((ending): [string, string] => [ending, type])),
);

const SNIFFED_BYTES = 1024;
const HTML_START =
  /^<(?:!doctype\s+html|(?:html|head|body|title|meta|link|base|script|style|frameset|iframe|h[1-6]|div|font|table|center|main|article|section|header|nav|span|form|img|pre|ul|ol|br|[abp])[\s>/])/i;
const PROLOG = /^(?:\s|<\?[^>]*>|<!--.*?-->)*/s;

/** The type in a Content-Type header, unless it is missing or says nothing. */
function statedType(contentType: string | undefined): string | undefined {
  const type = /^\s*"?([\w.+*-]+\/[\w.+*-]+)/.exec(contentType ?? '')?.[1]?.toLowerCase();
  return type === undefined || GENERIC.has(type) ? undefined : type;
}

/** Types that no server gives to a document by mistake, unless it gives them to everything. */
const NO_DOCUMENT =
  /^(?:image|audio|video|font|model|text)\/|script|json|font|wasm|ogg|flash|java|android|(?:[/-](?:tar|rar|7z|xz|bzip2?|zstd|iso9660|rpm|msi|msdos|executable|diskimage|debian)|\.(?:rar|debian))\b/;

/** False when the header and the name show that the body is neither a page, a document nor a sitemap. */
export function mayExtract(contentType: string | undefined, url = '', scripts = false): boolean {
  const type = statedType(contentType);
  if (type === undefined || [...HTML_TYPES, ...TEXT_TYPES, ...MARKDOWN_TYPES].includes(type)) return true;
  if (documentTypeOf(type) || isNamedAsDocument(url) || (scripts && SCRIPT_TYPES.includes(type))) return true;
  return !NO_DOCUMENT.test(type) || (!type.startsWith('image/') && /[/+]xml$|\/feed\+json$/.test(type));
}

/** The last part of a URL's path, decoded. */
export function fileNameOf(url: string): string {
  const name = URL.parse(url)?.pathname.split('/').findLast(Boolean) ?? '';
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** What stands in for a title that is missing. */
export const titleByName = ({ url, fileName }: Pick<ExtractInput, 'url' | 'fileName'>): string =>
  fileName || fileNameOf(url) || (URL.parse(url)?.hostname ?? '');

const endingOf = (url: string): string => /\.(\w+)$/.exec(fileNameOf(url))?.[1]?.toLowerCase() ?? '';

export const isNamedAsDocument = (url: string): boolean => documentTypeByEnding(endingOf(url)) !== undefined;

/** UTF-16 shows in its byte order mark, or in the zero that goes with each ASCII character. */
export function utf16Of(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const pairs = Math.min(bytes.length, SNIFFED_BYTES) >> 1;
  let little = 0;
  let big = 0;
  for (let pair = 0; pair < pairs; pair++) {
    const first = bytes[2 * pair] as number;
    const second = bytes[2 * pair + 1] as number;
    if (second === 0 ? isControl(first) : first === 0 && isControl(second)) return undefined;
    if (second === 0) little++;
    else if (first === 0) big++;
  }
  if (Math.max(little, big) <= Math.max(1, pairs / 8) || Math.min(little, big) * 2 > Math.max(little, big)) {
    return undefined;
  }
  return little > big ? 'utf-16le' : 'utf-16be';
}

/** Leaves out white space, and the backspace, escape and end mark that old text files hold. */
function isControl(code: number): boolean {
  return code < 8 || (code > 13 && code < 32 && code !== 26 && code !== 27);
}

/** The first bytes as characters: enough to tell markup and binary data from plain text. */
export function openingOf(bytes: Uint8Array, length = SNIFFED_BYTES): string {
  const head = Buffer.from(bytes.buffer, bytes.byteOffset, Math.min(bytes.length, length));
  const utf16 = utf16Of(head);
  if (utf16) return new TextDecoder(utf16).decode(head);
  return head.toString('latin1', head[0] === 0xef && head[1] === 0xbb && head[2] === 0xbf ? 3 : 0);
}

function isBinary(opening: string): boolean {
  let controls = 0;
  for (let i = 0; i < opening.length; i++) if (isControl(opening.charCodeAt(i))) controls++;
  // A stray control character does not spoil a page; compressed data is one tenth of them.
  return controls > opening.length / 50 + (/^\s*</.test(opening) ? 8 : 0);
}

function sniffedType(opening: string): string {
  const markup = opening.replace(PROLOG, '');
  if (HTML_START.test(markup)) return HTML;
  if (/^\s*<\?xml|^\s*<(?:rss|feed|rdf:RDF|urlset|sitemapindex|svg)[\s>]/.test(opening)) return XML;
  if (/^\s*<!--/.test(opening) || /<(?:html|body)[\s>]/i.test(opening)) return HTML;
  return TEXT;
}

/** What a body is that was called a document, and has no document's signature. */
function typeBehind(claim: DocumentType, opening: string): string {
  // Its parser will say that it is damaged.
  if (!opening || isBinary(opening)) return claim.family === 'csv' && opening ? BINARY : claim.mediaType;
  const sniffed = sniffedType(opening);
  if (claim.family === 'csv') return sniffed === TEXT || !/^\s*</.test(opening) ? claim.mediaType : sniffed;
  if (sniffed !== TEXT) return sniffed;
  return claim.name.startsWith('xls') ? CSV : TEXT;
}

/** The media type by a document's signature, else by header, by the URL's ending, by content. Binary data is never text. */
export function mediaTypeOf(bytes: Uint8Array, url: string, contentType: string | undefined): string {
  const [stated, ending, opening] = [statedType(contentType), endingOf(url), openingOf(bytes)];
  const claims = [documentTypeOf(stated), documentTypeByEnding(ending)];
  const signed = documentTypeIn(opening, claims);
  if (signed) return signed.mediaType;
  // A page that stands in for a missing file is told by its header.
  const claim =
    claims[0] ?? (stated === HTML && claims[1]?.family !== 'csv' && !ending.startsWith('xls') ? undefined : claims[1]);
  if (claim && !(stated === HTML && /<\w+[\s>]/.test(opening))) return typeBehind(claim, opening);

  const named = stated === undefined || stated === TEXT ? BY_ENDING.get(ending) : undefined;
  // Most servers send Markdown as plain text.
  const type = stated === TEXT && named === MARKDOWN ? named : (stated ?? named);
  if (type !== undefined && !type.startsWith('text/') && !type.endsWith('xml')) return type;
  if (isBinary(opening)) return BINARY;
  if (type !== undefined && XML_TYPES.includes(type)) return sniffedType(opening) === HTML ? HTML : type;
  return type ?? sniffedType(opening);
}

/** Whether reading it is work for a child process. */
export function isDocument({ bytes, url, contentType }: Pick<ExtractInput, 'bytes' | 'url' | 'contentType'>): boolean {
  return documentTypeOf(mediaTypeOf(bytes, url, contentType)) !== undefined;
}
