import * as access from '../access.ts';
import { accounts } from '../accounts.ts';
import { DAY, type Declared, file, GENERAL, type Seconds, SITE, setting, timeout } from '../declaration.ts';
import * as kind from '../kinds.ts';

export interface FetchSettings {
  /** Unset: one second, and none for loopback and files. */
  delay: Seconds | undefined;
  timeout: Seconds;
  maxBytes: number;
  maxDocumentBytes: number;
  maxFtpBytes: number | undefined;
  idleTimeout: Seconds | undefined;
  minCrawlDelay: Seconds | undefined;
  userAgent: string;
  robotsNames: string[];
  maxRedirects: number;
  maxCrawlDelay: Seconds;
  agent: string;
  contact: string;
  acceptLanguage: string;
  concurrency: number;
  perHost: number;
  robots: boolean;
  linkLocal: boolean;
  proxy: string | undefined;
  user: string | undefined;
  password: string | undefined;
  accounts: string[];
  token: string | undefined;
  headers: string[];
  cookies: string | undefined;
  keepCookies: boolean;
  loginUrl: string | undefined;
  loginForm: string | undefined;
  loginFields: string[];
  logoutUrls: string[];
  /** An absolute path, as is `browser`. */
  ca: string | undefined;
  tls: 'legacy' | 'unverified' | undefined;
  ftpTls: 'auto' | 'always' | 'never';
  ftpCharset: string | undefined;
  render: boolean;
  renderTimeout: Seconds;
  browser: string | undefined;
  browserPages: number;
  /** Not a setting: the origin of the `[sites]` prefix. Credentials and `tls` hold there alone. */
  origin?: string;
}

/** `.invalid` is reserved, so this says in plain sight that the operator gave no address, and blames nobody else. */
export const NO_CONTACT = 'https://freshet.invalid/contact-not-set';

// biome-ignore format: a line for each setting reads as a table
export const FETCH = {
  delay: setting(kind.duration(0, DAY), undefined, 'The pause between two requests to a host. Unset: 1s, and none for loopback and files.', { example: '1s' }),
  timeout: setting(timeout, '30s', 'The time that one request may take in all.'),
  maxBytes: setting(kind.size, '10MB', 'How much of a page is read, after decompression. A longer one is indexed that far.'),
  maxDocumentBytes: setting(kind.size, '64MB', 'The largest PDF, Office or ZIP file that is read. If only fetch.maxBytes is set, that holds for them too.'),
  maxRedirects: setting(kind.wholeNumber(0, 100), 10, 'How many redirects in a row are followed.'),
  maxFtpBytes: setting(kind.size, undefined, 'In place of those two limits, for FTP.', { example: '10MB' }),
  idleTimeout: setting(timeout, undefined, 'The time that a web server may stay silent, within fetch.timeout. Unset: all of that.', { example: '10s' }),
  maxCrawlDelay: setting(kind.duration(0, DAY), '30s', 'A host whose robots.txt asks for a longer Crawl-delay is skipped.'),
  minCrawlDelay: setting(kind.duration(0, DAY), undefined, 'If set, a Crawl-delay replaces fetch.delay even when it is shorter, down to this.', { example: '0.5s' }),
  agent: setting(kind.matching('a name of letters, digits, ".", "-" and "_"', /^[a-z][\w.-]*$/i), 'Freshet', "The crawler's name, in the User-Agent header and for robots rules."),
  contact: setting(kind.matching('a URL or a mail address, in ASCII', /^(?=.*(?:@|:\/\/))[ -~]+$/), NO_CONTACT, 'A URL or mail address where site owners can reach you, sent in the User-Agent header.'),
  userAgent: setting(kind.anyText('text on one line'), '{agent}/{version} (+{contact})', "The User-Agent header. {agent} and {contact} stand for those settings, and {version} for Freshet's."),
  robotsNames: setting(kind.listOf(kind.anyText('a name'), 'a list of names', /\s*,\s*/), [], 'Names to look for in robots.txt, best first, before fetch.agent and *.'),
  acceptLanguage: setting(kind.matching('a list of languages such as "de,en;q=0.5"', /^[\w*,;=. -]+$/), 'en,*;q=0.5', 'The Accept-Language header.'),
  concurrency: setting(kind.wholeNumber(1, 10_000), 64, 'How many hosts are fetched from at once.', GENERAL),
  perHost: setting(kind.wholeNumber(1, 100), 1, 'How many requests go to one host at once.'),
  robots: setting(kind.flag, true, 'Whether robots.txt is obeyed. It can be false only under [sites], for a site that is yours or has agreed.'),
  linkLocal: setting(kind.flag, false, 'Whether link-local addresses may be fetched. Cloud machines keep their credentials at one.'),
  proxy: setting(access.proxy, undefined, 'The HTTP proxy, or "none". Unset: HTTP_PROXY, HTTPS_PROXY and NO_PROXY decide.', { example: 'http://proxy.example.com:3128' }),
  user: setting(kind.anyText('a user name'), undefined, 'The user name for Basic, Digest, FTP and the sign-in form.', { ...SITE, example: 'crawler' }),
  password: setting(access.secret, undefined, 'The password of that user.', { ...SITE, example: `\${SITE_PASSWORD}` }),
  accounts: setting(accounts, [], "Further accounts for Basic, Digest and FTP. The first that fits is used. The host * stands for each seed's own server.", GENERAL),
  token: setting(access.token, undefined, 'A bearer token, sent with every request.', { ...SITE, example: `\${SITE_TOKEN}` }),
  headers: setting(access.headers, [], 'Further headers for every request.', SITE),
  cookies: setting(access.cookies, undefined, 'Cookies to start with.', { ...SITE, example: 'consent=yes' }),
  keepCookies: setting(kind.flag, false, 'Whether the cookies that a site sets are sent back to it. They always are where it has credentials or is rendered.'),
  loginUrl: setting(kind.matching('an http or https address with no password in it', /^https?:\/\/[^\s/@]+(?:\/\S*)?$/i), undefined, 'The page with the sign-in form.', { ...SITE, example: 'https://example.com/login' }),
  loginForm: setting(kind.anyText('the id or name of a form'), undefined, 'Which form on that page. Unset: the first that asks for one password.', { ...SITE, example: 'login' }),
  loginFields: setting(access.formFields, [], 'Fields to send in place of, or beside, those of the form.', SITE),
  logoutUrls: setting(kind.patterns, ['(?i)[/=?&._-](log|sign)[-_]?(out|off)(\\.\\w+)?($|[/?&=])'], 'Addresses that would end a session. They are not fetched where there is a sign-in form or given cookies.'),
  ca: setting(file, undefined, 'A PEM file of further certificate authorities to trust.', { example: 'company-ca.pem' }),
  tls: setting(kind.oneOf('legacy', 'unverified'), undefined, 'legacy allows TLS 1.0 and weak ciphers. unverified also takes any certificate.', { ...SITE, example: 'legacy' }),
  ftpTls: setting(kind.oneOf('auto', 'always', 'never'), 'auto', 'Whether ftp: URLs use explicit TLS. auto: where the server demands it, or offers it and there is a password.'),
  ftpCharset: setting(kind.charset, undefined, 'The charset of file names on an FTP server. Unset: extract.charset, else UTF-8.', { example: 'windows-1251' }),
  render: setting(kind.flag, false, "Whether a page's scripts are run in Chromium before it is read."),
  renderTimeout: setting(timeout, '60s', "The time that rendering one page may take, with its requests at the host's pace."),
  browser: setting(file, undefined, 'The Chromium or Chrome program. Unset: the one on PATH.', { ...GENERAL, example: '/usr/bin/chromium' }),
  browserPages: setting(kind.wholeNumber(1, 100), 2, 'How many pages are rendered at once.', GENERAL),
} satisfies Declared<FetchSettings>;
