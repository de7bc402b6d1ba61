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
    maxRedirects: number;
    maxCrawlDelay: Seconds;
    agent: string;
    contact: string;
    acceptLanguage: string;
    concurrency: number;
    perHost: number;
    robots: boolean;
    linkLocal: boolean;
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
  };
  extract: {
    charset: string | undefined;
    content: string | undefined;
    drop: string | undefined;
    maxLinks: number;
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
  };
  server: { host: string; port: number; hosts: string[] };
}

export interface Config {
  settings: Settings;
  /** The settings under the longest `[sites]` prefix that holds this normalised URL. One object for each prefix. */
  forUrl(url: string): Settings;
  /** The settings of each `[sites]` prefix. */
  sites: ReadonlyMap<string, Settings>;
}
