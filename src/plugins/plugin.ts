// `freshet/plugin`: the types that a plugin is written against.
import type { PluginOptions } from '../config/plugin-kinds.ts';
import type { FetchSchedule } from '../crawl/frontier/schedule-plugin.ts';
import type { IndexingFilter } from '../crawl/read/indexing-filter.ts';
import type { ParserPlugin as Parser } from '../extract/parser-plugin.ts';
import type { ProtocolPlugin as Protocol } from '../net/protocol-plugin.ts';
import type { QueryFilter } from '../search/query-filter.ts';
import type { ResponseFormat } from '../search/response-format.ts';
import type { Scoring } from '../search/scoring-plugin.ts';
import type { Summarizer } from '../search/summarizer.ts';
import type { UrlFilter } from '../url/url-filter.ts';
import type { UrlNormalizer } from '../url/url-normalizer.ts';

export type {
  FetchSchedule,
  IndexingFilter,
  Parser,
  Protocol,
  QueryFilter,
  ResponseFormat,
  Scoring,
  Summarizer,
  UrlFilter,
  UrlNormalizer,
};

/** The extension points. A plugin fills any of them. */
export interface Extensions {
  protocol?: Protocol;
  urlFilter?: UrlFilter;
  urlNormalizer?: UrlNormalizer;
  parser?: Parser;
  indexingFilter?: IndexingFilter;
  queryFilter?: QueryFilter;
  scoring?: Scoring;
  schedule?: FetchSchedule;
  summarizer?: Summarizer;
  responseFormat?: ResponseFormat;
}

/** The default export of a plugin's module. */
export interface Plugin extends Extensions {
  /** Lower-case letters, digits and hyphens. */
  id: string;
  /** Gives the parts that depend on `plugins.options`. It runs once in each process and thread that uses the plugin. */
  setup?(options: PluginOptions): Extensions | Promise<Extensions>;
}
