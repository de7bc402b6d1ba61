import { VERSION } from '../config/version.ts';
import { escapeByte } from '../url/escapes.ts';
import { offeredName } from './disposition.ts';
import type { FetchRequest, FetchResponse } from './protocol.ts';

const SENDABLE = /^[\t\x20-\x7e\x80-\xff]{1,1024}$/;
const REDIRECTS = new Set([300, 301, 302, 303, 307, 308]);

export function userAgentOf({ agent, contact, userAgent }: FetchRequest['settings']): string {
  const parts: Record<string, string> = { agent, contact, version: VERSION };
  return printable(userAgent.replace(/\{(agent|contact|version)\}/g, (_, part: string) => parts[part]));
}

export function requestHeaders(
  { url, credentials, settings, validators, post, accept }: FetchRequest,
  host: string,
): Record<string, string> {
  const { acceptLanguage } = settings;
  const headers: Record<string, string> = {
    Host: host,
    'User-Agent': userAgentOf(settings),
    Accept: accept ?? 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8',
    'Accept-Encoding': 'gzip, deflate, br',
  };
  if (post) {
    headers['Content-Type'] = post.contentType;
    headers['Content-Length'] = String(Buffer.byteLength(post.body));
  }
  if (acceptLanguage) headers['Accept-Language'] = printable(acceptLanguage);
  const { etag = '', lastModified = '' } = validators ?? {};
  if (SENDABLE.test(etag)) headers['If-None-Match'] = etag;
  if (SENDABLE.test(lastModified)) headers['If-Modified-Since'] = lastModified;
  if (credentials && credentials.origin === URL.parse(url)?.origin) Object.assign(headers, credentials.headers);
  return headers;
}

function printable(text: string): string {
  return text.replace(/[^\x20-\x7e]+/g, (run) => Buffer.from(run).toString('latin1').replace(/./gs, escapeByte));
}

/** What a response's head says. */
export function describeHead(
  url: string,
  status: number,
  headers: NodeJS.Dict<string[]>,
): Omit<FetchResponse, 'body' | 'truncated' | 'private'> {
  const location = REDIRECTS.has(status) ? headers.location?.find(Boolean) : undefined;
  return {
    ok: true,
    status,
    contentType: contentTypeOf(headers['content-type'] ?? []),
    validators: { etag: headers.etag?.[0], lastModified: headers['last-modified']?.[0] },
    location: location && URL.parse(escapeHighBytes(location), url)?.href,
    retryAfterMs: retryAfterMs(headers['retry-after']?.[0], headers.date?.[0]),
    freshForMs: freshForMs(headers),
    robotsTags: headers['x-robots-tag'] ?? [],
    linkHeaders: (headers.link ?? []).map(escapeHighBytes),
    contentLanguage: headers['content-language']?.[0],
    fileName: offeredName(headers['content-disposition']?.[0] ?? '').replace(/^.*[/\\]/s, '') || undefined,
    cookies: headers['set-cookie'],
    challenges: headers['www-authenticate'],
  };
}

/** Escaped one by one, the bytes go back to the server as they came, in UTF-8 or any other charset. */
function escapeHighBytes(value: string): string {
  return value.replace(/[\x80-\xff]/g, escapeByte);
}

/** As in browsers the last one counts, with the charset of an earlier one of its type. */
function contentTypeOf(values: readonly string[]): string | undefined {
  const last = values.findLast(Boolean);
  if (last === undefined || last.includes(';')) return last;
  return values.findLast((value) => value.startsWith(`${last};`)) ?? last;
}

/** A date is measured against the server's own clock, which may be far from ours. */
function retryAfterMs(value: string | undefined, serverDate = ''): number | undefined {
  if (!value) return undefined;
  if (/^\d{1,12}(?:\.\d+)?$/.test(value)) return Math.ceil(Number(value) * 1000);
  const time = httpDate(value);
  return time === undefined ? undefined : Math.max(0, time - (httpDate(serverDate) ?? Date.now()));
}

function freshForMs({ 'cache-control': control = [], expires, date, age }: NodeJS.Dict<string[]>): number | undefined {
  const directives = control.join();
  if (/no-cache|no-store/i.test(directives)) return undefined;
  const seconds = /(?:^|[\s,])max-age="?(\d{1,12})/i.exec(directives)?.[1];
  if (seconds) return Math.max(0, Number(seconds) - (Number(age?.[0]) || 0)) * 1000;
  return expires?.[0] && httpDate(expires[0]) ? retryAfterMs(expires[0], date?.[0]) : undefined;
}

function httpDate(value: string): number | undefined {
  if (!/\d:\d\d/.test(value)) return undefined;
  // The asctime form names no zone, and means GMT.
  const time = Date.parse(/:\d\d \d{4}$/.test(value) ? `${value} GMT` : value);
  return Number.isNaN(time) ? undefined : time;
}
