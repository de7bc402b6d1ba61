import type { Settings } from '../../config/settings.ts';
import type { Sitemap } from '../../extract/extraction.ts';
import type { PlacedLink } from '../../extract/html/link-context.ts';

/**
 * The judgement of file tracking, which does no I/O of its own.
 *
 * - `profile.ts` makes and updates a `Profile`: `profileOf`, `afterLock`, `afterConfirm`, `afterReject`.
 * - `choose.ts` ranks the links of one page: `choose(profile, page, settings, now, broken?)`.
 * - `../spider/hunt.ts` looks for the page: `hunt(profile, options)`.
 *
 * Times are milliseconds since 1970. URLs are compared as strings, so spell them all one way.
 */
export type TrackSettings = Pick<Settings['track'], 'threshold' | 'positiveWords' | 'stopWords'>;

export interface LinkPage {
  /** After redirects. */
  url: string;
  title: string;
  links: readonly PlacedLink[];
}

export interface KnownLink extends PlacedLink {
  /** `given` is the link that the track was added with. */
  how: 'given' | 'locked' | 'confirmed';
}

/** All that is known of a series of editions. Plain JSON, bounded in size. */
export interface Profile {
  /** Links to its editions, the given one first and the latest last. */
  known: KnownLink[];
  /** The look-alikes that stood beside the latest, and are of other series. */
  siblings: PlacedLink[];
  rejected: PlacedLink[];
}

export interface Candidate {
  url: string;
  text: string;
  /** The likeness, from 0 to 1. */
  score: number;
  reasons: string[];
}

export interface Choice {
  state: 'locked' | 'unsure' | 'lost';
  /** Set only when locked. It is not yet known to lead to a file: if it does not, choose again with it in `broken`. */
  link: PlacedLink | null;
  /** From 0 to 1. */
  confidence: number;
  /** Of the locked link, as precise as the link says: `2026`, `2026-11` or `2026-11-01`. */
  editionDate: string | null;
  /** A few, the best first. */
  candidates: Candidate[];
}

/** What an address turned out to be. Errors, refusals by robots.txt and anything unreadable are `undefined`. */
export type Reading = ({ kind: 'page' } & LinkPage) | ({ kind: 'sitemap' } & Sitemap) | { kind: 'file' } | undefined;

export interface HuntOptions {
  /** Where to start: the user's `--from`, or the page that last carried the link. */
  from?: string | undefined;
  /** Pages of the site that are already crawled. They guide the search at no cost, and are read anew before a lock. */
  knownPages: readonly LinkPage[];
  /** The sitemaps that robots.txt names. Without any, `/sitemap.xml` is tried. */
  sitemaps?: readonly string[] | undefined;
  /** Links that proved not to be files, as for `choose`. */
  broken?: ReadonlySet<string> | undefined;
  /** One polite request that obeys robots.txt and follows redirects. It need not read a file's body. */
  read(url: string): Promise<Reading>;
  /** How many more requests may be made. */
  budgetLeft(): number;
  settings: TrackSettings;
  now: number;
}

export interface Hunt {
  /** The page that `choice` was made on; null when it is `lost`. */
  page: LinkPage | null;
  choice: Choice;
  /**
   * Set when `page` is about one edition or one year, so that the next will never appear on it: the page that lists
   * such pages. Scout by hunting again `from` here, which as a rule costs two requests.
   */
  list?: string;
}
