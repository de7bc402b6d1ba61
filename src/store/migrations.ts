import { type ColumnDataType, type Kysely, type SqlBool, sql } from 'kysely';
import { FreshetError } from '../config/errors.ts';
import type { Tables } from './tables.ts';

type Db = Kysely<Tables>;
/** A column's type; a final `?` lets it be null, and `serial` is a key that is never used twice. */
type Column = ColumnDataType | `${'text' | 'bigint' | 'integer'}?`;

async function createTable(db: Db, name: string, key: string[], columns: Record<string, Column>): Promise<void> {
  let table = db.schema.createTable(name);
  for (const [column, type] of Object.entries(columns)) {
    if (type === 'serial') table = table.addColumn(column, 'integer', (c) => c.primaryKey().autoIncrement());
    else if (type.endsWith('?')) table = table.addColumn(column, type.slice(0, -1) as ColumnDataType);
    else table = table.addColumn(column, type as ColumnDataType, (c) => c.notNull());
  }
  if (key.length > 0) table = table.addPrimaryKeyConstraint(`${name}_key`, key as never[]);
  await table.execute();
}

async function createIndex(
  db: Db,
  table: string,
  columns: string[],
  options: { unique?: true; where?: string } = {},
): Promise<void> {
  const name = [table, ...columns].join('_').replaceAll(' ', '_');
  let index = db.schema.createIndex(name).on(table).columns(columns);
  if (options.unique) index = index.unique();
  if (options.where) index = index.where(sql.raw<SqlBool>(options.where));
  await index.execute();
}

async function createCrawlTables(db: Db): Promise<void> {
  await createTable(db, 'sources', [], {
    id: 'serial',
    url: 'text',
    root: 'text',
    options: 'text',
    rules: 'text',
    counted: 'integer',
    addedAt: 'bigint',
  });
  await createIndex(db, 'sources', ['url'], { unique: true });

  await createTable(db, 'hosts', [], {
    id: 'serial',
    name: 'text',
    readyAt: 'bigint?',
    nextAt: 'bigint',
    delayMs: 'integer',
    pausedUntil: 'bigint',
    pauseAsked: 'integer',
    pauses: 'integer',
    trouble: 'integer',
    failingSince: 'bigint?',
    message: 'text?',
  });
  await createIndex(db, 'hosts', ['name'], { unique: true });
  await createIndex(db, 'hosts', ['readyAt']);
  await createTable(db, 'robots', ['origin'], { origin: 'text', body: 'blob', fetchedAt: 'bigint' });

  await createTable(db, 'urls', [], {
    id: 'serial',
    url: 'text',
    hostId: 'integer',
    sitemap: 'integer',
    mayBePrivate: 'integer',
    visited: 'integer',
    held: 'text?',
    readyAt: 'bigint?',
    lane: 'integer',
    tries: 'integer',
    hops: 'integer',
    run: 'text?',
    lastmod: 'bigint?',
    score: 'double precision',
    anchors: 'text',
    relinkAt: 'bigint?',
    relinkedAt: 'bigint',
  });
  await createIndex(db, 'urls', ['url'], { unique: true });
  await createIndex(db, 'urls', ['hostId', 'lane', 'score desc', 'id'], { where: '"readyAt" is not null' });
  await createIndex(db, 'urls', ['visited', 'score desc', 'id'], { where: `held = 'budget'` });
  await createIndex(db, 'urls', ['hostId', 'relinkAt'], { where: '"relinkAt" is not null' });

  await createTable(db, 'reach', ['urlId', 'sourceId'], {
    urlId: 'integer',
    sourceId: 'integer',
    depth: 'integer',
    counted: 'integer',
    pending: 'integer',
  });
  await createIndex(db, 'reach', ['sourceId', 'urlId']);
  await createIndex(db, 'reach', ['depth'], { where: 'pending = 1' });

  await createTable(db, 'visits', ['urlId'], {
    urlId: 'integer',
    outcome: 'text',
    reason: 'text',
    message: 'text',
    rule: 'text?',
    target: 'text?',
    visitedAt: 'bigint',
    readAt: 'bigint?',
    modifiedAt: 'bigint?',
    dueAt: 'bigint?',
    interval: 'integer?',
    failures: 'integer',
    etag: 'text?',
    lastModified: 'text?',
    readWith: 'text?',
    signature: 'text?',
    gist: 'bigint?',
  });
  await createIndex(db, 'visits', ['dueAt'], { where: '"dueAt" is not null' });
  await createIndex(db, 'visits', ['reason'], { where: `outcome = 'failed'` });

  await createTable(db, 'outlinks', ['urlId'], {
    urlId: 'integer',
    share: 'double precision',
    private: 'integer',
    run: 'text?',
    links: 'text',
  });
  await createTable(db, 'gists', ['gist'], { gist: 'bigint', urlId: 'integer' });
  await createTable(db, 'runs', ['name'], { name: 'text', length: 'integer' });
}

async function createDocumentTables(db: Db): Promise<void> {
  await createTable(db, 'documents', ['id'], {
    id: 'integer',
    signature: 'text',
    contentHash: 'text',
    foldKey: 'text?',
    keeps: 'text?',
    canonicalId: 'integer?',
    copyOf: 'integer?',
    imported: 'integer',
    expiresAt: 'bigint?',
    firstSeen: 'bigint',
    changedAt: 'bigint',
  });
  await createIndex(db, 'documents', ['copyOf']);
  for (const column of ['keeps', 'canonicalId', 'expiresAt']) {
    await createIndex(db, 'documents', [column], { where: `"${column}" is not null` });
  }

  // The long texts come last, so that the other columns can be read without them.
  await createTable(db, 'pages', ['id'], {
    id: 'integer',
    type: 'text',
    lang: 'text?',
    date: 'bigint?',
    title: 'text',
    description: 'text',
    maxSnippet: 'integer?',
    headings: 'text',
    text: 'text',
    extraText: 'text',
  });

  await createTable(db, 'changes', ['documentId'], { documentId: 'integer', seq: 'bigint' });
  await createIndex(db, 'changes', ['seq'], { unique: true });
}

async function format1(db: Db): Promise<void> {
  await createTable(db, 'meta', ['name'], { name: 'text', value: 'text' });
  await createTable(db, 'counters', ['name'], { name: 'text', value: 'bigint' });
  await createTable(db, 'leases', ['name'], { name: 'text', holder: 'text', fence: 'bigint', expiresAt: 'bigint' });
  await createCrawlTables(db);
  await createDocumentTables(db);
  await db
    .insertInto('meta')
    .values([
      { name: 'id', value: crypto.randomUUID() },
      { name: 'format', value: '0' },
    ])
    .execute();
  await db
    .insertInto('counters')
    .values([
      { name: 'change', value: 0 },
      { name: 'fence', value: 0 },
      { name: 'index', value: 1 },
    ])
    .execute();
}

/** Entry n takes a store from format n to n + 1. A released entry is never edited. */
const MIGRATIONS: readonly ((db: Db) => Promise<void>)[] = [format1];

export async function readMeta(db: Db, name: 'id' | 'format'): Promise<string> {
  return (await db.selectFrom('meta').select('value').where('name', '=', name).executeTakeFirstOrThrow()).value;
}

/** The migrations that this store lacks. A newer store is refused. */
async function missing(db: Db): Promise<typeof MIGRATIONS> {
  const tables = await db.introspection.getTables();
  const format = tables.some(({ name }) => name === 'meta') ? Number(await readMeta(db, 'format')) : 0;
  if (format <= MIGRATIONS.length) return MIGRATIONS.slice(format);
  throw new FreshetError(
    `The data is in format ${format}, and this Freshet reads up to format ${MIGRATIONS.length}. Upgrade Freshet.`,
  );
}

/** All in one transaction, which looks again, so that processes that start together migrate once. */
export async function migrate(reader: Db, writer: Db): Promise<void> {
  if ((await missing(reader)).length === 0) return;
  await writer.transaction().execute(async (db) => {
    for (const migration of await missing(db)) await migration(db);
    await db
      .updateTable('meta')
      .set({ value: String(MIGRATIONS.length) })
      .where('name', '=', 'format')
      .execute();
  });
}
