import { expect, test } from 'vitest';
import { corpus } from './corpus.ts';

/** Short pages about the word in one form, with long pages that mention the other form among and behind them. */
function crowd(many: string, few: string) {
  const pages = Array.from({ length: 260 }, (_, at) => {
    const isFew = at % 4 === 3;
    const text = `${isFew ? few : `${many} ${many}`} ${'filler '.repeat(at)}`;
    const title = !isFew && at < 80 ? many : '';
    return [`${isFew ? 'few' : 'many'}${at}`, { title, text, site: `s${at % 90}.example` }];
  });
  return corpus(Object.fromEntries(pages));
}

test.each([
  ['软件', '軟件'],
  ['軟件', '软件'],
  ['国', '國'],
])('among hundreds of pages with %s, those with the typed %s come first', async (many, few) => {
  const { ranked } = await crowd(many, few);
  expect((await ranked(few, { limit: 50 })).filter((name) => !name?.startsWith('few'))).toEqual([]);
  expect((await ranked(many, { limit: 50 })).filter((name) => !name?.startsWith('many'))).toEqual([]);
});

test.each([undefined, 2])('pages neither repeat nor skip around lifted hits, with perSite %s', async (perSite) => {
  const { find } = await crowd('软件', '軟件');
  const { hits } = await find('軟件', { limit: 1000, perSite });
  const urls = hits.map(({ url }) => url);
  expect([urls.length, new Set(urls).size]).toEqual(perSite ? [180, 180] : [260, 260]);
  expect(hits.map(({ score }) => score)).toEqual(hits.map(({ score }) => score).sort((a, b) => b - a));
  const paged: string[] = [];
  for (let offset: number | undefined = 0; offset !== undefined; ) {
    const page = await find('軟件', { limit: 13, offset, perSite });
    paged.push(...page.hits.map(({ url }) => url));
    offset = page.nextOffset;
  }
  expect(paged).toEqual(urls);
});
