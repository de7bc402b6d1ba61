const HTML = 'text/html';
const TEXT = 'text/plain';
const MARKDOWN = 'text/markdown';
const XML = 'application/xml';
const BINARY = 'application/octet-stream';

export const HTML_TYPES = [HTML, 'application/xhtml+xml'];
export const TEXT_TYPES = [TEXT];
export const MARKDOWN_TYPES = [MARKDOWN, 'text/x-markdown'];
export const XML_TYPES = [XML, 'text/xml'];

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
    'application/pdf': 'pdf',
    'application/rtf': 'rtf',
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

/** False when the header alone shows that the body is neither a document that we read nor a sitemap. */
export function mayExtract(contentType: string | undefined): boolean {
  const type = statedType(contentType);
  if (type === undefined || [...HTML_TYPES, ...TEXT_TYPES, ...MARKDOWN_TYPES].includes(type)) return true;
  return !type.startsWith('image/') && /[/+]xml$|\/feed\+json$|[/-]g(?:un)?zip(?:ped)?\b/.test(type);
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

function typeByEnding(url: string): string | undefined {
  return BY_ENDING.get(/\.(\w+)$/.exec(fileNameOf(url))?.[1]?.toLowerCase() ?? '');
}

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

/** The media type by header, else by the URL's ending, else by content. Binary data never passes for text. */
export function mediaTypeOf(bytes: Uint8Array, url: string, contentType: string | undefined): string {
  const stated = statedType(contentType);
  const named = stated === undefined || stated === TEXT ? typeByEnding(url) : undefined;
  // Most servers send Markdown as plain text.
  const type = stated === TEXT && named === MARKDOWN ? named : (stated ?? named);
  if (type !== undefined && !type.startsWith('text/') && !type.endsWith('xml')) return type;

  const opening = openingOf(bytes);
  if (opening.startsWith('%PDF-')) return 'application/pdf';
  if (opening.startsWith('{\\rtf')) return 'application/rtf';
  if (isBinary(opening)) return BINARY;
  if (type !== undefined && XML_TYPES.includes(type)) return sniffedType(opening) === HTML ? HTML : type;
  return type ?? sniffedType(opening);
}
