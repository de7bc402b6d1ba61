import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { FreshetError } from '../../../src/config/errors.ts';
import type { SearchIndex } from '../../../src/index/search-index.ts';
import { testIndexContract } from '../contract.ts';
import { change, embedded, everything, idsOf, newPath, page, phrase, query, randomFrom } from '../samples.ts';

const PAGE_SIZE = 16_384;

describe('the contract', () => testIndexContract(() => embedded()));

async function writtenFile(sql = '') {
  const path = newPath();
  const index = embedded(path);
  await change(
    index,
    Array.from({ length: 300 }, (_, at) => page(at + 1, { text: `pump number${at}` })),
  );
  await change(index, [], [300]);
  await index.close();
  new Database(path).exec(sql).close();
  return path;
}

test.each([
  ['another store', "UPDATE state SET store_id = 'other'"],
  ['an older format', 'PRAGMA user_version = 0; DROP TABLE state; CREATE TABLE older (x)'],
])('an index of %s counts as empty, and the next batch replaces it', async (_, sql) => {
  const index = embedded(await writtenFile(sql));
  expect(await index.contents()).toEqual({ position: 0, ids: [] });
  expect(await index.apply({ from: 2, to: 3, upserts: [], deletes: [] })).toBe(false);
  await change(index, [page(900, { text: 'pump' })]);
  expect([await idsOf(index, phrase('pump')), await index.verify()]).toEqual([[900], []]);
});

test('an index of another analysis is outdated, and goes on working', async () => {
  const index = embedded(await writtenFile('UPDATE state SET analysis = 0'));
  await change(index, [page(900, { text: 'pump' })]);
  expect([await index.isOutdated(), (await index.search(query(phrase('pump')))).total]).toEqual([true, 300]);
});

const RIVALS = [
  { text: 'pump pump x x x x', linkScore: 1 },
  { title: 'pump', anchors: ['pump'], url: 'http://127.0.0.1/pump', description: 'pump', extraText: 'pump' },
].map((fields, at) => page(at + 1, fields));

async function scoresOf(index: SearchIndex) {
  await change(index, RIVALS);
  return (await index.search(query(phrase('pump'), ['pump']))).hits.map(({ score }) => score);
}

test.each(['title', 'anchors', 'url', 'description', 'extraText', 'k1', 'b', 'links'])(
  'ranking.%s shapes a new index, and outdates an old one, until it is cleared',
  async (name) => {
    const path = newPath();
    const usual = await scoresOf(embedded(path));
    const old = embedded(path, { [name]: 0.1 + Number(name === 'extraText') });
    expect(await old.isOutdated()).toBe(true);
    await old.clear();
    expect(await old.isOutdated()).toBe(false);
    expect(await scoresOf(old)).not.toEqual(usual);
  },
);

test('an outdated index takes batches with its own weights', async () => {
  const path = newPath();
  await change(embedded(path), []);
  expect(await scoresOf(embedded(path, { title: 0, k1: 5 }))).toEqual(await scoresOf(embedded()));
});

test('a newer format is refused and left as it is', async () => {
  const path = await writtenFile('PRAGMA user_version = 99');
  const before = readFileSync(path);
  const index = embedded(path);
  const batch = { from: 0, to: 1, upserts: [], deletes: [] };
  for (const attempt of [() => index.position(), () => index.apply(batch), () => index.clear()]) {
    await expect(attempt()).rejects.toThrow(/newer Freshet/);
  }
  await index.close();
  expect(readFileSync(path).equals(before)).toBe(true);
});

const rewrite = (edit: (bytes: Buffer) => Uint8Array) => async () => {
  const path = await writtenFile();
  writeFileSync(path, edit(readFileSync(path)));
  return path;
};

test.each([
  ['a file that is no database', rewrite(() => Buffer.from('not a database\n'.repeat(100)))],
  ['a file that was cut short', rewrite((bytes) => bytes.subarray(0, bytes.length / 2))],
  ['overwritten pages', rewrite((bytes) => bytes.fill(0x55, PAGE_SIZE))],
  ['a changed chunk', () => writtenFile("UPDATE chunks SET data = zeroblob(length(data)) WHERE stream = 'postings'")],
  ['a missing chunk', () => writtenFile("DELETE FROM chunks WHERE stream = 'dictionary'")],
  ['changed deletions', () => writtenFile('UPDATE tombstones SET data = zeroblob(length(data))')],
  ['a changed summary', () => writtenFile('UPDATE segments SET documents = 5000')],
  ['changed weights', () => writtenFile("UPDATE state SET ranking = '{'")],
  ['a missing table', () => writtenFile('DROP TABLE segments')],
  ["another program's database", () => writtenFile('PRAGMA application_id = 1')],
])('%s is named as damage, and can be cleared', async (_, damaged) => {
  const index = embedded(await damaged());
  const failure = await idsOf(index, phrase('pump'), ['pump']).catch((error) => error);
  expect(failure).toBeInstanceOf(FreshetError);
  expect(failure.message).toMatch(/^The index .* is damaged \(.+\)\. Run `freshet reindex`/);
  expect((await index.verify())[0]).toMatch(/is damaged/);
  await index.clear();
  await change(index, [page(1, { text: 'pump' })]);
  expect([await idsOf(index, phrase('pump')), await index.verify()]).toEqual([[1], []]);
});

test('a changed byte anywhere gives the right hits or a message, never wrong ones', async () => {
  const path = await writtenFile();
  const sound = readFileSync(path);
  const used = [...sound.keys()].filter((at) => at >= 3 * PAGE_SIZE && sound[at] !== 0);
  const random = randomFrom(3);
  let noticed = 0;
  for (let round = 0; round < 100; round++) {
    const bytes = Buffer.from(sound);
    bytes[used[random(used.length)]] ^= 0x10;
    writeFileSync(path, bytes);
    const index = embedded(path);
    const outcome = await index.search(query(phrase('pump'), ['pump'])).catch((error) => error);
    if (outcome instanceof FreshetError) noticed++;
    else expect(outcome.total).toBe(299);
    await index.close();
  }
  expect(noticed).toBeGreaterThan(50);
});

test('writing to a file that is no database says how to mend it', async () => {
  const path = newPath();
  writeFileSync(path, 'not a database\n'.repeat(100));
  const attempt = embedded(path).apply({ from: 0, to: 1, upserts: [], deletes: [] });
  await expect(attempt).rejects.toThrow(/freshet reindex/);
});

test('a file that is deleted in use answers until a batch makes it anew, for all who have it open', async () => {
  const path = await writtenFile();
  const [one, other] = [embedded(path), embedded(path)];
  await change(one, [page(500)]);
  expect(await other.position()).toBe(3);
  for (const suffix of ['', '-wal', '-shm']) rmSync(path + suffix);
  expect([await other.position(), existsSync(path)]).toEqual([3, false]);
  expect(await change(other, [page(1)])).toBe(false);
  await change(other, [page(1)]);
  await change(one, [page(2)]);
  await one.close();
  expect(await other.contents()).toEqual({ position: 2, ids: [1, 2] });
});

test("another writer's lock holds up neither searches nor the event loop", async () => {
  const path = await writtenFile();
  const index = embedded(path);
  const other = new Database(path).exec('BEGIN IMMEDIATE');
  const applied = change(index, [page(500)]);
  await sleep(300);
  expect((await index.search(query(everything))).total).toBe(299);
  other.exec('COMMIT').close();
  expect(await applied).toBe(true);
});

test('a batch too large for one segment is still one commit', async () => {
  const index = embedded();
  const text = 'a b c d e f g h i j '.repeat(35_000);
  await change(
    index,
    [1, 2, 3].map((id) => page(id, { text: `${text} end${id}` })),
  );
  expect([await idsOf(index, phrase('j', 'end3')), await idsOf(index, phrase('a', 'b'))]).toEqual([[3], [1, 2, 3]]);
});

test('space is given back when documents go', async () => {
  const path = newPath();
  const filled = embedded(path);
  const random = randomFrom(1);
  const text = () => Array.from({ length: 1000 }, () => `w${random(1e6)}`).join(' ');
  const documents = Array.from({ length: 200 }, (_, at) => page(at + 1, { text: text() }));
  await change(filled, documents);
  await filled.close();
  const full = statSync(path).size;
  const emptied = embedded(path);
  await change(emptied, [], [...documents.keys()].slice(1));
  const observer = new Database(path);
  await expect
    .poll(() => observer.pragma('page_count', { simple: true }), { timeout: 30_000 })
    .toBeLessThan(full / PAGE_SIZE / 4);
  observer.close();
});

test('a closed index says so', async () => {
  const index = embedded();
  await index.close();
  await expect(index.position()).rejects.toThrow(/is closed/);
  await expect(index.clear()).rejects.toThrow(/is closed/);
});
