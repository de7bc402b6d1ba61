import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DAY, eventually, installation, movableClock } from '../support/engine.ts';
import { NOT_FOUND, page, plain, redirect, site } from '../support/site.ts';
import { priceList, publisher, sheet, storedFiles, wordIn } from './publisher.ts';

async function tracked(settings = {}, options = {}) {
  const [s, freshet] = [await publisher(), await installation(settings)];
  const first = await freshet.tracks.add(s.stale, options);
  async function run() {
    s.log.length = 0;
    return (await freshet.tracks.run())[0];
  }
  return { s, freshet, first, run };
}

test('a dead link leads to the current edition, and the requests are counted', async () => {
  const { s, first } = await tracked();
  expect(first).toMatchObject({ name: 'price', state: 'locked', changed: true, error: null, delivery: null });
  expect(first).toMatchObject({ url: s.url + priceList('03'), page: `${s.url}/prices/`, editionDate: '2025-03-01' });
  expect([wordIn(first.file), first.requests]).toEqual(['march', s.log.length]);
});

test('a quiet day costs robots.txt, the page and a "not modified"', async () => {
  const advance = movableClock();
  const { s, run } = await tracked();
  advance(DAY + 1);
  expect(await run()).toMatchObject({ state: 'locked', changed: false, requests: 3 });
  expect(s.log.map(({ status }) => status)).toEqual([404, 200, 304]);
});

test('new content at the old address is an edition, and old content at a new one is not', async () => {
  const { s, freshet, run } = await tracked();
  s.routes[priceList('03')] = sheet('corrected');
  expect(await run()).toMatchObject({ changed: true });
  s.publish(priceList('04'), sheet('corrected'));
  expect(await run()).toMatchObject({ changed: false, url: s.url + priceList('04') });
  expect((await freshet.tracks.editions('price')).map(({ file }) => wordIn(file))).toEqual(['corrected', 'march']);
});

test('a server that always says "not modified" is found out in a week, and not believed again', async () => {
  const advance = movableClock();
  const { s, run } = await tracked();
  let word = 'first';
  s.routes[priceList('03')] = ({ headers }) =>
    headers['if-none-match'] === '"same"' ? { status: 304 } : { ...sheet(word), headers: { etag: '"same"' } };
  await run();
  word = 'second';
  advance(8 * DAY);
  expect(wordIn((await run()).file)).toBe('second');
  word = 'third';
  expect(wordIn((await run()).file)).toBe('third');
});

test.each([
  ['a server error', '/prices/', { status: 500 }],
  ['a refusal', '/prices/', { status: 403 }],
  ['a sign-in page', '/prices/', '<title>Sign in</title><form><input type="password"></form>'],
  ['a server error at the file', priceList('03'), { status: 502 }],
])('%s is an error that keeps the lock and starts no search', async (_, path, answer) => {
  const { s, first, run } = await tracked();
  const before = s.routes[path];
  s.routes[path] = answer;
  expect(await run()).toMatchObject({ state: 'locked', url: first.url, error: expect.stringContaining(path) });
  expect(s.hits('/')).toBe(0);
  s.routes[path] = before;
  expect(await run()).toMatchObject({ state: 'locked', error: null });
});

test('when the page is gone the spider goes out again', async () => {
  const { s, run } = await tracked();
  s.routes['/prices/'] = NOT_FOUND;
  s.routes['/'] = page('Home', 'Wholesale', [['/buy/', 'Prices']]);
  s.publish(priceList('04'), sheet('april'), '/buy/');
  expect(await run()).toMatchObject({ state: 'locked', changed: true, page: `${s.url}/buy/` });
});

test('a redesign is followed at once, even the day after a broken link', async () => {
  const { s, run } = await tracked();
  s.publish(priceList('04'), NOT_FOUND);
  await run();
  s.routes['/prices/'] = NOT_FOUND;
  s.routes['/'] = page('Home', 'Wholesale', [['/buy/', 'Prices']]);
  s.publish(priceList('05'), sheet('may'), '/buy/');
  expect(wordIn((await run()).file)).toBe('may');
});

test('a page that is left with only older editions does not hold the scout', async () => {
  const { s, run } = await tracked();
  s.publish(priceList('02'), sheet('february'));
  s.routes['/'] = page('Home', 'Wholesale', [['/buy/', 'Prices']]);
  s.publish(priceList('04'), sheet('april'), '/buy/');
  expect(wordIn((await run()).file)).toBe('april');
});

test('a site that has lost the file is not searched every day', async () => {
  const advance = movableClock();
  const { s, run } = await tracked();
  s.routes['/prices/'] = s.routes[priceList('03')] = NOT_FOUND;
  const searches = [];
  for (const days of [1, 1, 1, 1, 1, 7]) {
    advance(days * DAY);
    expect(await run()).toMatchObject({ state: 'lost', url: null, file: expect.any(String) });
    searches.push(s.hits('/'));
  }
  expect(searches).toEqual([1, 1, 1, 0, 0, 1]);
});

test.each([
  ['a page that claims to be CSV', { type: 'text/csv', body: page('Oops', 'Nothing here') }],
  ['an empty body', { type: 'text/csv', body: '' }],
  ['a line of text', plain('File not found')],
  ['a detour to a sign-in page', redirect('/', 302)],
  ['a 404', NOT_FOUND],
])('%s is never the file, and the run after it is mended locks again', async (_, answer) => {
  const { s, freshet, first, run } = await tracked();
  s.publish(priceList('04'), answer);
  const track = await run();
  expect(track).toMatchObject({ changed: false, sha256: first.sha256, warnings: [expect.stringContaining('04-01')] });
  expect(track.state).not.toBe('locked');
  expect(storedFiles(freshet.data)).toHaveLength(1);
  s.publish(priceList('04'), sheet('april'));
  expect(await run()).toMatchObject({ state: 'locked', changed: true, warnings: [] });
});

test('a file that robots.txt forbids is not fetched', async () => {
  const [s, freshet] = [await publisher(), await installation()];
  s.routes['/robots.txt'] = plain('User-agent: *\nDisallow: /files/');
  expect(await freshet.tracks.add(s.stale)).toMatchObject({ file: null, url: null });
  expect(s.hits(priceList('03'))).toBe(0);
});

test('a live link on no page is kept: locked if it never moves, unsure if it names an edition', async () => {
  const s = await site({ '/data/rates.csv': sheet('plain'), [priceList('03')]: sheet('dated') });
  const { tracks } = await installation();
  expect(await tracks.add(`${s.url}/data/rates.csv`)).toMatchObject({ state: 'locked', page: null, changed: true });
  expect(await tracks.add(s.url + priceList('03'))).toMatchObject({ state: 'unsure', url: null, changed: true });
  expect(await tracks.confirm('price')).toMatchObject({ state: 'locked', changed: false });
  expect(await tracks.run()).toMatchObject([
    { state: 'locked', requests: 1 },
    { state: 'locked', requests: 1 },
  ]);
});

test('crawled pages spare the spider its requests', async () => {
  const s = await publisher();
  const sections = Array.from({ length: 12 }, (_, n) => `/s${n}/`);
  s.routes['/'] = page('Home', 'Wholesale', sections);
  for (const path of sections) s.routes[path] = page(path, `About ${path}`, path === '/s11/' ? ['/n/7/'] : []);
  s.routes['/prices/'] = NOT_FOUND;
  s.publish(priceList('03'), sheet('march'), '/n/7/');
  const freshet = await installation();
  await freshet.crawl([s.url]);
  const track = await freshet.tracks.add(s.stale);
  expect(track.state).toBe('locked');
  expect(track.requests).toBeLessThan(8);
});

test('reject withdraws an edition, and confirm teaches the link that is followed from then on', async () => {
  const { s, freshet, run } = await tracked();
  const offer = (month) => {
    s.routes[`/files/tariff_2025-${month}.csv`] = sheet(`tariff${month}`);
    s.routes['/prices/'] = page('Prices', '', [
      [priceList('03'), 'Wholesale price list'],
      [`/files/tariff_2025-${month}.csv`, 'Tariff'],
    ]);
  };
  offer('03');
  expect(await freshet.tracks.reject('price')).toMatchObject({ url: null, file: null });
  expect(await freshet.find('wholesale')).toEqual([]);
  await expect(freshet.tracks.confirm('price', `${s.url}/prices/`)).rejects.toThrow('A web page came');
  expect(await freshet.tracks.confirm('price', `${s.url}/files/tariff_2025-03.csv`)).toMatchObject({
    state: 'locked',
    changed: true,
  });
  offer('04');
  expect(await run()).toMatchObject({ changed: true, url: `${s.url}/files/tariff_2025-04.csv` });
});

test('confirming a link that is on another page makes that the page to watch', async () => {
  const { s, freshet } = await tracked();
  s.routes['/'] = page('Home', 'Wholesale', [['/rates/', 'Tariffs']]);
  s.publish('/files/tariff_2025-03.csv', sheet('tariff'), '/rates/');
  const track = await freshet.tracks.confirm('price', `${s.url}/files/tariff_2025-03.csv`);
  expect(track).toMatchObject({ state: 'locked', page: `${s.url}/rates/` });
});

test('an edition that is unlike the last comes with a warning', async () => {
  const { s, run } = await tracked();
  s.publish(priceList('04'), { type: 'text/csv', body: `PK\x03\x04${'x'.repeat(5000)}` });
  expect((await run()).warnings).toEqual([expect.stringMatching(/type is zip, and was text; its size is 5,004/)]);
});

test('a file is overdue until a new edition comes', async () => {
  const advance = movableClock();
  const { s, run } = await tracked({}, { expect: '30d' });
  advance(31 * DAY);
  expect(await run()).toMatchObject({ state: 'locked', overdue: true });
  s.publish(priceList('04'), sheet('april'));
  expect(await run()).toMatchObject({ overdue: false });
});

test('a stored file that was taken away is fetched again, as the same edition', async () => {
  const { first, run } = await tracked();
  rmSync(first.file);
  expect(await run()).toMatchObject({ changed: false, file: first.file });
  expect(wordIn(first.file)).toBe('march');
});

test('two runs at once do the work once', async () => {
  const { s, freshet } = await tracked();
  const other = await freshet.reopen();
  await other.tracks.list();
  s.publish(priceList('04'), sheet('april'));
  s.log.length = 0;
  const runs = await Promise.all([freshet.tracks.run(), other.tracks.run()]);
  expect(
    runs
      .flat()
      .map(({ changed }) => changed)
      .sort(),
  ).toEqual([false, true]);
  expect(s.log).toHaveLength(2);
});

test('a running engine scouts when a day has passed', async () => {
  const advance = movableClock();
  const { s, freshet } = await tracked();
  s.publish(priceList('04'), sheet('april'));
  advance(DAY + 1);
  freshet.keepRunning();
  await eventually(() => freshet.paths('april')).toEqual([priceList('04')]);
});

test('the same URL keeps its default name, and another gets its own', async () => {
  const { s, freshet } = await tracked();
  const other = await publisher();
  const names = [];
  for (const url of [other.stale, s.stale, other.stale]) names.push((await freshet.tracks.add(url)).name);
  expect(names).toEqual(['price-2', 'price', 'price-2']);
});
