import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { DAY, eventually, installation, movableClock } from '../support/engine.ts';
import { page, plain, redirect, site, tree, word } from '../support/site.ts';

const home = (...links) => page('Home', 'welcome', links);
const gaps = (log) => log.slice(1).map(({ at }, i) => at - log[i].at);

/** Wraps routes so that each takes a moment, and counts how many are served at once. */
function slowly(routes) {
  const load = { now: 0, most: 0 };
  const slow = (answer) => async () => {
    load.most = Math.max(load.most, ++load.now);
    await sleep(30);
    load.now -= 1;
    return answer;
  };
  return { load, routes: Object.fromEntries(Object.entries(routes).map(([path, answer]) => [path, slow(answer)])) };
}

test('robots.txt is read once and obeyed, and explain names its rule', async () => {
  const s = await site({
    '/robots.txt': plain('User-agent: *\nDisallow: /\n\nUser-agent: freshet\nDisallow: /staff/'),
    '/': home('/staff/pay', '/open'),
    '/open': page('Open', 'marmalade'),
  });
  const f = await installation();
  const summary = await f.crawl([s.url]);
  expect([s.hits('/robots.txt'), s.hits('/staff/pay'), s.hits('/open')]).toEqual([1, 0, 1]);
  expect(summary).toMatchObject({ fetched: 2, indexed: 2, skipped: 1, reasons: [{ reason: 'robots', count: 1 }] });
  for (const path of ['/staff/pay', '/staff/never-linked']) {
    expect(await f.explain(s.url + path)).toMatchObject({
      indexed: false,
      reason: 'robots',
      rule: 'Disallow: /staff/',
    });
  }
});

test('a page that robots.txt comes to forbid leaves, and returns when it is allowed again', async () => {
  const pass = movableClock();
  const s = await site(tree(2));
  const f = await installation();
  await f.crawl([s.url]);
  s.routes['/robots.txt'] = plain('User-agent: *\nDisallow: /1');
  await f.crawl([], { refresh: true });
  expect(await f.paths('common')).toEqual(['/']);
  delete s.routes['/robots.txt'];
  pass(DAY + 1);
  await f.crawl();
  expect(await f.paths('common')).toEqual(['/', '/1.html']);
});

test('nothing is fetched while robots.txt cannot be read, and the next run tries again', async () => {
  const s = await site({ ...tree(2), '/robots.txt': { status: 500 } });
  const f = await installation();
  const summary = await f.crawl([s.url]);
  expect(summary).toMatchObject({ failed: 1, noSeedFetched: true, reasons: [{ reason: 'robots-unavailable' }] });
  expect(s.hits('/')).toBe(0);
  delete s.routes['/robots.txt'];
  expect(await f.crawl()).toMatchObject({ indexed: 2, noSeedFetched: false });
});

test("robots.txt can be turned off for one's own site", async () => {
  const s = await site({ ...tree(2), '/robots.txt': plain('User-agent: *\nDisallow: /') });
  const f = await installation();
  expect((await f.crawl([s.url])).failedSeeds[0].message).toContain('robots.txt forbids');
  const own = await f.reopen({ sites: { [s.url]: { fetch: { robots: false } } } });
  expect((await own.crawl()).indexed).toBe(2);
});

test.each([0.05, 0.3])('a delay of %s s lies between any two requests, robots.txt included', async (delay) => {
  const s = await site(tree(4));
  await (await installation({ fetch: { delay } })).crawl([s.url]);
  expect(s.log).toHaveLength(6);
  expect(Math.min(...gaps(s.log))).toBeGreaterThanOrEqual(delay * 1000);
});

test('Crawl-delay slows a crawl, even with several requests at once allowed', async () => {
  const s = await site({ ...tree(4), '/robots.txt': plain('User-agent: *\nCrawl-delay: 0.2') });
  await (await installation({ fetch: { perHost: 4 } })).crawl([s.url]);
  expect(Math.min(...gaps(s.log))).toBeGreaterThanOrEqual(200);
});

test('a host whose Crawl-delay is too long is skipped, until the limit is raised', async () => {
  const s = await site({ '/': home(), '/robots.txt': plain('User-agent: *\nCrawl-delay: 0.5') });
  const f = await installation({ fetch: { maxCrawlDelay: 0.2 } });
  expect((await f.crawl([s.url])).noSeedFetched).toBe(true);
  expect(await f.explain(s.url)).toMatchObject({ reason: 'crawl-delay', message: /fetch.maxCrawlDelay/ });
  expect(s.hits('/')).toBe(0);
  expect((await (await f.reopen()).crawl()).indexed).toBe(1);
});

test.each([1, 3])('a host gets at most %s requests at once', async (perHost) => {
  const { load, routes } = slowly(tree(13, { fanOut: 12 }));
  const s = await site(routes);
  expect((await (await installation({ fetch: { perHost } })).crawl([s.url])).indexed).toBe(13);
  expect(load.most).toBe(perHost);
});

test('fetch.concurrency limits how many hosts are asked at once', async () => {
  const { load, routes } = slowly(tree(3));
  const sites = await Promise.all([1, 2, 3, 4].map(() => site(routes)));
  await (await installation({ fetch: { concurrency: 2 } })).crawl(sites.map(({ url }) => url));
  expect(load.most).toBeLessThanOrEqual(2);
  expect(sites.map((s) => s.hits('/2.html'))).toEqual([1, 1, 1, 1]);
});

test.runIf(process.platform === 'linux')('a host that does not answer holds up no other', async () => {
  const [silent, quick] = [await site({ '/': () => undefined }), await site(tree(60))];
  const f = await installation({ fetch: { timeout: 600 } });
  await f.sources.add([silent.url, quick.url]);
  f.keepRunning();
  await eventually(() => f.find(word(59))).toHaveLength(1);
  expect(silent.hits('/')).toBe(1);
});

test.each([
  ['429 with Retry-After', { status: 429, headers: { 'retry-after': '2' } }, 2000],
  ['503 without it', { status: 503 }, 1000],
])('after %s the whole host is left alone, and the page is fetched later', async (_, busy, pause) => {
  const s = await site({ ...tree(3), '/1.html': () => (s.hits('/1.html') === 1 ? busy : page('A', 'marmalade')) });
  const f = await installation();
  expect(await f.crawl([s.url])).toMatchObject({ indexed: 3, failed: 0 });
  expect(gaps(s.log)[s.log.findIndex(({ status }) => status === busy.status)]).toBeGreaterThanOrEqual(pause - 1);
});

test('a pause of over a minute ends the crawl, and binds the next one', async () => {
  const pass = movableClock();
  const s = await site({ ...tree(3), '/1.html': { status: 429, headers: { 'retry-after': '3600' } } });
  const f = await installation();
  expect(await f.crawl([s.url])).toMatchObject({ indexed: 1, failed: 1, queued: 2 });
  expect((await f.status()).pausedHosts).toHaveLength(1);
  const requests = s.log.length;
  expect((await f.crawl([], { refresh: true })).failedSeeds[0].message).toContain('left alone until');
  expect(s.log).toHaveLength(requests);
  Object.assign(s.routes, tree(3));
  pass(3600);
  expect((await f.crawl()).indexed).toBe(2);
});

test('a page that fails is tried briefly, then left for the next run', async () => {
  const s = await site({ ...tree(4), '/1.html': { status: 500 }, '/2.html': { status: 403 } });
  const f = await installation();
  expect(await f.crawl([s.url])).toMatchObject({ indexed: 2, failed: 2 });
  expect([s.hits('/1.html'), s.hits('/2.html')]).toEqual([3, 1]);
  expect(await f.status()).toMatchObject({ pages: 2, queued: 2, failing: [{ count: 1 }, { count: 1 }] });
  Object.assign(s.routes, tree(4));
  expect(await f.crawl()).toMatchObject({ fetched: 2, indexed: 2 });
  expect(await f.status()).toMatchObject({ pages: 4, queued: 0, failing: [] });
});

test('a site that is down is not asked for every page', async () => {
  const s = await site(tree(200));
  const f = await installation();
  await f.crawl([s.url]);
  for (const path of Object.keys(s.routes)) s.routes[path] = { status: 502 };
  s.log.length = 0;
  expect((await f.crawl([], { refresh: true })).noSeedFetched).toBe(true);
  expect(s.log.length).toBeLessThan(70);
  expect(await f.status()).toMatchObject({ pages: 200 });
});

test('noindex and nofollow are obeyed, in the page and in a header', async () => {
  const meta = (content) => `<meta name=robots content="${content}">`;
  const s = await site({
    '/': `${home('/a', '/b', '/c')}<a rel=nofollow href=/d>d</a>`,
    '/a': page('A', 'hidden', ['/behind-a'], meta('noindex')),
    '/b': page('B', 'shown', ['/behind-b'], meta('nofollow')),
    '/c': { body: page('C', 'hidden too'), headers: { 'x-robots-tag': 'noindex' } },
    '/behind-a': page('Behind', 'shown too'),
  });
  const f = await installation();
  await f.crawl([s.url]);
  expect([await f.paths('hidden'), await f.paths('shown')]).toEqual([[], ['/b', '/behind-a']]);
  expect([s.hits('/behind-b'), s.hits('/d'), await f.why(`${s.url}/c`)]).toEqual([0, 0, 'noindex']);
});

test('a page leaves when its unavailable_after has passed', async () => {
  const pass = movableClock();
  const headers = { 'x-robots-tag': `unavailable_after: ${new Date(Date.now() + 60_000).toISOString()}` };
  const s = await site({ '/': { body: home(), headers } });
  const f = await installation();
  expect((await f.crawl([s.url])).indexed).toBe(1);
  pass(61);
  await f.crawl();
  expect([await f.find('welcome'), await f.why(s.url)]).toEqual([[], 'expired']);
});

test('redirects end at their limit, and loops are named', async () => {
  const s = await site({
    '/': home('/hop?0', '/self', '/ping'),
    '/hop': ({ url }) => redirect(`/hop?${Number(url.split('?')[1]) + 1}`),
    '/self': redirect('/self'),
    '/ping': redirect('/pong'),
    '/pong': redirect('/ping'),
  });
  const f = await installation({ fetch: { maxRedirects: 3 } });
  await f.crawl([s.url]);
  expect([s.hits('/hop'), s.hits('/self'), s.hits('/ping')]).toEqual([4, 1, 1]);
  const reasons = await Promise.all(['/hop?3', '/self', '/ping'].map((path) => f.why(s.url + path)));
  expect(reasons).toEqual(['too-many-redirects', 'redirect-loop', 'redirect-loop']);
});

test('a server that insists on a session id gets it, and the hit has none', async () => {
  const s = await site({
    '/': redirect('/?PHPSESSID=0123456789abcdef0123456789abcdef', 302),
    '/?PHPSESSID=0123456789abcdef0123456789abcdef': home(),
  });
  const f = await installation();
  await f.crawl([s.url]);
  expect(await f.find('welcome')).toEqual([`${s.url}/`]);
});

test('an oversized page is indexed as far as it was read, and explain says so', async () => {
  const s = await site({ '/': page('Long', `early ${'filler '.repeat(1000)} late`) });
  const f = await installation({ fetch: { maxBytes: 2000 } });
  await f.crawl([s.url]);
  expect([await f.paths('early'), await f.paths('late')]).toEqual([['/'], []]);
  expect(await f.explain(s.url)).toMatchObject({ indexed: true, rule: 'fetch.maxBytes' });
});

test('a page that takes too long to read costs only itself', async () => {
  const s = await site({ ...tree(5), '/1.html': '<b>x</b> '.repeat(1e6) });
  const f = await installation({ sites: { [`${s.url}/1.html`]: { extract: { timeout: 0.01 } } } });
  expect(await f.crawl([s.url])).toMatchObject({ indexed: 4, failed: 1 });
  expect((await f.explain(`${s.url}/1.html`)).message).toContain('extract.timeout');
});

test('many links that break the connection do not keep the good pages from being fetched', async () => {
  const bad = Array.from({ length: 15 }, (_, n) => `/bad?${n}`);
  const s = await site({
    '/': home(...bad, '/good'),
    '/bad': (_, response) => void response.destroy(),
    '/good': page('Good', 'marmalade'),
  });
  const f = await installation();
  expect(await f.crawl([s.url])).toMatchObject({ indexed: 2, failed: 15, queued: 0 });
});

test('a crawl beside a running server keeps its own pace and its own counts', async () => {
  const s = await site(tree(5));
  const f = await installation();
  f.keepRunning();
  expect((await (await f.reopen({ fetch: { delay: 0.3 } })).crawl([s.url])).indexed).toBe(5);
  expect(Math.min(...gaps(s.log))).toBeGreaterThanOrEqual(300);
});

test('a long delay does not outlive its setting', async () => {
  const s = await site(tree(3));
  const f = await installation({ fetch: { delay: 3600 } });
  const stop = new AbortController();
  const crawling = f.crawl([s.url], { signal: stop.signal });
  await eventually(async () => (await f.explain(s.url)).sources.length + s.log.length).toBe(2);
  await sleep(100);
  stop.abort();
  await crawling;
  expect((await (await f.reopen({ fetch: { maxCrawlDelay: 0.1 } })).crawl()).indexed).toBe(3);
});

test('a noindex header is obeyed even when it comes with "not modified"', async () => {
  const s = await site({ '/': home() });
  const f = await installation();
  await f.crawl([s.url]);
  s.routes['/'] = { body: home(), headers: { 'x-robots-tag': 'noindex' } };
  await f.crawl([], { refresh: true });
  expect(await f.why(s.url)).toBe('noindex');
});

test('two pages that redirect to each other count as a failure', async () => {
  const s = await site({ '/': home('/a'), '/a': redirect('/b'), '/b': redirect('/a') });
  const { reasons } = await (await installation()).crawl([s.url]);
  expect(reasons).toMatchObject([{ outcome: 'failed', reason: 'redirect-loop', count: 1 }]);
});
