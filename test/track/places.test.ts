import { expect, test } from 'vitest';
import { DAY, installation, movableClock } from '../support/engine.ts';
import { NOT_FOUND, page, site } from '../support/site.ts';
import { priceList, publisher, sheet, wordIn } from './publisher.ts';

const MENU = [
  ['/', 'Home'],
  ['/documents/', 'Documents and reports'],
];

/** An office that gives each edition a page of its own. It has those of March and April. */
async function office(pathOf: (month: string, at: number) => string = (month) => `/rent/${month}-2025/`) {
  const s = await site({ '/': page('Office', '', [['/rent/', 'Rent index']]), '/documents/': page('Documents', '') });
  const entries = [];
  function announce(month: string, list = '/rent/') {
    const path = pathOf(month, entries.length);
    entries.unshift([path, `Rent index: ${month} 2025`]);
    s.routes[list] = page('Rent index', '', [...MENU, ...entries]);
    s.routes[path] = page('Rent index', 'Coming soon', MENU);
    const file = `/media/rent_index_2025-0${entries.length + 2}.csv`;
    return () => {
      s.routes[file] = sheet(month);
      s.routes[path] = page('Rent index', '', [...MENU, [file, 'Rent index tables']]);
    };
  }
  for (const month of ['march', 'april']) announce(month)();
  const { tracks } = await installation();
  const add = (options = {}) => tracks.add(`${s.url}/media/rent_index_2025-01.csv`, options);
  return { s, announce, add, run: async () => (await tracks.run())[0] };
}

test.each([
  ['dated', undefined],
  ['numbered', (_, at) => `/node/${500 + at}`],
])('with a %s page for each edition, the list of them is watched', async (_, pathOf) => {
  const { announce, add, run } = await office(pathOf);
  expect(wordIn((await add()).file)).toBe('april');
  expect(await run()).toMatchObject({ state: 'locked', changed: false, requests: 3 });
  const publish = announce('may');
  expect(await run()).toMatchObject({ state: 'locked', changed: false });
  publish();
  expect(wordIn((await run()).file)).toBe('may');
  expect(await run()).toMatchObject({ state: 'locked', changed: false, requests: 3 });
  announce('june')();
  expect(wordIn((await run()).file)).toBe('june');
});

test("starting from an old edition's page leads to the list", async () => {
  const { s, announce, add, run } = await office();
  expect(wordIn((await add({ from: `${s.url}/rent/march-2025/` })).file)).toBe('april');
  announce('may')();
  expect(wordIn((await run()).file)).toBe('may');
});

test("a sitemap that leads to an edition's page does not hide the list", async () => {
  const { s, announce, add, run } = await office((month) => `/rent/rent-index-${month}-2025/`);
  s.routes['/'] = page('Office', '');
  s.routes['/sitemap.xml'] = {
    type: 'application/xml',
    body: `<urlset><url><loc>${s.url}/rent/rent-index-april-2025/</loc></url></urlset>`,
  };
  expect(wordIn((await add()).file)).toBe('april');
  announce('may')();
  expect(wordIn((await run()).file)).toBe('may');
});

test('a list that moves is found again, and one that is down is an error', async () => {
  const { s, announce, add, run } = await office();
  await add();
  s.routes['/rent/'] = { status: 500 };
  expect(await run()).toMatchObject({ state: 'locked', error: expect.stringContaining('/rent/') });
  s.routes['/rent/'] = NOT_FOUND;
  s.routes['/'] = page('Office', '', [['/housing/', 'Rent index']]);
  for (const month of ['may', 'june']) {
    announce(month, '/housing/')();
    expect(wordIn((await run()).file)).toBe(month);
  }
});

test('an edition that was found only in an archive stays in doubt until a proper page has one', async () => {
  const advance = movableClock();
  const [s, { tracks }] = [await publisher(), await installation()];
  s.routes['/'] = page('Home', '', [['/archive/', 'Archive of prices']]);
  s.publish(priceList('02'), sheet('february'), '/archive/');
  expect(await tracks.add(s.stale)).toMatchObject({ state: 'unsure', file: null });
  expect(await tracks.run()).toMatchObject([{ state: 'unsure', file: null, requests: 1 }]);
  advance(8 * DAY);
  expect(await tracks.run()).toMatchObject([{ state: 'unsure', file: null }]);
  s.routes['/'] = page('Home', '', [['/prices/', 'Prices']]);
  advance(8 * DAY);
  expect(wordIn((await tracks.run())[0].file)).toBe('march');
});

test('confirming a link ends the doubt about its page', async () => {
  const [s, { tracks }] = [await publisher(), await installation()];
  s.routes['/'] = page('Home', '', [['/archive/', 'Archive of prices']]);
  s.publish(priceList('02'), sheet('february'), '/archive/');
  await tracks.add(s.stale);
  await tracks.confirm('price', undefined);
  expect(await tracks.run()).toMatchObject([{ state: 'locked', page: `${s.url}/archive/` }]);
});

test('an overdue file is looked for elsewhere, though its old page still stands', async () => {
  const advance = movableClock();
  const [s, { tracks }] = [await publisher(), await installation()];
  await tracks.add(s.stale, { expect: '30d' });
  advance(31 * DAY);
  expect(await tracks.run()).toMatchObject([{ state: 'locked', overdue: true }]);
  s.routes['/'] = page('Home', '', [['/buy/', 'Prices']]);
  s.publish(priceList('04'), sheet('april'), '/buy/');
  expect(await tracks.run()).toMatchObject([{ changed: false, requests: 2 }]);
  advance(8 * DAY);
  expect(await tracks.run()).toMatchObject([{ changed: true, overdue: false, page: `${s.url}/buy/` }]);
});

test('the budget includes the request for the file', async () => {
  const deeper = ({ path }) =>
    page(
      'Prices',
      '',
      [1, 2, 3].map((n) => [`${path}n${n}/`, 'Price list documents']),
    );
  const s = await site({ '*': (request) => (request.path.includes('.') ? NOT_FOUND : deeper(request)) });
  const { tracks } = await installation({ track: { budget: 8 } });
  expect(await tracks.add(s.url + priceList('01'))).toMatchObject({ state: 'lost', requests: 8 });
});

test('a link that proved to lead to a page is no candidate', async () => {
  const [s, { tracks }] = [await publisher(), await installation()];
  s.routes['/'] = page('Home', '', [['/price/', 'Price']]);
  s.routes['/price/'] = page('Price', 'Ask us');
  expect(await tracks.add(`${s.url}/price.csv`)).toMatchObject({ state: 'lost', candidates: [] });
});

test('a list under a folder named "stats" is not taken for old news', async () => {
  const s = await publisher();
  s.routes['/'] = page('Home', '', [['/stats/prices/', 'Prices']]);
  s.publish(priceList('03'), sheet('march'), '/stats/prices/');
  expect(await (await installation()).tracks.add(s.stale)).toMatchObject({ state: 'locked' });
});
