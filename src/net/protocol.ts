import type { AccountEntry } from '../config/accounts.ts';
import type { Settings } from '../config/settings.ts';

/** What a server gave last time, so that it can answer "not modified". */
export interface Validators {
  etag?: string | undefined;
  lastModified?: string | undefined;
}

/** Takes a 2xx body as it comes. `fetch.maxBytes` does not apply, and `fetch.timeout` only to a stall. */
export interface Sink {
  maxBytes: number;
  /** The setting that `maxBytes` comes from, for a message. */
  setting: string;
  /** The body throws if it is cut short. Unless it is `framed`, by a length or chunks, that may not show. */
  take(body: AsyncIterable<Uint8Array>, about: { disposition: string | undefined; framed: boolean }): Promise<void>;
}

export type OfferedAccount = Pick<AccountEntry, 'user' | 'password' | 'realm' | 'scheme'>;

export interface FetchRequest {
  url: string;
  settings: Settings['fetch'];
  /** The operator named this URL, or a private page led to it. */
  mayBePrivate: boolean;
  /** For `file:` URLs: the files and folders that the operator named. Nothing outside them is read. */
  roots?: readonly string[] | undefined;
  validators?: Validators | undefined;
  /** The Accept header, where something else than a page is wanted. */
  accept?: string | undefined;
  /** Further headers, such as an API key. They go to this origin alone, wherever a redirect leads. */
  credentials?: { origin: string; headers: Record<string, string> } | undefined;
  /** Those of `fetch.accounts` that this URL's server may be given. The fetcher fills it in. */
  accounts?: readonly OfferedAccount[] | undefined;
  /** Makes it a POST of this text. */
  post?: { contentType: string; body: string } | undefined;
  /** Whether a body of this Content-Type is worth reading. If not, the response has an empty, truncated body. */
  wants?: ((contentType: string | undefined) => boolean) | undefined;
  /** With one, the response's own body is empty. */
  sink?: Sink | undefined;
  signal?: AbortSignal | undefined;
  /** Waits out the host's pace, where a challenge or a sign-in makes a further request necessary. */
  pause?: (() => Promise<void>) | undefined;
  /** Without one, the page is not rendered. */
  relay?: Relay | undefined;
  /** The origin of the rendered page whose script asks for this. */
  partOf?: string | undefined;
}

export type Send = (request: FetchRequest) => Promise<FetchResult>;

/** Makes one request of a page's scripts, under the settings, robots.txt and pace of its own host. */
export type Relay = (part: Omit<FetchRequest, 'settings'>) => Promise<FetchResult>;

/** One answer, in HTTP's terms whatever the protocol. Redirects are not followed. */
export interface FetchResponse {
  ok: true;
  status: number;
  contentType: string | undefined;
  /** Decompressed, and empty unless the status is 2xx. It owns its whole buffer, so it can move to a worker. */
  body: Uint8Array;
  /** The body was cut at `fetch.maxBytes`. */
  truncated: boolean;
  validators: Validators;
  /** The absolute target of a redirect, not yet normalised. */
  location: string | undefined;
  retryAfterMs: number | undefined;
  /** For how much longer `Cache-Control` or `Expires` lets it be kept. */
  freshForMs?: number | undefined;
  /** Each `X-Robots-Tag` header. */
  robotsTags: string[];
  /** Each `Link` header. */
  linkHeaders: string[];
  contentLanguage: string | undefined;
  /** The name that `Content-Disposition` offers. */
  fileName?: string | undefined;
  /** Each `Set-Cookie` header, and each `WWW-Authenticate`. */
  cookies?: string[] | undefined;
  challenges?: string[] | undefined;
  /** It came from a private or loopback address, or from a file. */
  private: boolean;
}

export type FailureReason =
  | 'dns'
  | 'connect'
  | 'tls'
  | 'timeout'
  | 'connection-lost'
  | 'bad-response'
  | 'private-address'
  | 'proxy'
  | 'credentials'
  /** It is the sign-in page, or would sign out. */
  | 'session'
  | 'render'
  | 'unreadable'
  | 'too-large'
  | 'unwritable'
  | 'outage'
  | 'aborted';

export interface FetchFailure {
  ok: false;
  reason: FailureReason;
  /** One line for the user that names the cause and, where there is one, the mend. */
  message: string;
}

export type FetchResult = FetchResponse | FetchFailure;

/** A way to get bytes. `fetch` never throws. */
export interface Protocol {
  /** Without the colon. */
  schemes: readonly string[];
  fetch(request: FetchRequest): Promise<FetchResult>;
  close(): void;
}
