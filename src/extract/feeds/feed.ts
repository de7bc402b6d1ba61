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
  updated?: string;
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

/** A search box that a channel offers. */
export interface TextInput {
  link: string;
  title?: string;
  description?: string;
  name?: string;
}

export interface Feed {
  /** `rss0.90` to `rss0.94`, `rss1.0`, `rss2.0`, `atom0.3`, `atom1.0`, `json`, or `page` for a list page. */
  format: string;
  title?: string;
  link?: string;
  /** HTML. */
  description?: string;
  language?: string;
  author?: string;
  copyright?: string;
  /** As it is written, with the e-mail address; so is `webMaster`. */
  managingEditor?: string;
  webMaster?: string;
  published?: string;
  updated?: string;
  categories?: string[];
  generator?: string;
  docs?: string;
  /** The address of its logo. */
  image?: string;
  /** A PICS label. */
  rating?: string;
  textInput?: TextInput;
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
