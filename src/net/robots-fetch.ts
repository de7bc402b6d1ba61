import { normalizeUrl } from '../url/normalize.ts';
import type { Fetcher } from './fetcher.ts';
import type { FailureReason, FetchRequest, FetchResponse } from './protocol.ts';

export type RobotsAnswer =
  /** `private` tells of the site's own address, wherever it redirected to. */
  | { ok: true; body: Uint8Array; private: boolean }
  | { ok: false; reason: FailureReason | 'http'; message: string; status?: number; retryAfterMs?: number };

const MAX_REDIRECTS = 5;
const MAX_BYTES = 512 * 1024;

/** A site's robots.txt. An empty body allows everything; an answer that is not ok allows nothing for now. */
export async function fetchRobots(
  fetcher: Fetcher,
  origin: string,
  request: Pick<FetchRequest, 'settings' | 'mayBePrivate' | 'signal'>,
  pause: () => Promise<void>,
): Promise<RobotsAnswer> {
  const settings = { ...request.settings, maxBytes: MAX_BYTES };
  let url = `${origin}/robots.txt`;
  let { mayBePrivate } = request;
  let isPrivate: boolean | undefined;
  for (let redirects = 0; ; redirects++) {
    const result = await fetcher.fetch({ url, settings, mayBePrivate, signal: request.signal, pause });
    if (!result.ok) return result;
    const { status, retryAfterMs, location } = result;
    if (status === 429 || status >= 500) {
      const message = `${url} answered ${status}, so the site's rules are unknown`;
      return { ok: false, reason: 'http', message, status, ...(retryAfterMs !== undefined && { retryAfterMs }) };
    }
    isPrivate ??= result.private;
    const next = location && normalizeUrl(location);
    if (!next?.startsWith('http') || redirects === MAX_REDIRECTS) {
      return { ok: true, body: wholeLines(result), private: isPrivate };
    }
    url = next;
    mayBePrivate &&= result.private;
    await pause();
  }
}

/** Half a rule would be a wider rule. */
function wholeLines({ body, truncated }: FetchResponse): Uint8Array {
  return truncated ? body.slice(0, Math.max(body.lastIndexOf(0x0a), body.lastIndexOf(0x0d)) + 1) : body;
}
