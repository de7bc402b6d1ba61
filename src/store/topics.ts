// Saved topics, and the feeds that they must not bring back.
import { type Db, selectIn, upsertRows } from './bulk.ts';
import type { TopicRow } from './topic-tables.ts';

export type { TopicRow };

export const TOPICS_LEASE = 'topics';

export function saveTopic(db: Db, topic: TopicRow): Promise<void> {
  return upsertRows(db, 'topics', ['key'], [topic]);
}

export async function topicNamed(db: Db, key: string): Promise<TopicRow | undefined> {
  return (await selectIn(db, 'topics', 'key', [key]))[0];
}

export function allTopics(db: Db): Promise<TopicRow[]> {
  return db.selectFrom('topics').selectAll().orderBy('key').execute();
}

export function dueTopic(db: Db, by: number): Promise<TopicRow | undefined> {
  return db.selectFrom('topics').selectAll().where('dueAt', '<=', by).orderBy('dueAt').limit(1).executeTakeFirst();
}

export async function noteSearch(
  db: Db,
  key: string,
  outcome: Pick<TopicRow, 'searchedAt' | 'dueAt' | 'message'>,
): Promise<void> {
  await db.updateTable('topics').set(outcome).where('key', '=', key).execute();
}

export function deleteTopic(db: Db, key: string): Promise<TopicRow | undefined> {
  return db.deleteFrom('topics').where('key', '=', key).returningAll().executeTakeFirst();
}

export async function noteRemoval(db: Db, url: string): Promise<void> {
  const insert = db.insertInto('removedFeeds').values({ url });
  await insert.onConflict((conflict) => conflict.doNothing()).execute();
}

export async function wasRemoved(db: Db, urls: readonly string[]): Promise<boolean> {
  return (await selectIn(db, 'removedFeeds', 'url', urls)).length > 0;
}
