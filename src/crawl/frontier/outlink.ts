import type { UrlRow } from '../../store/tables.ts';

/** One way from a page to another URL. */
export interface Outlink {
  /** Normalised. */
  url: string;
  /**
   * Unset for an ordinary link. A `detour` is a passing redirect of a page that is still kept, and an `entry` is
   * listed by a sitemap or a folder. A `feed` is subscribed to, and not queued.
   */
  kind?: 'redirect' | 'detour' | 'canonical' | 'sitemap' | 'entry' | 'feed';
  /** The distinct anchor texts that say something. */
  texts?: string[];
  lastmod?: number;
  /** It was followed, and so was given a share of the score and its anchor texts. */
  given?: true;
  /** The part of that share which it was given, if not all. */
  weight?: number | undefined;
}

/** A URL with its links. */
export interface Linker {
  url: UrlRow;
  links: readonly Outlink[];
  /** It came from a private address, and so may lead to others. */
  private: boolean;
  /** The run that it passes on, if it has no new text. */
  run: string | null;
  /** It redirects somewhere else than it did. */
  moved?: boolean;
}
