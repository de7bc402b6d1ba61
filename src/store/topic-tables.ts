export interface TopicRow {
  /** Its words, whatever their case. */
  key: string;
  words: string;
  /** For the feeds that it adds: `string[]` as JSON. */
  tags: string;
  searchedAt: number;
  dueAt: number;
  /** Why its last search failed. */
  message: string | null;
}

export interface TopicTables {
  topics: TopicRow;
  /** Feeds that were once removed by hand. No topic subscribes to them. */
  removedFeeds: { url: string };
}
