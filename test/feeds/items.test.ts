import { expect, test } from 'vitest';
import { DAY, installation, movableClock } from '../support/engine.ts';
import { following, rss } from '../support/feeds.ts';
import { NOT_FOUND, page, plain, redirect, site, tree, word, xml } from '../support/site.ts';

const JAM = { title: 'Making jam', link: '/jam', text: 'A summary with <b>oranges</b>' };
const JAM_PAGE = page('Making jam | Kitchen', 'The whole recipe for marmalade');
const SIGN_IN =
  '<title>Sign in</title><form><p>Please sign in to continue</p><input name=user><input type=password></form>';
const hit = async (f, query) => (await f.search(query)).hits[0];

test('an item is found at once, with its date, author, categories and feed', async () => {
  const more = '<author>cook@example.com (Pectin Press)</author><category>Preserves</category>';
  const { s, f, url, added } = await following([{ ...JAM, date: '2024-03-01T10:00Z', more }], {
    options: { tags: ['food'] },
  });
  expect(added).toMatchObject({ url, title: 'News', format: 'rss2.0', items: 1, push: null });
  for (const query of ['oranges', 'pectin', 'preserves', `jam feed:${url}`, 'jam tag:food after:2024-01-01']) {
    expect(await f.paths(query)).toEqual(['/jam']);
  }
  expect(await hit(f, 'oranges')).toMatchObject({
    title: 'Making jam',
    date: '2024-03-01T10:00:00.000Z',
    author: 'Pectin Press',
    categories: ['Preserves'],
    snippet: 'A summary with oranges',
  });
  expect(s.hits('/jam')).toBe(0);
});

test('an item and its page are one document, in which the page comes first', async () => {
  const { s, f, url } = await following([{ ...JAM, date: '2024-03-01' }], { routes: { '/jam': JAM_PAGE } });
  await f.crawl();
  expect([await f.paths('marmalade'), await f.paths('oranges')]).toEqual([['/jam'], ['/jam']]);
  expect(await f.pages.show(`${s.url}/jam`)).toMatchObject({
    title: 'Making jam | Kitchen',
    text: 'The whole recipe for marmalade',
    date: '2024-03-01T00:00:00.000Z',
    feeds: [url],
  });
});

test("items' pages go ahead of the backlog", async () => {
  const s = await site({ ...tree(20, { fanOut: 19 }), '/jam': JAM_PAGE, '/feed.xml': xml(rss([JAM])) });
  const f = await installation();
  await f.crawl([s.url], { maxPages: 1 });
  await f.feeds.add(`${s.url}/feed.xml`);
  s.log.length = 0;
  await f.crawl([s.url], { maxPages: 20 });
  expect(s.log.map(({ path }) => path).filter((path) => path !== '/sitemap.xml')[0]).toBe('/jam');
});

test('full text can be turned off for a feed, and on again', async () => {
  const { s, f, url } = await following([JAM], { routes: { '/jam': JAM_PAGE }, options: { fullText: false } });
  await f.crawl();
  expect([s.hits('/jam'), await f.paths('oranges')]).toEqual([0, ['/jam']]);
  await f.feeds.add(url, { fullText: true });
  await f.crawl();
  expect(await f.paths('marmalade')).toEqual(['/jam']);
});

test.each([
  ['is missing', { '/jam': NOT_FOUND }],
  ['is refused', { '/jam': { status: 403 } }],
  ['is forbidden to robots', { '/jam': JAM_PAGE, '/robots.txt': plain('User-agent: *\nDisallow: /') }],
  ['is a sign-in page', { '/jam': SIGN_IN }],
  ['leads to a sign-in page', { '/jam': redirect('/door?next=/jam', 302), '/door': SIGN_IN }],
  ['leads to the home page', { '/jam': redirect('/'), '/': page('Kitchen', 'Newest: Making jam') }],
  ['leads round in a loop', { '/jam': redirect('/a'), '/a': redirect('/b'), '/b': redirect('/a') }],
])('an item stays as it is while its page %s, and gets its text later', async (_, routes) => {
  const pass = movableClock();
  const { s, f } = await following([JAM], { routes });
  await f.crawl();
  expect(await f.pages.show(`${s.url}/jam`)).toMatchObject({ title: 'Making jam', text: 'A summary with oranges' });
  expect(await f.status()).toMatchObject({ pages: 1 });
  Object.assign(s.routes, { '/jam': JAM_PAGE, '/robots.txt': NOT_FOUND });
  pass(30 * DAY);
  await f.crawl();
  expect(await f.paths('marmalade')).toEqual(['/jam']);
});

test('a sign-in page does not replace a page that was read', async () => {
  const { s, f } = await following([JAM], { routes: { '/jam': JAM_PAGE } });
  await f.crawl();
  s.routes['/jam'] = SIGN_IN;
  await f.crawl([], { refresh: true });
  expect(await f.paths('marmalade')).toEqual(['/jam']);
});

test('an item whose link redirects joins the page at the end, as it does in another feed', async () => {
  const routes = { '/go': redirect('/via', 302), '/via': redirect('/jam'), '/jam': JAM_PAGE };
  const { s, f, publish } = await following([{ ...JAM, link: '/go' }], { routes });
  await f.crawl();
  expect(await publish([{ ...JAM, link: '/go', more: ' ' }])).toMatchObject({ added: 0, updated: 0 });
  s.routes['/other.xml'] = xml(rss([{ ...JAM, link: '/go' }]));
  await f.feeds.add(`${s.url}/other.xml`);
  expect([await f.paths('marmalade'), await f.paths('oranges')]).toEqual([['/jam'], ['/jam']]);
  expect(await f.explain(`${s.url}/go`)).toMatchObject({ url: `${s.url}/jam`, indexed: true });
});

test('two links to one story are one hit, in the feeds of both', async () => {
  const text = page('Making jam', 'Making jam: the whole recipe for marmalade');
  const { s, f, url } = await following([JAM], { routes: { '/jam': text } });
  s.routes['/other.xml'] = xml(rss([{ ...JAM, link: '/jam?from=other' }]));
  await f.feeds.add(`${s.url}/other.xml`);
  await f.crawl();
  expect((await f.search('marmalade')).hits).toMatchObject([{ feeds: [url, `${s.url}/other.xml`] }]);
});

test('items whose pages are all one empty shell stay apart', async () => {
  const items = [1, 2, 3].map((n) => ({ title: `Story ${word(n)}`, link: `/${n}` }));
  const { f } = await following(items, { routes: { '*': page('App', 'Loading the application') } });
  await f.crawl();
  expect(await f.paths('story')).toEqual(['/1', '/2', '/3']);
});

test('a page is fetched again in its first week and when its entry changes, or once a source reaches it', async () => {
  const pass = movableClock();
  const { s, f, publish } = await following([JAM], {
    routes: { '/jam': JAM_PAGE, '/': page('Home', 'welcome', ['/jam']) },
  });
  async function fetchesOver(days) {
    const before = s.hits('/jam');
    for (const step of days) {
      pass(step * DAY);
      await f.crawl();
    }
    return s.hits('/jam') - before;
  }
  expect(await fetchesOver([0, 2, 4])).toBe(3);
  expect(await fetchesOver([10, 30])).toBe(0);
  await publish([{ ...JAM, text: 'With lemons' }]);
  expect(await fetchesOver([0, 30])).toBe(1);
  await f.sources.add([s.url]);
  expect(await fetchesOver([0, 30])).toBe(2);
});

test.each([false, true])('with feeds.keepGone = %s, a 404 after the page was read decides', async (keepGone) => {
  const { s, f, publish } = await following([JAM], { routes: { '/jam': JAM_PAGE }, settings: { feeds: { keepGone } } });
  await f.crawl();
  s.routes['/jam'] = NOT_FOUND;
  await f.crawl([], { refresh: true });
  await publish([{ ...JAM, more: ' ' }]);
  expect(await f.paths('marmalade oranges')).toEqual(keepGone ? ['/jam'] : []);
  s.routes['/jam'] = JAM_PAGE;
  await f.crawl([], { refresh: true });
  expect(await f.paths('+marmalade +oranges')).toEqual(['/jam']);
});

test('a page that says noindex takes its item out', async () => {
  const { f } = await following([JAM], {
    routes: { '/jam': { body: JAM_PAGE, headers: { 'x-robots-tag': 'noindex' } } },
  });
  await f.crawl();
  expect(await f.paths('oranges')).toEqual([]);
});

test('a removed item stays out until it is restored', async () => {
  const { s, f, publish } = await following([JAM]);
  await f.pages.remove(`${s.url}/jam`);
  await publish([{ ...JAM, text: 'More oranges' }]);
  expect(await f.paths('oranges')).toEqual([]);
  await f.pages.restore(`${s.url}/jam`);
  expect(await f.paths('oranges')).toEqual(['/jam']);
});

test('a page that a source and a feed both hold outlives either', async () => {
  const { s, f, url } = await following([JAM], {
    routes: { '/jam': JAM_PAGE, '/': page('Home', 'welcome', ['/jam']) },
  });
  await f.crawl([s.url]);
  await f.sources.remove(s.url);
  expect(await f.paths('marmalade welcome')).toEqual(['/jam']);
  await f.crawl([s.url]);
  await f.feeds.remove(url);
  expect([await f.paths('marmalade'), await f.paths('oranges')]).toEqual([['/jam'], []]);
});

test('only a web address becomes a hit', async () => {
  const { s, f } = await following(
    ['javascript:alert(1)', 'file:///notes.txt'].map((link) => ({ title: `Jam ${word(link)}`, link })),
  );
  expect((await f.find('jam')).map((url) => url.split('#')[0])).toEqual([`${s.url}/`, `${s.url}/`]);
});
