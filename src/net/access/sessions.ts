import { compilePattern } from '../../url/patterns.ts';
import { isOwnOrigin } from '../destination.ts';
import { failure } from '../failure.ts';
import type { FetchRequest, FetchResult, Send } from '../protocol.ts';
import { FormSession } from './form-session.ts';
import { SiteClient } from './site-client.ts';

const MAX_SESSIONS = 2000;

/** What is remembered of each site: its cookies, its last challenge and its sign-in. None of it is stored. */
export class Sessions {
  readonly #send: Send;
  /** Longest unused first. */
  readonly #sessions = new Map<string, SiteClient | FormSession>();

  constructor(send: Send) {
    this.#send = send;
  }

  async fetch(request: FetchRequest, url: URL): Promise<FetchResult> {
    // One site's scripts must not act in another's session.
    if (request.partOf !== undefined && request.partOf !== url.origin) return this.#send(request);
    const { settings } = request;
    const own = isOwnOrigin(url, settings) ? settings : undefined;
    const endsSession = (pattern: string): boolean => compilePattern(pattern)(url.href);
    if ((own?.loginUrl || own?.cookies) && own.logoutUrls.some(endsSession)) {
      return failure('session', 'It would end the session (fetch.logoutUrls).');
    }

    const key = JSON.stringify([url.origin, own?.user, own?.password, own?.cookies, own?.loginUrl, own?.loginFields]);
    let session = this.#sessions.get(key);
    if (!session) {
      const client = new SiteClient(this.#send);
      session = own?.loginUrl ? new FormSession(client, own.loginUrl) : client;
    }
    this.#sessions.delete(key);
    this.#sessions.set(key, session);
    if (this.#sessions.size > MAX_SESSIONS) this.#sessions.delete(this.#sessions.keys().next().value as string);
    return session.fetch(request);
  }
}
