import * as access from './access.ts';
import { engines } from './engines.ts';
import * as kind from './kinds.ts';
import { idPatterns, ids, optionsById, type PluginSettings, parsersByType } from './plugin-kinds.ts';
import type { PluginSet } from './plugin-set.ts';
import { rewrites, rules } from './url-kinds.ts';

export type Seconds = number;

/** Every setting, parsed. Durations are seconds and sizes are bytes. */
export interface Settings {
  /** An absolute path. */
  data: string;
  timezone: string;
  fetch: {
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
  };
  scope: {
    within: 'folder' | 'host' | 'domain' | 'anywhere';
    sameHostLinks: boolean;
    linkedDocuments: boolean;
    include: string[];
    exclude: string[];
    indexInclude: string[];
    indexExclude: string[];
    dropParams: string[];
    sitemaps: boolean;
    trapRun: number;
    rules: string[];
    rewrites: string[];
    movedSeeds: boolean;
    linksPerPage: number | undefined;
    seedScore: number;
    internalWeight: number;
    externalWeight: number;
  };
  extract: {
    charset: string | undefined;
    content: string | undefined;
    drop: string | undefined;
    fallbackCharset: string | undefined;
    maxLinks: number;
    anchors: 'all' | 'external' | 'internal' | 'none';
    maxAnchor: number;
    skipCut: boolean;
    maxTitle: number;
    maxWords: number | undefined;
    maxCharacters: number | undefined;
    scriptLinks: boolean;
    formLinks: boolean;
    keepRaw: boolean;
    documentTimeout: Seconds;
    documentMemory: number;
    timeout: Seconds;
  };
  schedule: {
    mode: 'adaptive' | 'fixed';
    interval: Seconds;
    min: Seconds;
    max: Seconds;
    grow: number;
    shrink: number;
    sync: number;
    eagerHubs: boolean;
  };
  feeds: {
    fullText: boolean;
    keepGone: boolean;
    minInterval: Seconds;
    maxInterval: Seconds;
    quietInterval: Seconds;
    perSource: number;
  };
  discovery: { engines: string[]; private: boolean };
  track: {
    interval: Seconds;
    maxBytes: number;
    keep: number;
    execTimeout: Seconds;
    budget: number;
    threshold: number;
    positiveWords: string[];
    stopWords: string[];
  };
  ranking: {
    title: number;
    anchors: number;
    url: number;
    description: number;
    extraText: number;
    k1: number;
    b: number;
    links: number;
    nearness: number;
    freshness: number;
    freshnessHalfLife: Seconds;
  };
  search: {
    /** An absolute path, as is `dictionary`. */
    synonyms: string | undefined;
    dictionary: string | undefined;
    pageSize: number;
    maxPageSize: number;
    maxHits: number;
    countUpTo: number;
    snippetWords: number | undefined;
    snippetLead: number;
  };
  legacy: { format: 'xml' | 'json'; hitsPerSite: number; maxAge: Seconds; otherOrigins: boolean };
  plugins: PluginSettings;
  server: { host: string; port: number; hosts: string[]; publicUrl: string | undefined };
}

export interface Config {
  settings: Settings;
  /** The settings under the longest `[sites]` prefix that holds this normalised URL. One object for each prefix. */
  forUrl(url: string): Settings;
  /** The settings of each `[sites]` prefix. */
  sites: ReadonlyMap<string, Settings>;
  /** Set once they are loaded, if the settings under [plugins] ask for anything. */
  plugins?: PluginSet | undefined;
}

export interface Declaration<Value = unknown, Input = unknown> {
  kind: kind.Kind<Value, Input>;
  /** As a user would write it. */
  default: Input | undefined;
  help: string;
  /** What `config init` shows for a setting that has no default. */
  example?: Input;
  /** Whether `[sites]` may override it. */
  perSite?: false;
  /** It can be set under `[sites]` alone. */
  siteOnly?: true;
}

function setting<Value, Input>(
  of: kind.Kind<Value, Input>,
  byDefault: NoInfer<Input> | undefined,
  help: string,
  more: Pick<Declaration<Value, NoInfer<Input>>, 'example' | 'perSite' | 'siteOnly'> = {},
): Declaration<Value, Input> {
  return { kind: of, default: byDefault, help, ...more };
}

const DAY = 86_400;
const GENERAL = { perSite: false } as const;
const SITE = { siteOnly: true } as const;
const timeout = kind.duration(0.01, DAY);
const interval = kind.duration(0.1, 3650 * DAY);
const weight = kind.decimal(0, 100);
const file = kind.anyText('the path of a file');
const selector = kind.anyText('a CSS selector');

/** `.invalid` is reserved, so this says in plain sight that the operator gave no address, and blames nobody else. */
export const NO_CONTACT = 'https://freshet.invalid/contact-not-set';

type DeclaredGroup<Group> = { [Key in keyof Group]: Declaration<NonNullable<Group[Key]>> };
type Declared<Top> = { [Key in keyof Top]: Top[Key] extends string ? Declaration<string> : DeclaredGroup<Top[Key]> };

// biome-ignore format: a line for each setting reads as a table
const declared = {
  data: setting(kind.anyText('the path of a folder'), 'freshet-data', 'The folder where everything is kept.', GENERAL),
  timezone: setting(kind.timeZone, 'UTC', 'The zone of dates that name none.'),
  fetch: {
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
  },
  scope: {
    within: setting(kind.oneOf('folder', 'host', 'domain', 'anywhere'), 'folder', 'How far from its seed a crawl may go.'),
    sameHostLinks: setting(kind.flag, true, "Whether links to the linking page's own host are followed."),
    linkedDocuments: setting(kind.flag, true, "Whether links to document files on the seed's host are followed outside its folder too."),
    include: setting(kind.patterns, [], 'If any are given, only links that match one are followed.'),
    exclude: setting(kind.patterns, [], 'Links that match one are not followed.'),
    indexInclude: setting(kind.patterns, [], 'If any are given, only pages that match one are indexed. The others are still read for their links.'),
    indexExclude: setting(kind.patterns, [], 'Pages that match one are read for their links, and not indexed.'),
    dropParams: setting(kind.listOf(kind.matching('a name', /^[^\s&=*]+\*?$|^\*$/), 'a list of names, each of which may end in *', /[\s,]+/), [], 'Query parameters to drop from URLs, beside the usual session and tracking ones.'),
    sitemaps: setting(kind.flag, true, 'Whether sitemaps are read.'),
    rules: setting(rules, [], 'Rules for seeds and links. The first that matches decides, and a URL that none matches is refused. "[NAME]" starts a further list that must accept too.'),
    rewrites: setting(rewrites, [], 'Each in turn replaces all its matches in the URL of a seed or a link, before any rule is applied.'),
    movedSeeds: setting(kind.flag, true, 'Whether a seed that redirects out of its scope is followed, and takes the scope along.'),
    linksPerPage: setting(kind.wholeNumber(0), undefined, "How many of a page's links are followed, of those that pass the rules. Unset: all.", { example: 100 }),
    seedScore: setting(kind.decimal(0, 1e6), 1, 'The link score that a new seed starts with. The highest scores are fetched first.'),
    internalWeight: setting(weight, 1, "The weight of a link within a host, when a page's link score is shared out."),
    externalWeight: setting(weight, 1, 'The same for a link to another host.'),
    trapRun: setting(kind.wholeNumber(0), 50, 'After this many pages in a row with no new text, a branch is left as a trap. 0 turns that off.'),
  },
  extract: {
    charset: setting(kind.charset, undefined, 'The charset to read pages in, for a site that names the wrong one.', { example: 'windows-1251' }),
    fallbackCharset: setting(kind.charset, undefined, 'The charset of a page that names none, is not UTF-8 and leaves detection in doubt. Unset: the best guess.', { example: 'windows-1251' }),
    content: setting(selector, undefined, 'Where the main text is. Unset: it is found by its looks.', { example: 'main, #content' }),
    drop: setting(selector, undefined, 'The parts of a page to leave out.', { example: '.comments, .cookie-banner' }),
    maxLinks: setting(kind.wholeNumber(0), 10_000, 'How many links are taken from one page.'),
    timeout: setting(timeout, '30s', 'The time that reading one page may take.'),
    anchors: setting(kind.oneOf('all', 'external', 'internal', 'none'), 'all', "Which links' texts count for their targets: external ones lead to another host."),
    maxAnchor: setting(kind.wholeNumber(1, 200), 100, "How many characters of a link's text count."),
    skipCut: setting(kind.flag, false, 'Whether a page over the size limit is skipped, and not indexed that far.'),
    maxTitle: setting(kind.wholeNumber(1, 10_000), 300, "How many characters of a page's title are kept."),
    maxWords: setting(kind.wholeNumber(1), undefined, "How many of a page's first words are kept and indexed. Unset: all.", { example: 10_000 }),
    maxCharacters: setting(kind.wholeNumber(1), undefined, 'The same in characters.', { example: 100_000 }),
    scriptLinks: setting(kind.flag, false, 'Whether strings that look like addresses in inline and linked scripts are taken as links.'),
    formLinks: setting(kind.flag, false, 'Whether the actions of GET forms are taken as links.'),
    keepRaw: setting(kind.flag, false, "Whether a page's bytes are stored, for a cached copy. Never for one that says noarchive."),
    documentTimeout: setting(timeout, '60s', 'The time that reading one PDF, Office or ZIP file may take.'),
    documentMemory: setting(kind.size, '1GB', 'The memory that a process which reads such a file may use.'),
  },
  schedule: {
    mode: setting(kind.oneOf('adaptive', 'fixed'), 'adaptive', 'Whether pages that change are visited sooner, or all at one interval.'),
    interval: setting(interval, '1d', "The time to a page's second visit, and to every visit in fixed mode."),
    min: setting(interval, '1h', 'The shortest adaptive interval.'),
    max: setting(interval, '14d', 'The longest adaptive interval.'),
    grow: setting(kind.decimal(0, 10), 0.4, 'The share by which the interval grows when a page has not changed.'),
    shrink: setting(kind.decimal(0, 1), 0.2, 'The share by which the interval shrinks when a page has changed.'),
    eagerHubs: setting(kind.flag, true, 'Whether seeds, sitemaps and folders start at the shortest adaptive interval, and stay below schedule.interval.'),
    sync: setting(kind.decimal(0, 1), 0.3, "Brings a visit forward by this share of the time since the page's last change. 0 turns that off."),
  },
  feeds: {
    fullText: setting(kind.flag, true, "Whether the page of each item is fetched for its full text."),
    keepGone: setting(kind.flag, false, 'Whether an item stays when its page, once read, answers 404 or 410.'),
    minInterval: setting(interval, '2m', 'The shortest time between two polls of a busy feed.'),
    maxInterval: setting(interval, '30m', 'The longest time between two polls of a live feed without push, unless it asks for more.'),
    quietInterval: setting(interval, '6h', 'The longest time between two polls of a feed that pushes, fails or has been silent for a month.'),
    perSource: setting(kind.wholeNumber(0), 20, "How many of the feeds that a source's pages advertise are subscribed to. 0 turns that off."),
  },
  discovery: {
    engines: setting(engines, [], 'The search engines that are asked for the feeds of a topic: SearXNG addresses, or URL templates with {searchTerms}.', GENERAL),
    private: setting(kind.flag, false, "Whether a search engine's results may lead to private addresses.", GENERAL),
  },
  track: {
    interval: setting(interval, '1d', 'The time between two looks at a tracked file, inside serve.'),
    maxBytes: setting(kind.fileSize, '20GB', 'The largest tracked file that is downloaded.'),
    keep: setting(kind.wholeNumber(0), 0, 'How many editions of each tracked file are kept. 0 keeps them all.'),
    execTimeout: setting(timeout, '1h', 'The time that the command of --exec may take for one edition.'),
    budget: setting(kind.wholeNumber(1, 10_000), 100, "How many requests the spider may make in one search for a tracked file's page."),
    threshold: setting(kind.decimal(0, 1), 0.6, 'The likeness that a link needs to be locked on to without asking.'),
    positiveWords: setting(kind.listOf(kind.anyText('a word or phrase'), 'a list of words or phrases'), [], 'Further words that draw the spider to a link.'),
    stopWords: setting(kind.listOf(kind.anyText('a word or phrase'), 'a list of words or phrases'), [], "Further words that rule a link out, unless the tracked file's own link has them."),
  },
  ranking: {
    title: setting(weight, 3, 'What a word in the title counts for, against 1 in the main text.', GENERAL),
    anchors: setting(weight, 1, 'The same for the texts of links to the page.', GENERAL),
    url: setting(weight, 1, 'The same for the URL.', GENERAL),
    description: setting(weight, 0.5, "The same for the page's description.", GENERAL),
    extraText: setting(weight, 0.25, 'The same for body text outside the main text.', GENERAL),
    k1: setting(kind.decimal(0.1, 10), 1.2, "BM25's k1: how long repeats of a word go on adding to the score.", GENERAL),
    b: setting(kind.decimal(0, 1), 0.75, "BM25's b: how much a long page is marked down.", GENERAL),
    links: setting(kind.decimal(0, 10), 0.15, 'The share that the best link score adds.', GENERAL),
    nearness: setting(kind.decimal(0, 10), 0.7, "The weight of the query's words standing close together.", GENERAL),
    freshness: setting(kind.decimal(0, 10), 0.1, 'The share that a page dated today gains.', GENERAL),
    freshnessHalfLife: setting(kind.duration(3600, 3650 * DAY), '30d', 'The age at which a page has half of that gain.', GENERAL),
  },
  search: {
    synonyms: setting(file, undefined, "A file of synonyms in Solr's format.", { ...GENERAL, example: 'synonyms.txt' }),
    dictionary: setting(file, undefined, "A file of your own Chinese and Japanese words, in jieba's format.", { ...GENERAL, example: 'words.txt' }),
    pageSize: setting(kind.wholeNumber(1, 10_000), 10, 'How many hits a search gives unless it asks for another number.', GENERAL),
    maxPageSize: setting(kind.wholeNumber(1, 10_000), 1000, 'The most hits that one search gives.', GENERAL),
    maxHits: setting(kind.wholeNumber(1, 100_000), 10_000, 'How far down the hits paging can go.', GENERAL),
    snippetWords: setting(kind.wholeNumber(1, 500), undefined, 'The most words in a snippet. Unset: what fits in 240 columns.', { ...GENERAL, example: 20 }),
    snippetLead: setting(kind.wholeNumber(0, 500), 5, 'With search.snippetWords, the most words before the first match.', GENERAL),
    countUpTo: setting(kind.wholeNumber(0), 10_000, 'Past this many matches, totals and facets may be estimates.', GENERAL),
  },
  plugins: {
    load: setting(kind.listOf(file, 'a list of paths and names of npm packages'), [], 'The plugins to load: files, folders that are one plugin each, and npm packages.', GENERAL),
    folders: setting(kind.listOf(file, 'a list of paths of folders'), [], 'Folders in which each module and each subfolder is a plugin.', GENERAL),
    base: setting(kind.anyText('the path of a folder'), '.', "Where plugins' relative paths start and packages are looked for. A config file that names plugins makes it its own folder.", GENERAL),
    options: setting(optionsById, {}, 'The options of each plugin, under its id.', GENERAL),
    include: setting(idPatterns, [], 'If any are given, only the plugins and built-in parts whose whole id matches one are used.', GENERAL),
    exclude: setting(idPatterns, [], 'Plugins and built-in parts whose whole id matches one are not used, even if included.', GENERAL),
    parsers: setting(parsersByType, {}, 'For a media type, the parsers to try, in order. Other types go to the parsers that claim them.', GENERAL),
    indexingOrder: setting(ids, [], 'If any are given, only these indexing filters run, in this order. Otherwise all do, as they were loaded.', GENERAL),
  },
  legacy: {
    format: setting(kind.oneOf('xml', 'json'), 'xml', "What /search, Nutch's route, answers in unless it is asked for another format.", GENERAL),
    hitsPerSite: setting(kind.wholeNumber(0), 1, 'How many hits from one site it gives unless it is asked for another number. 0 is all.', GENERAL),
    maxAge: setting(kind.duration(0, 365 * DAY), '1d', 'How long its answers may be cached.', GENERAL),
    otherOrigins: setting(kind.flag, false, "Whether pages of other sites may load its JSONP. Any site that a visitor opens can then read what it finds.", GENERAL),
  },
  server: {
    host: setting(kind.hostName, '127.0.0.1', 'The address to listen on. 0.0.0.0 lets other machines in.', GENERAL),
    port: setting(kind.wholeNumber(0, 65_535), 8420, 'The port to listen on. 0 picks a free one.', GENERAL),
    hosts: setting(kind.listOf(kind.hostName, 'a list of host names, with no scheme or port', /[\s,]+/), [], 'Further names that the server answers to, beside localhost and IP addresses.', GENERAL),
    publicUrl: setting(kind.matching('an http or https address', /^https?:\/\/[^\s?#]+$/i), undefined, 'Where hubs and publishers reach this server. Unset: the address that it listens on.', { ...GENERAL, example: 'https://search.example.com' }),
  },
} satisfies Declared<Settings>;

type Inputs<Group> = {
  [Key in keyof Group]?: (Group[Key] extends { default: infer Input } ? Input : Inputs<Group[Key]>) | undefined;
};

type GeneralInput = Inputs<typeof declared>;

/** Settings as a program gives them: the shape and the spellings of `freshet.toml`. */
export interface SettingsInput extends GeneralInput {
  sites?:
    | Record<string, Omit<GeneralInput, 'data' | 'discovery' | 'legacy' | 'plugins' | 'ranking' | 'search' | 'server'>>
    | undefined;
}

/** Every setting by its dotted key, in the order of the manual. */
export const DECLARATIONS: ReadonlyMap<string, Declaration> = new Map(
  Object.entries(declared).flatMap(([name, entry]): [string, Declaration][] =>
    'help' in entry ? [[name, entry]] : Object.entries(entry).map(([key, inner]) => [`${name}.${key}`, inner]),
  ),
);

/** The settings that name a file or a folder. In a config file they are relative to it. */
export const PATH_KEYS: ReadonlySet<string> = new Set([
  'data',
  'fetch.ca',
  'fetch.browser',
  'plugins.base',
  'search.synonyms',
  'search.dictionary',
]);

/** `fetch.maxBytes` is `FRESHET_FETCH_MAX_BYTES`. */
export const variableOf = (key: string): string =>
  `FRESHET_${key.replace(/[A-Z]/g, '_$&').replace('.', '_').toUpperCase()}`;
