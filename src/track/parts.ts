import type { CrawlerParts } from '../crawl/crawler.ts';
import type { Indexer } from '../crawl/ingest/indexer.ts';

/** What the tracks are handed. */
export interface TrackParts extends CrawlerParts {
  indexer: Indexer;
}
