import { expect, test } from 'vitest';
import { eventually, HOUR, movableClock } from '../../support/engine.ts';
import { publisher, served, statusOf } from '../../support/hub.ts';
import { NOT_FOUND, page, plain, redirect, word } from '../../support/site.ts';

const KEY = 'a1b2c3d4-e5f6';

async function keyed() {
  const [news, f] = [await publisher(), await served()];
  news.routes[`/${KEY}.txt`] = plain(`\uFEFF${KEY}\r\n`);
  const send = (body) => statusOf(`${f.url}/indexnow`, { method: 'POST', body: JSON.stringify(body) });
  const submit = (paths, more = {}) =>
    send({ host: news.host, key: KEY, urlList: paths.map((path) => news.url + path), ...more });
  return { news, f, send, submit };
}

async function crawled(options = {}) {
  const parts = await keyed();
  await parts.f.sources.add([parts.news.url], options);
  await eventually(() => parts.f.find('welcome')).toHaveLength(1);
  return parts;
}

test('new, changed and deleted pages are fetched, and the key file only once', async () => {
  const { news, f, submit } = await crawled();
  expect(await statusOf(`${f.url}/indexnow?${new URLSearchParams({ url: `${news.url}/0.html`, key: KEY })}`)).toBe(200);
  await eventually(() => f.has(0)).toBe(true);
  news.routes['/0.html'] = page('Story', word('changed'));
  expect(await submit(['/0.html'])).toBe(200);
  await eventually(() => f.has('changed')).toBe(true);
  news.routes['/0.html'] = NOT_FOUND;
  expect(await submit(['/0.html'], { host: new URL(news.url).hostname })).toBe(200);
  await eventually(() => f.has('changed')).toBe(false);
  expect(news.hits(`/${KEY}.txt`)).toBe(1);
});

test('each fault has its status, and has no page fetched', async () => {
  const { news, f, send, submit } = await crawled();
  const stranger = await publisher();
  news.routes['/echoes-key.txt'] = plain('No such file: echoes-key');
  news.routes['/goes-away.txt'] = redirect(`${stranger.url}/key.txt`);
  news.routes['/docs/key.txt'] = plain(KEY);
  const faults = [
    [400, { urlList: [] }],
    [400, { urlList: ['/0.html'] }],
    [400, { urlList: new Array(10_001).fill(news.url) }],
    [400, { key: undefined }],
    [400, { host: undefined }],
    [403, { key: 'missing-key' }],
    [403, { key: 'echoes-key' }],
    [403, { key: 'goes-away' }],
    [403, { host: stranger.host, urlList: [`${stranger.url}/0.html`] }],
    [422, { key: 'short' }],
    [422, { key: '../../etc/passwd' }],
    [422, { host: stranger.host }],
    [422, { urlList: [`${news.url}/0.html`, `${stranger.url}/0.html`] }],
    [422, { keyLocation: `${stranger.url}/key.txt` }],
    [422, { keyLocation: `${news.url}/docs/key.txt` }],
  ];
  for (const [status, fault] of faults) expect(await submit(['/0.html'], fault), JSON.stringify(fault)).toBe(status);
  expect(await send([])).toBe(400);
  expect(await statusOf(`${f.url}/indexnow`)).toBe(400);

  news.routes['/docs/a.html'] = page('Docs', word('docs'));
  expect(await submit(['/docs/a.html'], { keyLocation: `${news.url}/docs/key.txt` })).toBe(200);
  await eventually(() => f.has('docs')).toBe(true);
  expect([news.hits('/0.html'), stranger.log.length]).toEqual([0, 0]);
});

test('made-up keys soon get a 429, which spares the real one', async () => {
  const { submit } = await crawled();
  expect(await submit(['/'])).toBe(200);
  const statuses = await Promise.all(Array.from({ length: 30 }, (_, n) => submit(['/'], { key: `made-up-${n}` })));
  expect(statuses.filter((status) => status === 429).length).toBeGreaterThan(15);
  expect(await submit(['/'])).toBe(200);
});

test('a submission whose key cannot be checked yet is kept, across a restart', async () => {
  const advance = movableClock();
  const { news, f, submit } = await crawled();
  news.routes[`/${KEY}.txt`] = { status: 500 };
  expect(await submit(['/0.html'])).toBe(202);
  await f.stop();
  expect(news.hits('/0.html')).toBe(0);
  news.routes[`/${KEY}.txt`] = plain(KEY);
  advance(HOUR);
  const again = await served({ data: f.data });
  await eventually(() => again.has(0)).toBe(true);
});

test.each([
  ['scope', { exclude: ['/0\\.html'] }],
  ['depth', { depth: 0 }],
  ['budget', { maxPages: 1 }],
])("a source's %s holds", async (_, options) => {
  const { news, f, submit } = await crawled(options);
  news.routes['/'] = page('Home', word('changed'));
  expect(await submit(['/0.html', '/'])).toBe(200);
  await eventually(() => f.has('changed')).toBe(true);
  expect(news.hits('/0.html')).toBe(0);
});

test("an item's page is fetched again, and an unknown page of its site has the feed polled", async () => {
  const { news, f, submit } = await keyed();
  await f.feeds.add(news.feedUrl);
  await eventually(() => f.find('"all about"')).toHaveLength(1);
  news.routes['/0.html'] = page(`Story ${word(0)}`, word('changed'));
  news.publish(1);
  expect(await submit(['/0.html', '/1.html', '/unlisted.html'])).toBe(200);
  await eventually(async () => [await f.has('changed'), await f.has(1)]).toEqual([true, true]);
  expect(news.hits('/unlisted.html')).toBe(0);
});
