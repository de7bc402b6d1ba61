// One site's credentials and cookies, put on its requests.
import { CookieJar } from 'tough-cookie';
import type { Settings } from '../../config/settings.ts';
import { accountsOf } from '../accounts.ts';
import { isOwnOrigin } from '../destination.ts';
import { FetchError } from '../failure.ts';
import type { FetchRequest, FetchResult, Send } from '../protocol.ts';
import { type Account, revealed } from '../secrets.ts';
import { answerTo, bestChallenge, type Challenge, isStale } from './challenge.ts';

/** One for the challenge, one for a stale nonce, and one for a site that checks its cookie. */
const MAX_RETRIES = 3;
const MAX_COOKIES = 180;
const MAX_COOKIE_LENGTH = 4096;

function givenHeaders({ token, headers }: Settings['fetch']): Record<string, string> {
  const given: Record<string, string> = token ? { Authorization: `Bearer ${revealed(token, 'fetch.token')}` } : {};
  for (const line of headers) {
    const colon = line.indexOf(':');
    given[line.slice(0, colon)] = revealed(line.slice(colon + 1).trim(), 'fetch.headers');
  }
  if (Object.values(given).every((value) => /^[ -~]*$/.test(value))) return given;
  throw new FetchError('credentials', 'A variable in fetch.token or fetch.headers holds text that is not ASCII');
}

interface Answer {
  challenge: Challenge;
  account: Account;
}

const isSame = (a: Account, b: Account): boolean =>
  a.user === b.user && a.password === b.password && a.realm === b.realm;

function firstAnswer(headers: readonly string[], accounts: readonly Account[]): Answer | undefined {
  for (const account of accounts) {
    const challenge = bestChallenge(headers, account);
    if (challenge) return { challenge, account };
  }
  return undefined;
}

export class SiteClient {
  readonly #send: Send;
  #jar: CookieJar | undefined;
  /** The last one, so that later requests need no 401 first. */
  #answer: Answer | undefined;

  constructor(send: Send) {
    this.#send = send;
  }

  forgetCookies(): void {
    this.#jar = undefined;
  }

  /** Answers challenges, but follows no redirect. */
  async fetch(request: FetchRequest): Promise<FetchResult> {
    const { settings, post } = request;
    const url = new URL(request.url);
    const isOwn = isOwnOrigin(url, settings);
    const accounts = accountsOf(request, url);
    this.#jar ??= newJar(settings);
    const jar = this.#jar;
    let answered = false;
    for (let retries = 0; ; retries++) {
      const headers = { ...(request.credentials?.origin === url.origin && request.credentials.headers) };
      const cookie = jar.getCookieStringSync(url.href);
      if (cookie) headers.Cookie = cookie;
      if (isOwn) Object.assign(headers, givenHeaders(settings));
      const last = this.#answer;
      const sent = last && accounts.some((account) => isSame(account, last.account)) ? last : undefined;
      if (sent) {
        headers.Authorization = answerTo(
          sent.challenge,
          sent.account,
          post ? 'POST' : 'GET',
          url.pathname + url.search,
        );
      }
      const result = await this.#send({ ...request, credentials: { origin: url.origin, headers } });
      if (!result.ok) return result;
      await keepCookies(jar, result.cookies ?? [], url.href);
      if (retries === MAX_RETRIES) return result;

      const answer = result.status === 401 ? firstAnswer(result.challenges ?? [], accounts) : undefined;
      if (answer) {
        const { challenge, account } = answer;
        const isRefusal = answered
          ? !isStale(challenge)
          : challenge.scheme === 'basic' && sent?.challenge.scheme === 'basic' && isSame(sent.account, account);
        if (isRefusal) return result;
        [this.#answer, answered] = [answer, true];
      } else if (post || result.location !== url.href || jar.getCookieStringSync(url.href) === cookie) return result;
      await request.pause?.();
    }
  }
}

function newJar({ cookies, origin }: Settings['fetch']): CookieJar {
  const jar = new CookieJar(undefined, { looseMode: true });
  for (const pair of cookies ? revealed(cookies, 'fetch.cookies').split(';') : []) {
    const secure = origin?.startsWith('https:') ? '; Secure' : '';
    jar.setCookieSync(`${pair.trim()}; Path=/${secure}`, `${origin}/`, { ignoreError: true });
  }
  return jar;
}

async function keepCookies(jar: CookieJar, lines: readonly string[], url: string): Promise<void> {
  if (lines.length === 0) return;
  for (const line of lines.slice(0, MAX_COOKIES)) {
    if (line.length <= MAX_COOKIE_LENGTH) jar.setCookieSync(line, url, { ignoreError: true });
  }
  const newestFirst = (await jar.store.getAllCookies()).reverse();
  for (const { domain, path, key } of newestFirst.slice(MAX_COOKIES)) await jar.store.removeCookie(domain, path, key);
}
