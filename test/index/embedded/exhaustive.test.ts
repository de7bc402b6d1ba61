import fc from 'fast-check';
import { expect, test } from 'vitest';
import { IndexWriter } from '../../../src/index/embedded/index-writer.ts';
import type { IndexDocument } from '../../../src/index/search-index.ts';
import { holds, many, type Random, randomMatch, randomPage, randomTerm, tally, termsIn } from '../random-pages.ts';
import { change, embedded, newPath, optionsFor, page, phrase, query, randomFrom } from '../samples.ts';

const RANKINGS = [
  {},
  { k1: 0.1, b: 1, links: 10 },
  { title: 0, extraText: 0, b: 0, links: 0 },
  { k1: 10, title: 100 },
  {},
];
const FACETS = { facets: ['tag', 'site'].map((field) => ({ field, limit: 5 })), dateFacet: [5, 20, 21, 45] };

function facetsOf(matches: IndexDocument[]) {
  const commonest = (field: string) => tally(matches.flatMap(({ keywords }) => [...new Set(keywords[field])]));
  const edges = FACETS.dateFacet;
  return {
    facets: { tag: commonest('tag'), site: commonest('site').slice(0, 5) },
    dateCounts: edges.slice(1).map((to, at) => matches.filter(({ date }) => date >= edges[at] && date < to).length),
    facetsExact: true,
  };
}

/** Random batches, with merges stopped wherever they happen to be. */
function randomHistory(random: Random, path: string, ranking: object) {
  const writer = new IndexWriter(optionsFor(path, ranking));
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
  let run = 0;
  const agree = async (seed: number) => {
    const random = randomFrom(seed);
    const path = newPath();
    const documents = randomHistory(random, path, RANKINGS[run++ % RANKINGS.length]);
    const index = embedded(path);
    expect(await index.verify()).toEqual([]);
    for (let round = 0; round < 80; round++) {
      const match = randomMatch(random, 2);
      const scored = new Set([...termsIn(match), ...many(random(3), () => randomTerm(random))]);
      const terms = [...scored].map((term) => ({ term, weight: random(5) / 2 }));
      const ask = (offset: number, limit: number, countUpTo: number) =>
        index.search(query(match, [], { terms, offset, limit, countUpTo, groupBy: 'site', ...FACETS }));
      const all = await ask(0, 10_000, Infinity);
      const matches = documents.filter((document) => holds(document, match));
      const expected = matches.map(({ id }) => id);
      expect(all).toMatchObject({ total: matches.length, ...facetsOf(matches) });
      expect(all.hits.map(({ id }) => id).sort((a, b) => a - b)).toEqual(expected);
      const [offset, limit] = [random(2) * random(30), 1 + random(20)];
      const best = await ask(offset, limit, 0);
      expect(best.hits).toEqual(all.hits.slice(offset, offset + limit));
      if (best.facetsExact) expect(best).toMatchObject(facetsOf(matches));
      const newest = matches.toSorted((a, b) => (b.date ?? -1) - (a.date ?? -1)).slice(0, limit);
      const byDate = await index.search(
        query(match, [], { terms, limit, sort: 'date', countUpTo: 0, groupBy: 'site' }),
      );
      expect(byDate.hits).toMatchObject(
        newest.map(({ id, date, keywords }) => ({ id, date, group: keywords.site[0] })),
      );
      if (best.totalExact) expect(best.total).toBe(expected.length);
      else pruned++;
    }
  };
  await fc.assert(fc.asyncProperty(fc.noShrink(fc.integer()), agree), { seed: 1, numRuns: RANKINGS.length });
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
    const asked = query(match, [...new Set(termsIn(match))], {
      ...FACETS,
      limit: 20,
      sort: random(2) ? 'date' : 'relevance',
    });
    expect(await merged.search(asked)).toEqual(await direct.search(asked));
  }
});

test('more matches than are held at a time are all counted and ranked', async () => {
  const index = embedded();
  const pages = Array.from({ length: 40_000 }, (_, at) => page(at + 1, { text: 'x', date: at % 39_990 }));
  await change(index, pages);
  for (const countUpTo of [100, 20_000, Infinity]) {
    const asked = { sort: 'date', limit: 1, countUpTo, dateFacet: [0, 1e6] } as const;
    const result = await index.search(query(phrase('x'), ['x'], asked));
    expect(result).toMatchObject({ total: 40_000, totalExact: true, hits: [{ id: 39_990 }], dateCounts: [40_000] });
  }
});

test('with text alone, the score is plain BM25', async () => {
  const index = embedded();
  await change(index, [page(1, { text: 'pump pump x' }), page(2, { text: 'x' })]);
  const [{ score }] = (await index.search(query(phrase('pump'), ['pump']))).hits;
  expect(score).toBeCloseTo((Math.log(2) * 2 * 2.2) / (2 + 1.2 * (0.25 + (0.75 * 3) / 2)), 5);
});
