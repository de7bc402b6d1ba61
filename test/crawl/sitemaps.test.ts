import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { installation, movableClock } from '../support/engine.ts';
import { anyPage, hub, page, plain, redirect, site, word, xml } from '../support/site.ts';

const urlset = (...entries) =>
  xml(
    `<urlset>${entries.map(([loc, lastmod = '']) => `<url><loc>${loc}</loc><lastmod>${lastmod}</lastmod></url>`).join('')}</urlset>`,
  );

const index = (...urls) =>
  xml(`<sitemapindex>${urls.map((url) => `<sitemap><loc>${url}</loc></sitemap>`).join('')}</sitemapindex>`);

test('sitemaps are read, nested, packed or as text, and what they list must be in scope', async () => {
  const s = await site({ '/docs/': hub(), '*': anyPage });
  Object.assign(s.routes, {
    '/robots.txt': plain('Sitemap: /maps/all'),
    '/maps/all': xml(
      `<sitemapindex><sitemap><loc>${s.url}/maps/1</loc></sitemap><sitemap><loc>${s.url}/maps/2</loc></sitemap></sitemapindex>`,
    ),
    '/maps/1': {
      type: 'image/gif',
      body: gzipSync(urlset([`${s.url}/docs/a`], [`${s.url}/shop/`], [`${s.url}/x.pdf`]).body),
    },
    '/maps/2': plain(`${s.url}/docs/b\n`),
  });
  const f = await installation();
  expect(await f.crawl([`${s.url}/docs/`])).toMatchObject({ fetched: 3, indexed: 3, skipped: 0 });
  expect(await f.paths('common')).toEqual(['/docs/', '/docs/a', '/docs/b']);
});

test("a sitemap's lastmod makes just that page due", async () => {
  const pass = movableClock();
  const s = await site({ '/': hub(), '*': anyPage });
  s.routes['/sitemap.xml'] = urlset([`${s.url}/a`, '2020-01-01'], [`${s.url}/b`, '2020-01-01']);
  const f = await installation({
    sites: { [`${s.url}/sitemap.xml`]: { schedule: { mode: 'fixed', interval: 1 } } },
  });
  await f.crawl([s.url]);
  s.routes['/sitemap.xml'] = urlset(
    [`${s.url}/a`, new Date().toISOString().slice(0, 10)],
    [`${s.url}/b`, '2020-01-01'],
  );
  for (const _ of [1, 2]) {
    pass(2);
    await f.crawl();
  }
  expect([s.hits('/sitemap.xml'), s.hits('/a'), s.hits('/b')]).toEqual([3, 2, 1]);
});

test.each([{ status: 403 }, redirect('/'), page('Not found', 'common')])(
  'a guessed sitemap that is not there is no failure',
  async (answer) => {
    const s = await site({ '/': hub(), '/sitemap.xml': answer });
    const f = await installation();
    expect(await f.crawl([s.url])).toMatchObject({ fetched: 1, gone: 0, failed: 0, skipped: 0 });
    expect((await f.crawl([], { refresh: true })).unchanged).toBe(1);
    expect(await f.status()).toMatchObject({ pages: 1, queued: 0, failing: [] });
  },
);

test('a sitemap can be the seed, and sitemaps can be turned off', async () => {
  const s = await site({ '/': hub(), '*': anyPage });
  s.routes['/maps/pages.xml'] = s.routes['/sitemap.xml'] = urlset([`${s.url}/a`]);
  const f = await installation({ scope: { sitemaps: false } });
  await f.crawl([s.url]);
  expect(s.hits('/sitemap.xml')).toBe(0);
  const seeded = await installation();
  await seeded.crawl([`${s.url}/maps/pages.xml`]);
  expect(await seeded.paths('common')).toEqual(['/a']);
});

test('a named sitemap may redirect to any address', async () => {
  const s = await site({
    '/': hub(),
    '/robots.txt': plain('Sitemap: /map'),
    '/map': redirect('/list?id=7'),
    '*': anyPage,
  });
  s.routes['/list'] = urlset([`${s.url}/a`]);
  const f = await installation();
  await f.crawl([s.url]);
  expect(await f.paths('common')).toEqual(['/', '/a']);
});

test.each(['/sitemap-for-people', '/'])('a page that a sitemap redirects to stays a page: %s', async (target) => {
  const s = await site({
    '/robots.txt': plain('Sitemap: /map.xml'),
    '/map.xml': redirect(target),
    '/': hub('/a'),
    '/a': hub('/sitemap-for-people'),
    '/sitemap-for-people': hub(),
  });
  const f = await installation();
  await f.crawl([s.url]);
  await f.crawl([], { refresh: true });
  expect(await f.paths('common')).toEqual(['/', '/a', '/sitemap-for-people']);
});

test('sitemaps that name sitemaps without end are left', async () => {
  const s = await site({ '/': hub(), '/robots.txt': plain('Sitemap: /map?0') });
  s.routes['/map'] = ({ url }) => index(`${s.url}${url}0`);
  await (await installation()).crawl([s.url]);
  expect(s.hits('/map')).toBe(6);
});

test('a spent budget leaves the other parts of a large sitemap unread', async () => {
  const s = await site({ '/': hub(), '*': anyPage });
  s.routes['/sitemap.xml'] = index(...Array.from({ length: 300 }, (_, n) => `${s.url}/part?${n}`));
  s.routes['/part'] = ({ url }) => urlset(...[1, 2, 3].map((n) => [`${s.url}/${word(url + n)}`]));
  expect((await (await installation()).crawl([s.url], { maxPages: 5 })).indexed).toBe(5);
  expect(s.hits('/part')).toBeLessThan(70);
});
