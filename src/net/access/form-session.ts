// Keeps a form's sign-in alive, and its page out of the index.
import { failure } from '../failure.ts';
import type { FetchRequest, FetchResponse, FetchResult } from '../protocol.ts';
import { isHtml, type SignIn, showsForm, signIn } from './sign-in.ts';
import type { SiteClient } from './site-client.ts';

/** Sites lock an account after a few wrong passwords. */
const REST_MS = 3_600_000;
const MAX_FRUITLESS = 2;
/** Within this time of a sign-in, a 403 is taken for the page's own. */
const FRESH_MS = 60_000;

const withoutQuery = (url: string): string => url.replace(/\/?(?:[?#;].*)?$/s, '');

/** The page may be named by its query, as in `index.php?action=login`, and a redirect adds where to return to. */
function isAt(url: string, page: string): boolean {
  const [given, named] = [new URL(url), new URL(page)];
  const hasParameters = [...named.searchParams].every(([name, value]) => given.searchParams.get(name) === value);
  return withoutQuery(given.href) === withoutQuery(named.href) && hasParameters;
}

export class FormSession {
  readonly #client: SiteClient;
  readonly #loginUrl: string;
  #current: Promise<SignIn> | undefined;
  #signedInAt = 0;
  /** Renewals that opened no page. Once one has, the password is known to be right and they are not counted. */
  #fruitless = 0;
  #isProven = false;

  constructor(client: SiteClient, loginUrl: string) {
    this.#client = client;
    this.#loginUrl = loginUrl;
  }

  async fetch(request: FetchRequest): Promise<FetchResult> {
    const mend = 'check fetch.user, fetch.password and fetch.loginFields';
    const { host } = new URL(this.#loginUrl);
    for (let isRenewed = false; ; isRenewed = true) {
      const session = this.#current ?? this.#begin(request);
      const state = await session;
      const isRested = Date.now() - this.#signedInAt > REST_MS;
      if (state.refused && !isRested) return failure('credentials', `${host} refused the sign-in; ${mend}`);
      if (!state.refused) {
        const result = await this.#ask(request, state);
        if (result) {
          this.#isProven ||= isRenewed && result.ok && result.status < 400;
          return result;
        }
        if (isRenewed) this.#fruitless += 1;
        if (isRenewed || !(this.#isProven || this.#fruitless < MAX_FRUITLESS || isRested)) {
          return failure('credentials', `It asks for a sign-in even after one at ${host}; ${mend}`);
        }
        await request.pause?.();
      }
      // Of several requests that find the session ended, one renews it.
      if (this.#current === session) this.#current = undefined;
    }
  }

  #begin(request: FetchRequest): Promise<SignIn> {
    this.#signedInAt = Date.now();
    this.#current = signIn(this.#client, request, this.#loginUrl).catch((error) => {
      this.#current = undefined;
      throw error;
    });
    return this.#current;
  }

  /** Nothing if the session has ended. */
  async #ask(request: FetchRequest, state: SignIn): Promise<FetchResult | undefined> {
    const { url, sink, wants, pause } = request;
    // A download must not take the sign-in page for its file, so HTML is looked at first.
    const guarded = sink ? { ...request, wants: (type?: string) => !isHtml(type) && (wants?.(type) ?? true) } : request;
    let result = await this.#client.fetch(guarded);
    const wasHeldBack = sink && result.ok && result.status === 200 && isHtml(result.contentType);
    if (wasHeldBack) {
      await pause?.();
      result = await this.#client.fetch({ ...request, sink: undefined });
    }
    if (result.ok && this.#isSignedOut(result, url, state)) {
      const isSignInPage = result.status === 200 && this.#isSignInPage(url, state);
      return isSignInPage ? failure('session', 'It is the sign-in page (fetch.loginUrl).') : undefined;
    }
    if (!wasHeldBack) return result;
    await pause?.();
    return this.#client.fetch(request);
  }

  #isSignInPage(url: string, { page }: SignIn): boolean {
    return isAt(url, this.#loginUrl) || isAt(url, page);
  }

  #isSignedOut(response: FetchResponse, url: string, state: SignIn): boolean {
    const { status, location } = response;
    if (location) return this.#isSignInPage(location, state);
    if (status === 403) return Date.now() - this.#signedInAt > FRESH_MS;
    return status === 401 || showsForm(response, url, state.form);
  }
}
