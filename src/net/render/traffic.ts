// Answers every request of one page, so that the browser itself needs no network.
import type { Page, Request, Route } from 'playwright-core';
import { failure } from '../failure.ts';
import type { FetchRequest, FetchResponse, FetchResult, Relay } from '../protocol.ts';
import type { ScriptCache } from './script-cache.ts';

export type PageRequest = FetchRequest & { relay: Relay };

const MAX_REQUESTS = 300;
const WANTED = new Set(['script', 'xhr', 'fetch']);
/** The headers that stay ours. Those of a script, such as an API key, are passed on. */
const OURS =
  /^(?:host|connection|cookie|user-agent|accept.*|content-(?:length|type)|transfer-encoding|if-.*|range|sec-.*|proxy-.*)$/;

export class Traffic {
  /** Where a script has sent the browser. */
  movedTo: string | undefined;
  /** The first request that could not be answered. */
  trouble: string | undefined;
  readonly #request: PageRequest;
  readonly #document: FetchResponse;
  readonly #scripts: ScriptCache;
  readonly #origin: string;
  readonly #stop = new AbortController();
  /** Each host is asked one thing at a time. */
  readonly #lines = new Map<string, Promise<FetchResult>>();
  #requests = 0;
  #open = 0;
  #lastAt = Date.now();
  #isServed = false;

  constructor(request: PageRequest, document: FetchResponse, scripts: ScriptCache) {
    this.#request = request;
    this.#document = document;
    this.#scripts = scripts;
    this.#origin = new URL(request.url).origin;
  }

  get quietMs(): number {
    return this.#open > 0 ? 0 : Date.now() - this.#lastAt;
  }

  async answer(route: Route, page: Page): Promise<void> {
    this.#open += 1;
    try {
      await this.#answer(route, page);
    } catch {
      await route.abort().catch(() => undefined);
    } finally {
      this.#open -= 1;
      this.#lastAt = Date.now();
    }
  }

  /** No request may outlast the page's turn at its host. */
  async end(): Promise<void> {
    this.#stop.abort();
    await Promise.allSettled(this.#lines.values());
  }

  async #answer(route: Route, page: Page): Promise<void> {
    const asked = route.request();
    if (asked.isNavigationRequest() && asked.frame() === page.mainFrame()) {
      if (!this.#isServed) {
        this.#isServed = true;
        return fulfil(route, this.#document);
      }
      if (asked.method() === 'GET' && asked.url() !== this.#request.url) this.movedTo ??= asked.url();
      // With this the browser stays on the page that it has.
      return route.fulfill({ status: 204 });
    }
    // Some scripts wait for their styles, and give up if those fail.
    if (asked.resourceType() === 'stylesheet') return route.fulfill({ contentType: 'text/css', body: '' });
    if (!WANTED.has(asked.resourceType()) || !/^(?:GET|POST)$/.test(asked.method())) return route.abort();

    const key = asked.resourceType() === 'script' && `${this.#origin} ${this.#document.private} ${asked.url()}`;
    const cached = key && this.#scripts.get(key);
    const result = cached || (await this.#follow(asked));
    if (!result.ok || result.status >= 500 || result.status === 429) {
      const why = result.ok ? `the server answered ${result.status}` : result.message;
      this.trouble ??= `${asked.url().replace(/\?.*/s, '').slice(0, 200)}: ${why}`;
    }
    if (!result.ok || result.truncated) return route.abort();
    if (key && !cached && result.status === 200) this.#scripts.set(key, result);
    return fulfil(route, result);
  }

  /** The browser would follow a redirect by itself, past the guard. */
  async #follow(asked: Request): Promise<FetchResult> {
    const { accept, 'content-type': contentType = 'text/plain', ...others } = asked.headers();
    const headers = Object.fromEntries(Object.entries(others).filter(([name]) => !OURS.test(name)));
    const credentials = { origin: new URL(asked.url()).origin, headers };
    let post = asked.method() === 'POST' ? { contentType, body: asked.postData() ?? '' } : undefined;
    let mayBePrivate = this.#request.mayBePrivate && this.#document.private;
    for (let url = asked.url(), hops = 0; /^https?:/.test(url) && hops <= this.#request.settings.maxRedirects; hops++) {
      if (++this.#requests > MAX_REQUESTS)
        return failure('render', `the page makes more than ${MAX_REQUESTS} requests`);
      const { signal } = this.#stop;
      const part = { url, mayBePrivate, accept: accept ?? '*/*', credentials, post, partOf: this.#origin, signal };
      const send = async (): Promise<FetchResult> =>
        signal.aborted ? failure('aborted', 'it took too long') : this.#request.relay(part);
      const { hostname } = new URL(url);
      const turn = this.#lines.get(hostname)?.then(send, send) ?? send();
      this.#lines.set(hostname, turn);
      const result = await turn;
      if (!result.ok || !result.location) return result;
      if (result.status < 307) post = undefined;
      [url, mayBePrivate] = [result.location, mayBePrivate && result.private];
    }
    return failure('render', 'its redirects lead to nothing that can be fetched');
  }
}

function fulfil(route: Route, { status, contentType, body }: FetchResponse): Promise<void> {
  return route.fulfill({ status, ...(contentType && { contentType }), body: Buffer.from(body) });
}
