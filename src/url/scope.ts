import { createRequire } from 'node:module';
import type { Settings } from '../config/settings.ts';

// Every function here takes normalised URLs, which can be cut apart without parsing them.

const DOCUMENTS = new Set('pdf doc docx docm xls xlsx xlsm ppt pptx pptm pps ppsx odt ods odp odg rtf epub'.split(' '));

const ASSETS = new Set(
  `png jpg jpeg gif webp avif heic bmp ico svg svgz tif tiff psd eps
  mp3 wav ogg oga opus flac aac m4a wma mid mp4 m4v mkv webm avi mov wmv flv mpg mpeg ogv 3gp swf
  woff woff2 ttf otf eot css js mjs wasm
  gz tgz bz2 xz zst 7z rar tar jar war whl cab
  exe msi dll dmg iso deb rpm apk bin pyc`.split(/\s+/),
);

const GZIPPED_TEXT = /\.(?:pdf|rtf|docx?|xlsx?|pptx?|[ct]sv|txt|html?|md)\.gz$/i;

/** Folders whose entries are pages that are named after a subject or a file: `/wiki/Node.js`, `/blob/main/a.png`. */
const PAGES_ABOUT_FILES = /\/(?:wiki|tags?|tagged|topics?|category)\/[^/]*$|\/blob\//;
const PAGES_ABOUT_SCRIPTS = /\/(?:(?:packages?|projects?)\/[^/]+|[A-Z][a-z0-9]*|node|next)\.js$/;

let tldts: typeof import('tldts') | undefined;

function pathStart(url: string): number {
  const slash = url.indexOf('/', url.indexOf('//') + 2);
  return slash < 0 ? url.length : slash;
}

function withoutQuery(url: string): string {
  const question = url.indexOf('?');
  return question < 0 ? url : url.slice(0, question);
}

function pathOf(url: string): string {
  return withoutQuery(url).slice(pathStart(url));
}

/** The host with its port, which a normalised URL has only if it is not the default. */
function authorityOf(url: string): string {
  return url.slice(url.indexOf('//') + 2, pathStart(url));
}

function endingOf(path: string): string {
  const dot = path.lastIndexOf('.');
  return dot > path.lastIndexOf('/') ? path.slice(dot + 1).toLowerCase() : '';
}

function isFile(url: string): boolean {
  return url.startsWith('file:');
}

/** The URL up to its last slash, without the query. */
export function folderOf(url: string): string {
  const bare = withoutQuery(url);
  return bare.slice(0, bare.lastIndexOf('/') + 1);
}

/** The host name without the port; empty for a file. */
export function hostOf(url: string): string {
  if (isFile(url)) return '';
  const authority = authorityOf(url);
  const colon = authority.lastIndexOf(':');
  return colon > authority.lastIndexOf(']') ? authority.slice(0, colon) : authority;
}

/** The scheme, host and port, with no slash after them. */
export function originOf(url: string): string {
  return url.slice(0, pathStart(url));
}

/** PDF, Office, OpenDocument, RTF or EPUB, by its ending. */
export function isDocumentUrl(url: string): boolean {
  const path = pathOf(url);
  return DOCUMENTS.has(endingOf(path)) && (isFile(url) || !(path.includes('/wiki/') && hasWikiNamespace(path)));
}

export function hasSitemapName(url: string): boolean {
  return /^(?:xml|gz|txt)$/.test(endingOf(pathOf(url)));
}

/** Media, fonts, styles, scripts, programs, and archives other than ZIP. In doubt it is not: that costs one request, not a page. */
export function isAssetUrl(url: string): boolean {
  const path = pathOf(url);
  if (!ASSETS.has(endingOf(path)) || GZIPPED_TEXT.test(path)) return false;
  if (isFile(url)) return true;
  return !(hasWikiNamespace(path) || PAGES_ABOUT_FILES.test(path) || PAGES_ABOUT_SCRIPTS.test(path));
}

/** `File:X.jpg`, in any language. */
function hasWikiNamespace(path: string): boolean {
  return /^(?:[a-z_]|%[89a-f][0-9a-f])+(?::|%3A)/i.test(path.slice(path.lastIndexOf('/') + 1));
}

/** The same host and port. HTTP and HTTPS on their default ports are one site. */
export function sameSite(a: string, b: string): boolean {
  return authorityOf(a) === authorityOf(b) && isFile(a) === isFile(b);
}

/** With or without `www.`, on any port. */
export function sameHostName(a: string, b: string): boolean {
  return hostOf(a).replace(/^www\./, '') === hostOf(b).replace(/^www\./, '');
}

function inFolder(url: string, root: string): boolean {
  return sameSite(url, root) && `${pathOf(url)}/`.startsWith(pathOf(folderOf(root)));
}

function domainOf(host: string): string {
  tldts ??= createRequire(import.meta.url)('tldts') as typeof import('tldts');
  return tldts.getDomain(host, { allowPrivateDomains: true, validateHostname: false }) ?? host;
}

/** Whether `url` lies in the area around the seed `root`. */
export function inArea(url: string, root: string, within: Settings['scope']['within']): boolean {
  if (isFile(url)) return inFolder(url, root);
  if (within === 'anywhere') return true;
  if (isFile(root)) return false;
  if (within === 'folder') return inFolder(url, root);
  const host = hostOf(url);
  const rootHost = hostOf(root);
  return host === rootHost || (within === 'domain' && domainOf(host) === domainOf(rootHost));
}

/** The same for two roots whose areas are the same. */
export function areaName(root: string, within: Settings['scope']['within']): string {
  if (isFile(root) || within === 'folder') return folderOf(root);
  if (within === 'anywhere') return within;
  return within === 'host' ? hostOf(root) : domainOf(hostOf(root));
}

/** The root after its seed redirected to `target`. A folder that only sends visitors to a page in it stays whole. */
export function movedRoot(root: string, target: string): string {
  const path = pathOf(root);
  const staysInside = root.endsWith('/') && sameHostName(root, target) && pathOf(target).startsWith(path);
  return staysInside ? originOf(target) + path : target;
}
