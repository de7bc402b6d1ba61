// One model for every format of feed. Dates are ISO 8601 in UTC, links are absolute, and titles and names plain text.

export interface Enclosure {
  url: string;
  type?: string;
  length?: number;
}

export interface FeedItem {
  /** The feed's id for it, else its link, else a hash of what it says. */
  id: string;
  title?: string;
  link?: string;
  /** When it was published, else when it was updated. */
  date?: string;
  author?: string;
  /** HTML, as is `content`. */
  summary?: string;
  content?: string;
  categories?: string[];
  enclosures?: Enclosure[];
  comments?: string;
  language?: string;
}

/** An rssCloud server. */
export interface Cloud {
  domain: string;
  port: number;
  path: string;
  registerProcedure: string;
  protocol: string;
}

export interface Feed {
  /** `rss0.90` to `rss0.94`, `rss1.0`, `rss2.0`, `atom0.3`, `atom1.0` or `json`. */
  format: string;
  title?: string;
  link?: string;
  description?: string;
  language?: string;
  /** In minutes. */
  ttl?: number;
  /** From 0 to 23, in UTC. */
  skipHours?: number[];
  /** From 0 for Sunday to 6. */
  skipDays?: number[];
  /** From the Syndication module: it is updated every so many seconds, counted from `base`. */
  updates?: { every: number; base?: string };
  /** Its WebSub hubs and its own address. Those in `Link` headers come in place of those in the document. */
  hubs?: string[];
  self?: string;
  cloud?: Cloud;
  items: FeedItem[];
}
