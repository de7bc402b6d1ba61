import { expect, test } from 'vitest';
import { FIELD_SPAN } from '../../src/index/fields.ts';
import { siteMatch } from '../../src/index/keywords.ts';
import type { IndexDocument, SearchIndex } from '../../src/index/search-index.ts';
import { testMatchKinds, testResultDetails, testWords } from './feature-contract.ts';
import { change, everything, idsOf, page, phrase, query } from './samples.ts';

/** What every index must do. `open` gives an empty one that lasts for the test. */
export function testIndexContract(open: () => SearchIndex | Promise<SearchIndex>) {
  async function holding(...pages: Partial<IndexDocument>[]) {
    const index = await open();
    await change(
      index,
      pages.map((fields, at) => page(at + 1, fields)),
    );
    return index;
  }

  testMatchKinds(holding);
  testResultDetails(holding);
  testWords(holding);

  test('a new index is empty and sound', async () => {
    const index = await open();
    expect(await index.contents()).toEqual({ position: 0, ids: [] });
    expect(await index.search(query(everything))).toMatchObject({ total: 0, totalExact: true, hits: [] });
    expect([await index.verify(), await index.isOutdated()]).toEqual([[], false]);
    expect([await index.complete('a', 5), await index.similar('a', 2, 5)]).toEqual([[], []]);
  });

  test('a batch is taken only at its own position', async () => {
    const index = await open();
    const batch = (from: number, id: number) => ({ from, to: from + 5, upserts: [page(id)], deletes: [] });
    const answers = await Promise.all([batch(1, 1), batch(0, 2), batch(0, 3), batch(5, 4)].map((b) => index.apply(b)));
    expect(answers).toEqual([false, true, false, true]);
    expect(await index.contents()).toEqual({ position: 10, ids: [2, 4] });
  });

  test('a new version replaces the old one, and a deleted document is gone', async () => {
    const index = await holding({ text: 'old' }, { text: 'old' }, { text: 'old' });
    await change(index, [page(1, { text: 'old' }), page(1, { text: 'new' })], [2, 99]);
    expect([await idsOf(index, phrase('old')), await idsOf(index, phrase('new'))]).toEqual([[3], [1]]);
    expect(await index.verify()).toEqual([]);
  });

  test('ids keep all their bits', async () => {
    const index = await open();
    const ids = [7, 2 ** 32 + 7, Number.MAX_SAFE_INTEGER];
    await change(index, [page(ids[2]), page(ids[0]), page(ids[1])]);
    await change(index, [], [7]);
    expect((await index.contents()).ids).toEqual(ids.slice(1));
  });

  test('a cleared index starts again', async () => {
    const index = await holding({ text: 'old' });
    await index.clear();
    expect(await index.contents()).toEqual({ position: 0, ids: [] });
    await change(index, [page(2, { text: 'old' })]);
    expect(await idsOf(index, phrase('old'))).toEqual([2]);
  });

  test('a phrase never spans two fields or two anchors', async () => {
    const index = await holding(
      { text: 'heat', title: 'pump', description: 'heat', extraText: 'pump' },
      { anchors: ['heat', 'pump'] },
      { text: 'pump heat' },
      { anchors: ['other', 'heat pump'] },
      { extraText: 'a heat pump' },
    );
    expect(await idsOf(index, phrase('heat', 'pump'))).toEqual([4, 5]);
  });

  test('a phrase may repeat a word', async () => {
    const index = await holding({ text: 'go on go' }, { text: 'go go on' });
    expect(await idsOf(index, phrase('go', 'go'))).toEqual([2]);
  });

  test('every field is searched; the title counts most, and extra text least', async () => {
    const index = await holding(
      { text: 'x y', extraText: 'pump' },
      { text: 'x pump' },
      { text: 'x y', title: 'pump' },
      { text: 'x y', url: 'https://a.example/%70ump.html' },
      { text: 'x y', description: 'pump' },
      { text: 'x y', anchors: ['pump'] },
    );
    const ids = await idsOf(index, phrase('pump'), ['pump']);
    expect([ids.length, ids[0], ids.at(-1)]).toEqual([6, 3, 1]);
    expect(await idsOf(index, phrase('html'))).toEqual([]);
  });

  test("a long page's title beats a short page's mention", async () => {
    const index = await holding({ text: 'a pump' }, { title: 'pump', text: 'word '.repeat(5000) });
    expect(await idsOf(index, phrase('pump'), ['pump'])).toEqual([2, 1]);
  });

  test('links decide between equals, but do not outweigh the text', async () => {
    const index = await holding({ text: 'pump x y' }, { text: 'pump x y', linkScore: 1 }, { text: 'pump pump pump' });
    expect(await idsOf(index, phrase('pump'), ['pump'])).toEqual([3, 2, 1]);
    expect(await idsOf(index, everything)).toEqual([2, 1, 3]);
  });

  test('date order is newest first, undated last, and ties by id', async () => {
    const index = await holding({}, { date: -5 }, { date: 1.7e12 }, {}, { date: 1.7e12 }, { date: 0 });
    expect(await idsOf(index, everything, [], { sort: 'date' })).toEqual([3, 5, 6, 2, 1, 4]);
    expect(await idsOf(index, everything, [], { sort: 'date', offset: 1, limit: 2 })).toEqual([5, 6]);
  });

  test('a keyword matches whole, in any case, and is no word', async () => {
    const index = await holding({ keywords: { tag: ['Big News'] } }, { keywords: { tag: ['big'], own: ['x'] } });
    expect(await idsOf(index, { kind: 'keyword', field: 'tag', value: 'big news' })).toEqual([1]);
    expect(await idsOf(index, { kind: 'keyword', field: 'own', value: 'X' })).toEqual([2]);
    expect(await idsOf(index, phrase('big'))).toEqual([]);
  });

  test('a site includes its subdomains, and may have a port or a path', async () => {
    const urls = [
      'https://a.example/docs/x',
      'http://www.a.example/docs',
      'http://a.example:8080/docs2/',
      'https://spa.example/docs/x',
      'http://127.0.0.1:81/%D0%B4%D0%BE%D0%BC/',
      'https://xn--bcher-kva.example/',
      'file:///srv/docs/a.txt',
      'http://[::1]:81/',
    ];
    const index = await holding(...urls.map((url) => ({ url })));
    const expected = {
      'A.example': [1, 2, 3],
      '*.a.example': [1, 2, 3],
      'www.a.example': [2],
      'a.example/docs/': [1, 2],
      'https://a.example/docs/x': [1],
      'a.example:8080': [3],
      'a.example:80': [2],
      '127.0.0.1:81/дом': [5],
      '0.1': [],
      'bücher.example': [6],
      '/srv/docs': [7],
      'file:///srv': [7],
      '[::1]': [8],
      'not a host': [],
    };
    for (const [site, ids] of Object.entries(expected)) expect(await idsOf(index, siteMatch(site)), site).toEqual(ids);
  });

  test('hits come with the positions of the terms, and terms with their rarity', async () => {
    const index = await holding({ title: 'x pump', text: 'pump x pump well' }, { text: 'pump' });
    const { hits, rarities } = await index.search(query(phrase('well'), ['pump', 'well', 'none']));
    expect(hits[0].positions.map((list) => [...list])).toEqual([[0, 2, FIELD_SPAN + 1], [3], []]);
    expect(rarities[0]).toBeLessThan(rarities[1]);
  });

  test('a total that was not counted to the end says so', async () => {
    const index = await holding(...Array.from({ length: 900 }, (_, at) => ({ text: at % 3 ? 'x' : 'pump' })));
    const count = (countUpTo: number) => index.search(query(phrase('pump'), ['pump'], { limit: 10, countUpTo }));
    expect(await count(300)).toMatchObject({ total: 300, totalExact: true });
    const { total, totalExact } = await count(50);
    expect(totalExact ? total === 300 : total >= 50).toBe(true);
  });
}
