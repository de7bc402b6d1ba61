// One sign-in through a form.
import { FetchError } from '../failure.ts';
import type { FetchRequest, FetchResponse } from '../protocol.ts';
import { accountOf, revealed } from '../secrets.ts';
import { type Form, filledIn, formsIn } from './forms.ts';
import type { SiteClient } from './site-client.ts';

export interface SignIn {
  form: Form;
  /** Where the form was found. */
  page: string;
  refused: boolean;
}

const MAX_REDIRECTS = 10;
const MAX_PAGE_BYTES = 5_000_000;

export const isHtml = (contentType: string | undefined): boolean => /html/i.test(contentType ?? '');

/** Whether a page asks for the same user name and password as `form` does. */
export function showsForm(response: FetchResponse, url: string, form: Form): boolean {
  // Most pages are spared the parser.
  if (!isHtml(response.contentType) || !/password/i.test(Buffer.from(response.body).toString('latin1'))) return false;
  return formsIn(response, url).some(
    ({ user, passwords }) => passwords.length > 0 && user === form.user && String(passwords) === String(form.passwords),
  );
}

function valuesFor(form: Form, { settings }: FetchRequest): Map<string, string> {
  const values = new Map<string, string>();
  const account = accountOf(settings);
  if (account && form.user) values.set(form.user, account.user);
  if (account && form.passwords[0]) values.set(form.passwords[0], account.password);
  for (const entry of settings.loginFields) {
    const equals = entry.indexOf('=');
    values.set(entry.slice(0, equals), revealed(entry.slice(equals + 1), 'fetch.loginFields'));
  }
  if (values.size > 0) return values;
  throw new FetchError('credentials', 'fetch.loginUrl needs fetch.user and fetch.password, or fetch.loginFields');
}

/** `request` is the one that needs the session. Nothing leaves its origin and that of `loginUrl`. */
export async function signIn(client: SiteClient, request: FetchRequest, loginUrl: string): Promise<SignIn> {
  const { mayBePrivate, signal, pause } = request;
  const settings = { ...request.settings, maxBytes: MAX_PAGE_BYTES };
  const { origin, host } = new URL(loginUrl);
  const isNamed = (url: string): boolean => [origin, settings.origin].includes(new URL(url).origin);
  const problem = (what: string): FetchError => new FetchError('credentials', `Cannot sign in at ${host}: ${what}`);

  async function visit(start: string, first: Partial<FetchRequest>): Promise<[FetchResponse, string]> {
    let [url, more] = [start, first];
    for (let hops = 0; ; hops++) {
      const response = await client.fetch({ url, settings, mayBePrivate, signal, pause, ...more });
      if (!response.ok) throw new FetchError(response.reason, response.message);
      await pause?.();
      const { status, location } = response;
      if (status >= 500 || status === 429) throw new FetchError('outage', `The sign-in at ${host} answered ${status}`);
      if (!location || !isNamed(location) || hops === MAX_REDIRECTS) return [response, url];
      [url, more] = [location, status === 307 || status === 308 ? more : {}];
    }
  }

  client.forgetCookies();
  const [response, page] = await visit(loginUrl, {});
  const { loginForm } = settings;
  const form = formsIn(response, page).find(({ names, passwords }) =>
    loginForm ? names.includes(loginForm) : passwords.length === 1,
  );
  if (!form) {
    const lack = response.status < 300 ? 'has no such form' : `answered ${response.status}`;
    throw problem(`its page ${lack}; check fetch.loginUrl and fetch.loginForm`);
  }
  if (!isNamed(form.action)) throw problem('its form is sent to another site; name that one in fetch.loginUrl');
  const [answer, end] = await visit(form.action, {
    post: { contentType: 'application/x-www-form-urlencoded', body: filledIn(form, valuesFor(form, request)) },
    // Frameworks check these against forged requests.
    credentials: { origin: new URL(form.action).origin, headers: { Origin: new URL(page).origin, Referer: page } },
  });
  const wasTurnedAway = end === form.action && answer.status >= 400;
  return { form, page, refused: wasTurnedAway || showsForm(answer, end, form) };
}
