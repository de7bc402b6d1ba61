export interface SearchOptions {
  limit?: number | undefined;
  offset?: number | undefined;
  sort?: 'relevance' | 'date' | undefined;
  match?: 'any' | 'all' | undefined;
}

export interface Hit {
  url: string;
  title: string;
  site: string;
  type: string;
  lang?: string;
  date?: string;
  score: number;
  tags: string[];
  firstSeen: string;
  changedAt: string;
  /** The heading above the snippet. */
  section?: { title: string; anchor: string };
  /** Plain text, never HTML. */
  snippet: string;
  /** UTF-16 offsets into the snippet. */
  highlights: [number, number][];
}

export interface SearchResult {
  query: string;
  total: number;
  totalExact: boolean;
  tookMs: number;
  hits: Hit[];
}
