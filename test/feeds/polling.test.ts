import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { eventually, HOUR, installation, movableClock } from '../support/engine.ts';
import { following, rss } from '../support/feeds.ts';
import { page, redirect, site, tree, word, xml } from '../support/site.ts';

const story = (n) => ({ title: `Story ${word(n)}`, link: `/${n}` });
const minutesToPoll = async (f) => (Date.parse((await f.feeds.list())[0].nextPoll) - Date.now()) / 60_000;

test('polls are conditional and only when due, and items that scroll out stay', async () => {
  const pass = movableClock();
  const { s, f } = await following([story(1)]);
  expect((await f.feeds.poll()).polled).toBe(0);
  pass(HOUR / 2);
  expect(await f.feeds.poll()).toMatchObject({ polled: 1, added: 0 });
  expect(s.log.at(-1).status).toBe(304);
  s.routes['/feed.xml'] = xml(rss([story(2)]));
  pass(HOUR / 2);
  expect((await f.crawl()).items).toEqual({ added: 1, updated: 0 });
  expect(await f.paths('story')).toEqual(['/1', '/2']);
});

test('a feed is left alone for as long as it or its server asks', async () => {
  const { s, f } = await following([story(1)], { channel: '<ttl>120</ttl>' });
  expect(await minutesToPoll(f)).toBeCloseTo(120, 0);
  s.routes['/feed.xml'].headers = { 'cache-control': 'public, max-age=14400', age: '3600' };
  await f.feeds.poll({ all: true });
  expect(await minutesToPoll(f)).toBeCloseTo(180, 0);
});

test('a permanent redirect moves a feed, and its old address still names it', async () => {
  const { s, f, url } = await following([story(1)]);
  Object.assign(s.routes, { '/new': xml(rss([story(1), story(2)])), '/feed.xml': redirect('/new', 302) });
  await f.feeds.poll({ all: true });
  expect((await f.feeds.list())[0].url).toBe(url);
  s.routes['/feed.xml'] = redirect('/new');
  await f.feeds.poll({ all: true });
  expect(await f.paths(`story feed:${s.url}/new`)).toEqual(['/1', '/2']);
  expect(await f.feeds.remove(url)).toEqual({ url: `${s.url}/new`, removed: 2 });
});

test('a feed that moves to where another is becomes one with it', async () => {
  const { s, f } = await following([story(1), story(2)], { options: { tags: ['a'] } });
  s.routes['/new'] = xml(rss([story(2), story(3)]));
  await f.feeds.add(`${s.url}/new`, { tags: ['b'] });
  s.routes['/feed.xml'] = redirect('/new');
  await f.feeds.poll({ all: true });
  expect(await f.feeds.list()).toMatchObject([{ url: `${s.url}/new`, items: 3, tags: ['a', 'b'] }]);
});

test.each([
  [{ status: 500 }, /500/],
  [redirect('/parked'), /web page/],
  [xml(''), /empty/],
])('a failing feed backs off, is reported with its cause, and recovers: %j', async (answer, cause) => {
  const pass = movableClock();
  const { s, f, url } = await following([story(1)], { routes: { '/parked': page('For sale', 'Buy this domain') } });
  s.routes['/feed.xml'] = answer;
  const waits = [];
  for (const _ of [1, 2, 3]) {
    pass(HOUR);
    expect((await f.feeds.poll()).problems).toEqual([{ url, message: expect.stringMatching(cause) }]);
    waits.push(Math.round(await minutesToPoll(f)));
  }
  expect(waits).toEqual([1, 2, 4]);
  expect(await f.status()).toMatchObject({ pages: 1, feeds: 1, failingFeeds: 1 });
  s.routes['/feed.xml'] = xml(rss([story(2)]));
  pass(HOUR);
  expect((await f.feeds.poll()).added).toBe(1);
  expect(await f.feeds.list()).toMatchObject([{ url, error: null, failures: 0 }]);
});

test('Retry-After binds every feed of the host, even when all are asked for', async () => {
  const { s, f } = await following([story(1)]);
  s.routes['/b.xml'] = xml(rss([]));
  await f.feeds.add(`${s.url}/b.xml`);
  s.routes['/feed.xml'] = s.routes['/b.xml'] = { status: 429, headers: { 'retry-after': '3600' } };
  s.log.length = 0;
  await f.feeds.poll({ all: true });
  await f.feeds.poll({ all: true });
  expect([s.log.length, Math.round(await minutesToPoll(f))]).toEqual([1, 60]);
});

test('polls and a crawl keep one pace at a host, and neither waits for the other to end', async () => {
  const { s, f } = await following([], {
    routes: tree(30),
    settings: { fetch: { delay: 0.1 } },
    options: { every: 0.1 },
  });
  await f.sources.add([s.url]);
  f.keepRunning();
  await eventually(async () => (await f.find('common')).length > 8 && s.hits('/feed.xml') > 2).toBe(true);
  expect(Math.min(...s.log.slice(1).map(({ at }, i) => at - s.log[i].at))).toBeGreaterThanOrEqual(100);
});

test('a feed that does not answer holds up no other, and new items arrive by themselves', async () => {
  const slow = await site({ '/feed.xml': xml(rss([])) });
  const { s, f } = await following([], { options: { every: 0.2 } });
  await f.feeds.add(`${slow.url}/feed.xml`, { every: 0.1 });
  slow.routes['/feed.xml'] = () => undefined;
  f.keepRunning();
  await sleep(300);
  Object.assign(s.routes, { '/feed.xml': xml(rss([story(1)])), '/1': page('Story', 'marmalade') });
  await eventually(() => f.paths('marmalade')).toEqual(['/1']);
});

test('a list page is a feed of its links', async () => {
  const list = (...ns) =>
    `<nav><a href="/about">About</a></nav><main><ul>${ns.map((n) => `<li><a href="/${n}">Notice number ${word(n)}</a></li>`).join('')}</ul></main><aside><a href="/ad">Notice this offer</a></aside>`;
  const s = await site({ '/list': list(1, 2) });
  const f = await installation();
  expect(await f.feeds.add(`${s.url}/list`, { page: true })).toMatchObject({ format: 'page', items: 2 });
  s.routes['/list'] = list(2, 3);
  expect((await f.feeds.poll({ all: true })).added).toBe(1);
  expect((await f.feeds.add(`${s.url}/list`, { select: 'aside' })).items).toBe(4);
  expect(await f.paths('notice')).toEqual(['/1', '/2', '/3', '/ad']);
});

test.each([
  ['/missing', {}, /404/],
  ['/page', {}, /leads to no feed; --page/],
  ['/page', { select: '.nothing' }, /no links under \.nothing/],
  ['/page', { select: 'a[' }, /selector/],
  ['/page', { every: 'often' }, /time between polls/],
])('adding %s with %j is refused, and nothing is stored', async (path, options, message) => {
  const s = await site({ '/page': page('Home', 'welcome') });
  const f = await installation();
  await expect(f.feeds.add(s.url + path, options)).rejects.toThrow(message);
  expect(await f.feeds.list()).toEqual([]);
});
