import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { IndexWriter } from '../../../src/index/embedded/index-writer.ts';
import { planConsolidation, planMerge } from '../../../src/index/embedded/merge-policy.ts';
import { change, embedded, idsOf, newPath, optionsFor, page, phrase, randomFrom } from '../samples.ts';

function writerOf(path: string) {
  const writer = new IndexWriter(optionsFor(path));
  onTestFinished(() => writer.close());
  return writer;
}

/** Eight segments and 800 documents, in the midst of their merge. */
function halfMerged() {
  const path = newPath();
  const writer = writerOf(path);
  const random = randomFrom(1);
  const text = () => `pump ${Array.from({ length: 300 }, () => `w${random(20_000)}`).join(' ')}`;
  for (let from = 0; from < 8; from++) {
    const upserts = Array.from({ length: 100 }, (_, at) => page(from * 100 + at + 1, { text: text() }));
    writer.apply({ from, to: from + 1, upserts, deletes: [] });
  }
  writer.upkeep.step();
  writer.upkeep.step();
  const database = new Database(path);
  onTestFinished(() => void database.close());
  const count = (rows: string) => database.prepare(`SELECT count(*) FROM ${rows}`).pluck().get();
  const leftovers = () => ['merges', 'garbage', 'chunks WHERE segment NOT IN (SELECT id FROM segments)'].map(count);
  expect(leftovers()[0]).toBe(1);
  expect(leftovers()[2]).toBeGreaterThan(0);
  return { path, writer, database, leftovers };
}

function finish(writer: IndexWriter) {
  while (writer.upkeep.step());
}

test('what another writer deletes or replaces during a merge stays so', async () => {
  const { path, writer, leftovers } = halfMerged();
  const other = writerOf(path);
  const wholeSegment = Array.from({ length: 100 }, (_, at) => at + 1);
  other.apply({ from: 8, to: 9, upserts: [page(800, { text: 'well' })], deletes: wholeSegment });
  finish(other);
  expect(other.segmentCount()).toBe(9);
  finish(writer);
  expect([writer.segmentCount(), leftovers()]).toEqual([2, [0, 0, 0]]);
  const ids = await idsOf(embedded(path), phrase('pump'), [], { limit: 1000 });
  expect(ids).toEqual(Array.from({ length: 699 }, (_, at) => at + 101));
});

test('a silent merge is taken over, and can write nothing when it wakes', async () => {
  const { path, writer, database, leftovers } = halfMerged();
  database.exec('UPDATE merges SET alive_at = alive_at - 3600000');
  finish(writerOf(path));
  finish(writer);
  expect([writer.segmentCount(), leftovers(), await embedded(path).verify()]).toEqual([1, [0, 0, 0], []]);
});

test('a merge does not bring back what was cleared', () => {
  const { path, writer, leftovers } = halfMerged();
  writerOf(path).clear();
  finish(writer);
  expect([writer.segmentCount(), leftovers()]).toEqual([0, [0, 0, 0]]);
});

test('an abandoned merge leaves its sources and no garbage', () => {
  const { writer, leftovers } = halfMerged();
  writer.upkeep.abandon();
  while (writer.upkeep.tidy());
  expect([writer.segmentCount(), leftovers()]).toEqual([8, [0, 0, 0]]);
});

test('small merges overtake a long one', () => {
  const { writer, leftovers } = halfMerged();
  for (let from = 8; from < 16; from++) writer.apply({ from, to: from + 1, upserts: [page(from)], deletes: [] });
  writer.upkeep.step();
  expect([writer.segmentCount(), leftovers()[0]]).toEqual([9, 1]);
});

test('a merge that meets damage has the next batch report it', async () => {
  const { path, writer, database } = halfMerged();
  writer.upkeep.abandon();
  database.exec("DELETE FROM chunks WHERE stream = 'positions' OR stream = 'dictionary'");
  const index = embedded(path);
  const outcome = () => change(index, []).catch((error) => error.message);
  await expect.poll(outcome, { timeout: 30_000 }).toMatch(/freshet reindex/);
});

test('commands that each write once leave few segments', async () => {
  const path = newPath();
  for (let id = 1; id <= 12; id++) {
    const index = embedded(path);
    await change(index, [page(id)]);
    await index.close();
  }
  expect(writerOf(path).segmentCount()).toBeLessThan(8);
});

test('a writer that finds very many segments merges before it adds one', async () => {
  const path = newPath();
  const writer = writerOf(path);
  for (let from = 0; from < 150; from++) writer.apply({ from, to: from + 1, upserts: [page(from + 1)], deletes: [] });
  await change(embedded(path), [page(999)]);
  expect(writer.segmentCount()).toBeLessThanOrEqual(64);
});

test('a writer that has gone quiet leaves one segment', async () => {
  const path = newPath();
  const index = embedded(path);
  for (const id of [1, 2, 3]) await change(index, [page(id, { text: 'pump' })]);
  const observer = new Database(path);
  await expect
    .poll(() => observer.prepare('SELECT documents FROM segments').pluck().all(), { timeout: 30_000 })
    .toEqual([3]);
  observer.close();
});

test('consolidation leaves a much larger segment alone, and keeps within its limit', () => {
  const plan = (sizes: number[], most: number) =>
    planConsolidation(
      sizes.map((size) => ({ documents: 10, deleted: 0, bytes: size * 1e6 })),
      most * 1e6,
    ).map(({ bytes }) => bytes / 1e6);
  expect(plan([100, 1, 2, 8], Infinity)).toEqual([1, 2, 8]);
  expect(plan([100, 1, 2, 8], 5)).toEqual([1, 2]);
  expect([plan([100, 20, 1], Infinity), plan([1, 1], 0)]).toEqual([[], []]);
});

test('over 20,000 batches the policy keeps segments few and rewrites each byte a few times', () => {
  const random = randomFrom(1);
  let segments: { documents: number; deleted: number; bytes: number }[] = [];
  let [added, rewritten, most] = [0, 0, 0];
  for (let batch = 0; batch < 20_000; batch++) {
    const documents = 1 + random(300);
    segments.push({ documents, deleted: 0, bytes: documents * 200 });
    added += documents;
    for (let group = planMerge(segments); group.length > 0; group = planMerge(segments)) {
      const merged = group.reduce((sum, segment) => sum + segment.documents, 0);
      segments = [
        ...segments.filter((s) => !group.includes(s)),
        { documents: merged, deleted: 0, bytes: merged * 200 },
      ];
      rewritten += merged;
    }
    most = Math.max(most, segments.length);
  }
  expect(most).toBeLessThan(36);
  expect(rewritten / added).toBeLessThan(5.5);
});
