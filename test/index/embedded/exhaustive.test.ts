import fc from 'fast-check';
import { expect, test } from 'vitest';
import { IndexWriter } from '../../../src/index/embedded/index-writer.ts';
import type { IndexDocument, Match } from '../../../src/index/search-index.ts';
import { change, embedded, newPath, optionsFor, page, phrase, query, randomFrom } from '../samples.ts';

type Random = ReturnType<typeof randomFrom>;

const many = <T>(length: number, make: () => T) => Array.from({ length }, make);
/** A few words are in nearly every document, and most in few. */
const word = (random: Random) => `w${random(1 + random(1 + random(120)))}`;
const words = (random: Random, most: number) => many(random(most), () => word(random)).join(' ');

function randomPage(random: Random, id: number, longest: number) {
  return page(id, {
    text: words(random, longest),
    title: words(random, 4),
    extraText: words(random, 3),
    anchors: many(random(3), () => words(random, 3)),
    linkScore: random(4) / 3,
    date: random(3) ? random(50) : undefined,
    keywords: { tag: [`t${random(3)}`] },
  });
}

function randomMatch(random: Random, depth: number): Match {
  const parts = (count: number) => many(count, () => randomMatch(random, depth - 1));
  const choice = random(depth > 0 ? 9 : 4);
  if (choice < 2) return phrase(word(random));
  if (choice === 2) return phrase(...many(2 + random(2), () => word(random)));
  if (choice === 3) return { kind: 'keyword', field: 'tag', value: `t${random(4)}` };
  if (choice < 7) return { kind: 'any', of: parts(random(6)) };
  return { kind: 'all', of: parts(random(3)), without: parts(random(2)) };
}

/** What a match means, said without any index. */
function holds(document: IndexDocument, match: Match): boolean {
  const inner = (part: Match) => holds(document, part);
  if (match.kind === 'any') return match.of.some(inner);
  if (match.kind === 'all') return match.of.every(inner) && !match.without.some(inner);
  if (match.kind === 'keyword') return document.keywords.tag.includes(match.value);
  const wanted = ` ${match.terms.map(({ term }) => term).join(' ')} `;
  const { text, title, extraText, anchors } = document;
  return [text, title, extraText, ...anchors].some((value) => ` ${value} `.includes(wanted));
}

function termsIn(match: Match): string[] {
  if (match.kind === 'phrase') return match.terms.map(({ term }) => term);
  return match.kind === 'keyword' ? [] : match.of.flatMap(termsIn);
}

/** Random batches, with merges stopped wherever they happen to be. */
function randomHistory(random: Random, path: string) {
  const writer = new IndexWriter(optionsFor(path));
  const model = new Map<number, IndexDocument>();
  for (let from = 0; from < 30; from++) {
    const longest = 3 + random(80);
    const upserts = many(random(random(4) ? 60 : 1500), () => randomPage(random, 1 + random(9000), longest));
    const deletes = many(random(120), () => 1 + random(9000));
    writer.apply({ from, to: from + 1, upserts, deletes });
    for (const document of upserts) model.set(document.id, document);
    for (const id of deletes) model.delete(id);
    for (let steps = random(3); steps > 0; steps--) writer.upkeep.step();
  }
  writer.close();
  return [...model.values()].sort((a, b) => a.id - b.id);
}

test('pruned searches give the top of exhaustive ones, which give what a plain reading gives', async () => {
  let pruned = 0;
  const agree = async (seed: number) => {
    const random = randomFrom(seed);
    const path = newPath();
    const documents = randomHistory(random, path);
    const index = embedded(path);
    expect(await index.verify()).toEqual([]);
    for (let round = 0; round < 60; round++) {
      const match = randomMatch(random, 2);
      const scored = new Set([...termsIn(match), ...many(random(3), () => word(random))]);
      const terms = [...scored].map((term) => ({ term, weight: random(5) / 2 }));
      const ask = (offset: number, limit: number, countUpTo: number) =>
        index.search(query(match, [], { terms, offset, limit, countUpTo }));
      const all = await ask(0, 10_000, Infinity);
      const expected = documents.filter((document) => holds(document, match)).map(({ id }) => id);
      expect(all.hits.map(({ id }) => id).sort((a, b) => a - b)).toEqual(expected);
      const [offset, limit] = [random(2) * random(30), 1 + random(20)];
      const best = await ask(offset, limit, 0);
      expect(best.hits).toEqual(all.hits.slice(offset, offset + limit));
      if (best.totalExact) expect(best.total).toBe(expected.length);
      else pruned++;
    }
  };
  await fc.assert(fc.asyncProperty(fc.noShrink(fc.integer()), agree), { seed: 1, numRuns: 4 });
  expect(pruned).toBeGreaterThan(40);
});

test('merging changes no score and no position', async () => {
  const random = randomFrom(5);
  const documents = Array.from({ length: 2400 }, (_, at) => randomPage(random, at + 1, 40));
  const path = newPath();
  const writer = new IndexWriter(optionsFor(path));
  for (let from = 0; from < 8; from++) {
    const deletes = documents.slice(0, from * 300).flatMap(({ id }) => (id % 7 === 0 ? [id] : []));
    writer.apply({ from, to: from + 1, upserts: documents.slice(from * 300, from * 300 + 300), deletes });
  }
  while (writer.upkeep.step());
  expect(writer.segmentCount()).toBe(1);
  writer.close();
  const [merged, direct] = [embedded(path), embedded()];
  await change(
    direct,
    documents.filter(({ id }) => id % 7 > 0 || id > 2100),
  );
  for (const match of many(40, () => randomMatch(random, 2))) {
    const asked = query(match, [...new Set(termsIn(match))], { limit: 20, sort: random(2) ? 'date' : 'relevance' });
    expect(await merged.search(asked)).toEqual(await direct.search(asked));
  }
});

test('with text alone, the score is plain BM25', async () => {
  const index = embedded();
  await change(index, [page(1, { text: 'pump pump x' }), page(2, { text: 'x' })]);
  const [{ score }] = (await index.search(query(phrase('pump'), ['pump']))).hits;
  expect(score).toBeCloseTo((Math.log(2) * 2 * 2.2) / (2 + 1.2 * (0.25 + (0.75 * 3) / 2)), 5);
});
