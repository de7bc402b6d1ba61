import type { Db } from '../bulk.ts';
import { createTable } from './builders.ts';

export async function createTopicTables(db: Db): Promise<void> {
  await createTable(db, 'topics', ['key'], {
    key: 'text',
    words: 'text',
    tags: 'text',
    searchedAt: 'bigint',
    dueAt: 'bigint',
    message: 'text?',
  });
  await createTable(db, 'removedFeeds', ['url'], { url: 'text' });
}
