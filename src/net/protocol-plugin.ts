import { messageOf } from '../config/errors.ts';
import { awaitPlugin, callPlugin, type Entry, entriesAt, PluginError, type PluginSet } from '../config/plugin-set.ts';
import { normalizeUrl } from '../url/normalize.ts';
import { isPluginUrl } from '../url/url-normalizer.ts';
import { failure } from './failure.ts';
import type { FetchRequest, FetchResponse, FetchResult, Protocol } from './protocol.ts';

interface ProtocolRequest {
  url: string;
  /** What the last answer gave. If it still holds, answer with status 304. */
  etag: string | undefined;
  /** Fires at `fetch.timeout`, or when the crawl stops. */
  signal: AbortSignal;
}

/** An answer in HTTP's terms. */
interface ProtocolResponse {
  /** 200 by default. 404 takes the page out. */
  status?: number | undefined;
  contentType?: string | undefined;
  body?: string | Uint8Array | undefined;
  etag?: string | undefined;
  /** The target of a redirect. */
  location?: string | undefined;
}

/** A source of pages under URL schemes of its own. */
export interface ProtocolPlugin {
  /** Without the colon. */
  schemes: readonly string[];
  fetch(request: ProtocolRequest): ProtocolResponse | Promise<ProtocolResponse>;
  /** The http, https, ftp or file address that hits show for a page. */
  publicUrl?(url: string): string | undefined;
  close?(): void;
}

function responseOf(given: ProtocolResponse, { url, settings, mayBePrivate }: FetchRequest): FetchResponse {
  const { status = 200, contentType, body = '', etag, location } = given;
  const bytes = typeof body === 'string' ? new TextEncoder().encode(body) : body;
  const areTexts = [contentType, etag, location].every((one) => one === undefined || typeof one === 'string');
  if (!(bytes instanceof Uint8Array && Number.isInteger(status) && areTexts)) {
    throw new Error('fetch must give { status, contentType, body }, with a string or bytes as the body');
  }
  return {
    ok: true,
    status,
    contentType: typeof body === 'string' && contentType ? `${contentType.split(';')[0]}; charset=utf-8` : contentType,
    body: new Uint8Array(bytes.subarray(0, settings.maxBytes)),
    truncated: bytes.length > settings.maxBytes,
    validators: { etag },
    location: location && new URL(location, url).href,
    retryAfterMs: undefined,
    robotsTags: [],
    linkHeaders: [],
    contentLanguage: undefined,
    private: mayBePrivate,
  };
}

async function fetchBy({ id, part }: Entry<ProtocolPlugin>, request: FetchRequest): Promise<FetchResult> {
  const { url, settings, validators } = request;
  const limit = new AbortController();
  const stop = (): void => limit.abort();
  const timer = setTimeout(stop, settings.timeout * 1000);
  request.signal?.addEventListener('abort', stop);
  const { signal } = limit;
  const stopped = new Promise<never>((_, reject) => signal.addEventListener('abort', reject));
  const ask = async (): Promise<FetchResponse> =>
    responseOf(await part.fetch({ url, etag: validators?.etag, signal }), request);
  try {
    return await Promise.race([awaitPlugin(id, undefined, ask), stopped]);
  } catch (error) {
    if (request.signal?.aborted) return failure('aborted', 'The request was stopped.');
    if (!signal.aborted) return failure('unreadable', messageOf(error));
    return failure('timeout', `The plugin ${id} gave no answer within ${settings.timeout} s (fetch.timeout).`);
  } finally {
    clearTimeout(timer);
    request.signal?.removeEventListener('abort', stop);
  }
}

function adapted(entry: Entry<ProtocolPlugin>, plugins: PluginSet): Protocol {
  function close(): void {
    const closing = awaitPlugin(entry.id, undefined, async () => entry.part.close?.());
    closing.catch((error) => plugins.warn(messageOf(error)));
  }
  return { schemes: entry.part.schemes, fetch: (request) => fetchBy(entry, request), close };
}

/** The built-in protocols, of which an excluded one only says so, and then the plugins'. */
export function protocolsInUse(builtIn: readonly Protocol[], plugins: PluginSet | undefined): readonly Protocol[] {
  if (!plugins) return builtIn;
  const ours = builtIn.map((protocol): Protocol => {
    const id = `protocol-${protocol.schemes[0]}`;
    if (!plugins.excluded.has(id)) return protocol;
    const refusal = failure('unreadable', `${id} is left out by plugins.include or plugins.exclude.`);
    return { schemes: protocol.schemes, fetch: async () => refusal, close: () => protocol.close() };
  });
  return [...ours, ...entriesAt<ProtocolPlugin>('protocol', plugins).map((entry) => adapted(entry, plugins))];
}

export function protocolFor(url: string, plugins: PluginSet | undefined): Entry<ProtocolPlugin> | undefined {
  const scheme = url.slice(0, url.indexOf(':'));
  return entriesAt<ProtocolPlugin>('protocol', plugins).find(({ part }) => part.schemes.includes(scheme));
}

/** The address that a URL's own protocol shows for it. Throws `PluginError`. */
export function mappedUrl(url: string, plugins: PluginSet | undefined): string | undefined {
  const entry = isPluginUrl(url) ? protocolFor(url, plugins) : undefined;
  const given = entry && callPlugin(entry.id, plugins, () => entry.part.publicUrl?.(url));
  if (!entry || given === undefined) return undefined;
  if (typeof given === 'string' && normalizeUrl(given)) return new URL(given).href;
  throw new PluginError(entry.id, 'publicUrl must give an http, https, ftp or file URL');
}
