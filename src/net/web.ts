import type { Settings } from '../config/settings.ts';
import type { Sessions } from './access/sessions.ts';
import type { Network } from './dialer.ts';
import { FetchError, failure } from './failure.ts';
import { HttpClient } from './http.ts';
import type { FetchRequest, FetchResult, Protocol } from './protocol.ts';
import type { Renderer } from './render/renderer.ts';

function needsSession(settings: Settings['fetch']): boolean {
  const { keepCookies, render, user, password, token, cookies, loginUrl, headers } = settings;
  return Boolean(keepCookies || render || user || password || token || cookies || loginUrl || headers.length > 0);
}

/** HTTP, with sessions and a browser for the sites that need them. Both are loaded on first use. */
export class WebProtocol implements Protocol {
  readonly schemes = ['http', 'https'];
  readonly #http: HttpClient;
  #sessions: Promise<Sessions> | undefined;
  #renderer: Promise<Renderer> | undefined;

  constructor(network: Partial<Network> = {}) {
    this.#http = new HttpClient(network);
  }

  fetch(request: FetchRequest): Promise<FetchResult> {
    const url = (needsSession(request.settings) || request.accounts?.length) && URL.parse(request.url);
    if (!url) return this.#http.fetch(request);
    return this.#fetchInSession(request, url).catch((error) =>
      error instanceof FetchError
        ? failure(error.reason, error.message)
        : failure('bad-response', `Cannot use the answer of ${url.host}`),
    );
  }

  close(): void {
    this.#http.close();
    void this.#renderer?.then((renderer) => renderer.close());
  }

  async #fetchInSession(request: FetchRequest, url: URL): Promise<FetchResult> {
    this.#sessions ??= import('./access/sessions.ts').then(
      ({ Sessions }) => new Sessions((one) => this.#http.fetch(one)),
    );
    const result = await (await this.#sessions).fetch(request, url);
    const { settings, relay, post } = request;
    if (!settings.render || !relay || post || !result.ok) return result;
    this.#renderer ??= import('./render/renderer.ts').then(({ Renderer }) => new Renderer());
    return (await this.#renderer).render({ ...request, relay }, result);
  }
}
