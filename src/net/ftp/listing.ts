// Names on the server and in URLs, and a folder as a page of links. Names on the server are strings of bytes.
import { isUtf8 } from 'node:buffer';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';
import type { FileInfo } from 'basic-ftp';
import { escapeUTF8 } from 'entities';
import { escapeFilePath, readableUrl, unescapeBytes } from '../../url/escapes.ts';

/** URLs are in UTF-8 where the server's charset is known, and otherwise hold its bytes as they are. */
export function pathOnServer(url: URL, charset: string | undefined): string {
  const path = unescapeBytes(url.pathname);
  const bytes = Buffer.from(path, 'latin1');
  return charset && isUtf8(bytes) ? unescapeBytes(percentEncodeAfterEncoding(charset, bytes.toString(), '%')) : path;
}

function nameInUrl(name: string, charset: string | undefined): string {
  const text = charset ? legacyHookDecode(Buffer.from(name, 'latin1'), charset) : undefined;
  return escapeFilePath(text && !text.includes('\uFFFD') ? Buffer.from(text).toString('latin1') : name);
}

/** As a page it serves crawls, tracks and list feeds alike. It is no hit itself. */
export function listingPage(url: URL, entries: readonly FileInfo[], charset: string | undefined): Uint8Array {
  const items = entries
    .filter(({ name }) => /^[^./][^/]*$/.test(name))
    .map(({ name, isDirectory, modifiedAt }) => {
      const href = nameInUrl(name, charset) + (isDirectory ? '/' : '');
      const date = modifiedAt?.toJSON()?.slice(0, 10) ?? '';
      return `<li><a href="./${escapeUTF8(href)}">${escapeUTF8(readableUrl(href))}</a> ${date}</li>\n`;
    });
  const title = escapeUTF8(readableUrl(url.pathname));
  // The byte order mark outranks a site's extract.charset.
  const head = `\uFEFF<!doctype html><meta name="robots" content="noindex"><title>${title}</title>`;
  return new TextEncoder().encode(`${head}\n<ul>\n${items.sort().join('')}</ul>\n`);
}
