import type { Db } from '../bulk.ts';
import { createIndex, createTable } from './builders.ts';

async function createPushTables(db: Db): Promise<void> {
  await createTable(db, 'subscriptions', ['id'], {
    id: 'text',
    feedId: 'integer',
    protocol: 'text',
    hub: 'text',
    host: 'text',
    topic: 'text',
    procedure: 'text?',
    mayBePrivate: 'integer',
    private: 'integer',
    base: 'text?',
    state: 'text',
    message: 'text?',
    secret: 'text?',
    nextSecret: 'text?',
    succeeds: 'integer',
    tries: 'integer',
    dueAt: 'bigint',
    expiresAt: 'bigint',
    pushedAt: 'bigint?',
  });
  await createIndex(db, 'subscriptions', ['feedId', 'state']);
  await createIndex(db, 'subscriptions', ['dueAt', 'host']);

  await createTable(db, 'pageHints', ['urlId'], { urlId: 'integer', dueAt: 'bigint', fence: 'bigint?' });
  await createIndex(db, 'pageHints', ['dueAt']);
  await createTable(db, 'submissions', ['id'], {
    id: 'text',
    site: 'text',
    submission: 'text',
    tries: 'integer',
    dueAt: 'bigint',
  });
}

export async function createFeedTables(db: Db): Promise<void> {
  await createPushTables(db);
  await createTable(db, 'feeds', [], {
    id: 'serial',
    url: 'text',
    host: 'text',
    state: 'text',
    mayBePrivate: 'integer',
    options: 'text',
    addedAt: 'bigint',
    format: 'text?',
    title: 'text?',
    link: 'text?',
    linkHost: 'text?',
    private: 'integer',
    etag: 'text?',
    lastModified: 'text?',
    signature: 'text?',
    wishes: 'text',
    recent: 'text',
    polledAt: 'bigint?',
    dueAt: 'bigint?',
    hints: 'integer',
    failures: 'integer',
    failingSince: 'bigint?',
    message: 'text?',
    offer: 'text?',
    subscribeAt: 'bigint?',
    pushedUntil: 'bigint',
  });
  await createIndex(db, 'feeds', ['url'], { unique: true });
  await createIndex(db, 'feeds', ['dueAt', 'host']);
  await createIndex(db, 'feeds', ['dueAt'], { where: 'hints > 0' });
  await createIndex(db, 'feeds', ['subscribeAt'], { where: '"subscribeAt" is not null' });
  for (const column of ['host', 'linkHost']) await createIndex(db, 'feeds', [column]);

  await createTable(db, 'feedNames', ['url'], { url: 'text', feedId: 'integer' });
  await createIndex(db, 'feedNames', ['feedId']);
  await createTable(db, 'adverts', ['feedId', 'sourceId'], {
    feedId: 'integer',
    sourceId: 'integer',
    depth: 'integer',
  });
  await createIndex(db, 'adverts', ['sourceId']);

  await createTable(db, 'items', [], {
    id: 'serial',
    feedId: 'integer',
    urlId: 'integer',
    pageId: 'integer?',
    hops: 'integer',
    scoped: 'integer',
    hidden: 'text?',
    address: 'text',
    guid: 'text?',
    heading: 'text',
    words: 'text',
    fragment: 'text',
    firstSeen: 'bigint',
    changedAt: 'bigint',
    date: 'bigint?',
    lang: 'text?',
    author: 'text?',
    categories: 'text',
    enclosures: 'text',
    title: 'text',
    text: 'text',
  });
  await createIndex(db, 'items', ['feedId', 'id']);
  for (const column of ['urlId', 'pageId', 'address', 'guid', 'heading', 'words'])
    await createIndex(db, 'items', [column]);
}
