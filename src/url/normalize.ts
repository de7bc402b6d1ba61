import { escapeFilePath, tidyEscapes, unescapeBytes } from './escapes.ts';
import { cleanQuery, withoutPathSession } from './parameters.ts';

export const MAX_URL_LENGTH = 2048;

/** Leaves room for the tracking parameters that are about to go. */
const MAX_INPUT_LENGTH = 4 * MAX_URL_LENGTH;

/**
 * The one spelling of an absolute http, https, ftp, ftps or file URL.
 * Undefined for any other scheme, and for a URL that is invalid or too long.
 */
export function normalizeUrl(url: string, dropParams: readonly string[] = []): string | undefined {
  const hash = url.indexOf('#');
  if ((hash < 0 ? url.length : hash) > MAX_INPUT_LENGTH) return undefined;
  const parsed = URL.parse(url);
  if (!parsed) return undefined;
  const { protocol } = parsed;
  let normal: string | undefined;
  if (protocol === 'https:' || protocol === 'http:') normal = normalizeWeb(parsed, dropParams);
  else if (protocol === 'file:') normal = normalizeFile(parsed);
  else if (protocol === 'ftp:' || protocol === 'ftps:') normal = normalizeFtp(parsed);
  return normal !== undefined && normal.length <= MAX_URL_LENGTH ? normal : undefined;
}

function normalizeWeb(url: URL, dropParams: readonly string[]): string | undefined {
  const { protocol, hostname, pathname, search } = url;
  let hostEnd = hostname.length;
  while (hostname[hostEnd - 1] === '.') hostEnd--;
  if (hostEnd === 0) return undefined;
  const host = hostname.slice(0, hostEnd) + (url.port && `:${url.port}`);
  const tidy = pathname.includes('%') ? tidyEscapes(pathname) : pathname;
  const path = /[;(]/.test(tidy) ? withoutPathSession(tidy) : tidy;
  const query = search && cleanQuery(search.slice(1), dropParams);
  const normal = `${protocol}//${host}${path}${query && `?${query}`}`;
  // What was cut may have hidden a dot segment or an IP address from the parser.
  return path !== tidy || hostEnd < hostname.length ? normalizeUrl(normal, dropParams) : normal;
}

function normalizeFtp(url: URL): string | undefined {
  // The parser knows nothing of ftps:, so it leaves that host as it was written.
  const plain = URL.parse(`ftp://${url.hostname.replace(/\.+$/, '')}/${url.pathname.replace(/;type=[aid]$/i, '')}`);
  // A line break would end the command that the path is sent in.
  if (!plain || !url.hostname.replaceAll('.', '') || /%2f|%0[0ad]/i.test(url.pathname)) return undefined;
  const port = url.port && !(url.protocol === 'ftps:' && url.port === '990') ? `:${url.port}` : '';
  const path = escapeFilePath(unescapeBytes(plain.pathname)).replace(/\/{2,}/g, '/');
  return `${url.protocol}//${plain.hostname}${port}${path}`;
}

function normalizeFile(url: URL): string | undefined {
  if (/%2f|%00/i.test(url.pathname)) return undefined;
  return `file://${url.host}${escapeFilePath(unescapeBytes(url.pathname)).replace(/\/{2,}/g, '/')}`;
}
