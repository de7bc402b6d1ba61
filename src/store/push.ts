// The queries of push subscriptions, hinted pages and IndexNow submissions.
import { sql } from 'kysely';
import type { Db } from './bulk.ts';
import type { FeedRow, PageHintRow, SubmissionRow, SubscriptionRow } from './feed-tables.ts';
import type { SourceRow } from './tables.ts';

export function feedsToReview(db: Db, by: number, limit: number): Promise<Pick<FeedRow, 'id'>[]> {
  return db.selectFrom('feeds').select('id').where('subscribeAt', '<=', by).limit(limit).execute();
}

/** The ids of feeds that are gone and still have a subscription. */
export async function goneFeeds(db: Db, limit: number): Promise<number[]> {
  const rows = await db
    .selectFrom('subscriptions')
    .select('feedId')
    .where('feedId', 'not in', db.selectFrom('feeds').select('id'))
    .where('state', '!=', 'leaving')
    .limit(limit)
    .execute();
  return rows.map(({ feedId }) => feedId);
}

/** Those longest due, at other hosts than these. */
export function dueSubscriptions(
  db: Db,
  which: { by: number; butHosts: readonly string[]; limit: number },
): Promise<SubscriptionRow[]> {
  return db
    .selectFrom('subscriptions')
    .selectAll()
    .where('dueAt', '<=', which.by)
    .$if(which.butHosts.length > 0, (query) => query.where('host', 'not in', which.butHosts))
    .orderBy('dueAt')
    .limit(which.limit)
    .execute();
}

export async function anyHubMayPush(db: Db, now: number): Promise<boolean> {
  const inForce = db.selectFrom('subscriptions').select('id').where('expiresAt', '>', now);
  return (await inForce.where('protocol', '=', 'websub').limit(1).executeTakeFirst()) !== undefined;
}

const AFRESH = { state: 'pending', tries: 0, message: null } as const;

/** Has the subscriptions that call back elsewhere asked for again. */
export async function rebaseSubscriptions(db: Db, base: string, now: number): Promise<void> {
  const moved = db.selectFrom('subscriptions').select('feedId').where('base', '!=', base);
  await db.updateTable('feeds').set({ subscribeAt: now }).where('id', 'in', moved).execute();
  const update = db.updateTable('subscriptions').set({ ...AFRESH, dueAt: now, expiresAt: 0 });
  await update.where('base', '!=', base).where('state', '!=', 'leaving').execute();
}

/** Gives another try to those that were neither verified nor denied. */
export async function forgiveSubscriptions(db: Db, now: number): Promise<void> {
  const update = db.updateTable('subscriptions').set({ ...AFRESH, dueAt: now });
  await update.where('state', 'in', ['pending', 'failed', 'unreachable']).execute();
}

export function duePageHints(db: Db, by: number, limit: number): Promise<PageHintRow[]> {
  return db.selectFrom('pageHints').selectAll().where('dueAt', '<=', by).orderBy('dueAt').limit(limit).execute();
}

export function dueSubmissions(db: Db, by: number): Promise<SubmissionRow[]> {
  return db.selectFrom('submissions').selectAll().where('dueAt', '<=', by).execute();
}

export async function countSubmissions(db: Db, site: string): Promise<number> {
  const query = db.selectFrom('submissions').select(sql<number>`count(*)`.as('count')).where('site', '=', site);
  return (await query.executeTakeFirstOrThrow()).count;
}

/** At least the sources that have this host or its domain in their seed or root. */
export function sourcesNear(db: Db, host: string): Promise<SourceRow[]> {
  const pattern = `%${host.split('.').slice(-2).join('.')}%`;
  return db
    .selectFrom('sources')
    .selectAll()
    .where((eb) => eb.or([eb('root', 'like', pattern), eb('url', 'like', pattern)]))
    .execute();
}
