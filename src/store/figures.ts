// Counts for reports.
import { sql } from 'kysely';
import type { Db } from './bulk.ts';
import { dueAfter, FAILED } from './queue.ts';
import type { HostRow } from './tables.ts';

const COUNT = sql<number>`count(*)`.as('count');
const countOf = async (query: { executeTakeFirstOrThrow(): Promise<{ count: number }> }): Promise<number> =>
  (await query.executeTakeFirstOrThrow()).count;
const countIf = (condition: string) => sql<number>`count(case when ${sql.raw(condition)} then 1 end)`;

export function countShown(db: Db): Promise<number> {
  return countOf(db.selectFrom('documents').select(COUNT).where('copyOf', 'is', null));
}

export function countSources(db: Db): Promise<number> {
  return countOf(db.selectFrom('sources').select(COUNT));
}

export function countQueued(db: Db): Promise<number> {
  return countOf(db.selectFrom('urls').select(COUNT).where('readyAt', 'is not', null));
}

/** What the next `crawl` would add to the queue: all that is due, and all that failed. */
export async function countDue(db: Db, now: number): Promise<number> {
  const visits = db.selectFrom('visits').select(COUNT);
  const failedAhead = visits.where(FAILED).where(dueAfter(now));
  return (await countOf(visits.where('dueAt', '<=', now))) + (await countOf(failedAhead));
}

export async function nextDue(db: Db): Promise<number | null> {
  const query = db.selectFrom('visits').select('dueAt').where('dueAt', 'is not', null).orderBy('dueAt').limit(1);
  return (await query.executeTakeFirst())?.dueAt ?? null;
}

export function failuresByReason(db: Db): Promise<{ reason: string; count: number; url: string; message: string }[]> {
  const groups = db
    .selectFrom('visits')
    .select(['reason', COUNT, sql<number>`min("urlId")`.as('example')])
    .where(FAILED)
    .groupBy('reason');
  return db
    .selectFrom(groups.as('groups'))
    .innerJoin('urls', 'urls.id', 'groups.example')
    .innerJoin('visits', 'visits.urlId', 'groups.example')
    .select(['groups.reason', 'groups.count', 'urls.url', 'visits.message'])
    .orderBy('groups.count', 'desc')
    .execute();
}

export function pausedHosts(db: Db, now: number): Promise<HostRow[]> {
  return db.selectFrom('hosts').selectAll().where('pausedUntil', '>', now).orderBy('name').limit(100).execute();
}

export function sourceFigures(db: Db, sourceId: number): Promise<{ pages: number; queued: number; failing: number }> {
  return db
    .selectFrom('reach')
    .innerJoin('urls', 'urls.id', 'reach.urlId')
    .leftJoin('documents', 'documents.id', 'reach.urlId')
    .leftJoin('visits', 'visits.urlId', 'reach.urlId')
    .select([
      countIf('documents.id is not null and "copyOf" is null').as('pages'),
      countIf('"readyAt" is not null').as('queued'),
      countIf(`outcome = 'failed'`).as('failing'),
    ])
    .where('sourceId', '=', sourceId)
    .executeTakeFirstOrThrow();
}
