import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { corpus } from './corpus.ts';

const DAY = 86_400_000;
const numbered = (count, fields) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`p${at}`, fields(at)]));

/** Many ties, sites of very different sizes, some files, and dates recent enough to lift a score. */
const mixed = () =>
  numbered(260, (at) => ({
    text: `heat ${'x '.repeat(at % 15)}pump ${'y '.repeat(at % 2)}`,
    site: at % 37 === 0 ? '' : at % 3 > 0 ? `big${at % 2}.example` : `s${at % 60}.example`,
    date: at % 5 === 0 ? undefined : Math.floor(Date.now() / DAY - (at % 11) * 9) * DAY,
  }));

test.each([10, 10_000])('pages of any size make up the whole order, counting up to %i', async (countUpTo) => {
  const { find } = await corpus(mixed(), { search: { countUpTo } });
  const searches = fc.record({
    query: fc.constantFrom('heat pump', 'y pump', 'type:html'),
    sort: fc.constantFrom('relevance', 'date'),
    perSite: fc.constantFrom(undefined, 1, 3, 40),
    sizes: fc.array(fc.integer({ min: 7, max: 70 }), { minLength: 1, maxLength: 4 }),
  });
  const property = fc.asyncProperty(searches, async ({ query, sort, perSite, sizes }) => {
    const whole = (await find(query, { sort, limit: 1000 })).hits;
    const expected = whole.filter(
      ({ site }, at) => !perSite || !site || whole.slice(0, at).filter((hit) => hit.site === site).length < perSite,
    );
    const paged = [];
    for (let offset = 0, turn = 0; offset !== undefined; turn++) {
      const result = await find(query, { sort, perSite, offset, limit: sizes[turn % sizes.length] });
      expect(result.hits).not.toEqual([]);
      paged.push(...result.hits);
      offset = result.nextOffset;
    }
    expect(paged.map(({ url }) => url)).toEqual(expected.map(({ url }) => url));
  });
  await fc.assert(property, { seed: 3, numRuns: 25 });
});

test('the passing hours change no score', async () => {
  const { find } = await corpus({ fresh: { text: 'pump', date: 99 * DAY } });
  const clock = vi.spyOn(Date, 'now').mockReturnValue(100.1 * DAY);
  onTestFinished(() => clock.mockRestore());
  const early = await find('pump');
  clock.mockReturnValue(100.9 * DAY);
  expect((await find('pump')).hits).toEqual(early.hits);
});

test('the settings give the page size, its maximum and the depth of paging', async () => {
  const { find } = await corpus(mixed(), { search: { pageSize: 4, maxPageSize: 20, maxHits: 30 } });
  const shape = async (options) => {
    const { hits, limit, nextOffset, total } = await find('pump', options);
    return [hits.length, limit, nextOffset, total];
  };
  expect(await shape({})).toEqual([4, 4, 4, 260]);
  expect(await shape({ limit: 500 })).toEqual([20, 20, 20, 260]);
  expect(await shape({ offset: 20, limit: 20 })).toEqual([10, 20, undefined, 260]);
  expect(await shape({ offset: 1e12 })).toEqual([0, 4, undefined, 260]);
  expect(await shape({ offset: 28, perSite: 40 })).toEqual([2, 4, undefined, 260]);
});

test('a site that holds the first thousands of hits folds in a few queries', async () => {
  const { find, parts } = await corpus({
    ...numbered(3000, () => ({ text: 'pump', site: 'big.example' })),
    late: { text: 'pump and other words', site: 'small.example' },
  });
  const asked = vi.spyOn(parts.index, 'search');
  const { hits, total, nextOffset } = await find('pump', { perSite: 2 });
  expect(hits.map(({ site, moreFromSite }) => [site, moreFromSite])).toEqual([
    ['big.example', 2998],
    ['big.example', 2998],
    ['small.example', undefined],
  ]);
  expect([total, nextOffset]).toEqual([3001, undefined]);
  expect(asked.mock.calls.map(([{ limit }]) => limit)).toEqual([50, 50, 0]);
});

test('the steps of an explanation come to the score', async () => {
  const { find } = await corpus(numbered(60, (at) => ({ ...mixed()[`p${at}`], title: 'Heat pump', linkScore: 0.5 })));
  const { hits } = await find('heat pump', { explain: true, limit: 60 });
  for (const { explain, score } of hits) {
    expect(explain.reduce((sum, { add = 0, factor = 1 }) => (sum + add) * factor, 0) / score).toBeCloseTo(1, 3);
  }
  expect(hits[0].explain.map(({ name, term }) => term ?? name)).toEqual(
    expect.arrayContaining(['heat', 'pump', 'links', 'nearness', 'freshness']),
  );
  expect(hits.map(({ explain: _, ...hit }) => hit)).toEqual((await find('heat pump', { limit: 60 })).hits);
});
