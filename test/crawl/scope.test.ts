import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { installation, movableClock } from '../support/engine.ts';
import { NOT_FOUND, page, plain, redirect, site, tree, word, xml } from '../support/site.ts';

/** Any path is a page with a word of its own. */
const anyPage = ({ path }) => (/robots|sitemap/.test(path) ? NOT_FOUND : page(path, `common ${word(path)}`));
const hub = (...links) => page('Hub', `common ${word(links)}`, links);
const urlset = (...entries) =>
  xml(
    `<urlset>${entries.map(([loc, lastmod = '']) => `<url><loc>${loc}</loc><lastmod>${lastmod}</lastmod></url>`).join('')}</urlset>`,
  );

test("a crawl keeps to the seed's folder, but takes documents from anywhere on its host", async () => {
  const other = await site();
  const s = await site({
    '/docs/': hub(
      'a',
      '/shop/',
      '/files/price.pdf',
      'logo.png',
      `${other.url}/docs/`,
      `${other.url}/b.pdf`,
      'file:///etc/hostname',
    ),
    '*': anyPage,
  });
  const f = await installation();
  await f.crawl([`${s.url}/docs/`]);
  expect(await f.paths('common')).toEqual(['/docs/', '/docs/a', '/files/price.pdf']);
  expect([other.log.length, s.hits('/shop/'), s.hits('/docs/logo.png')]).toEqual([0, 0, 0]);
  expect(await f.explain(`${s.url}/shop/`)).toMatchObject({ reason: 'out-of-scope', rule: 'scope.within = folder' });
  expect(await f.why(`${s.url}/docs/unlinked`)).toBe('not-linked');
});

test('a wider scope follows the stored links, and fetches no page twice', async () => {
  const other = await site({ '*': anyPage });
  const s = await site({ '/docs/': hub('a', '/shop/', `${other.url}/far`), '*': anyPage });
  const f = await installation();
  await f.crawl([`${s.url}/docs/`]);
  await (await f.reopen({ scope: { within: 'anywhere' } })).crawl();
  expect(await f.paths('common')).toEqual(['/docs/', '/docs/a', '/far', '/shop/']);
  expect(s.hits('/docs/')).toBe(1);
});

test.runIf(process.platform === 'linux')('same-host links can be dropped', async () => {
  const other = await site({ '*': anyPage });
  const s = await site({ '/': hub('/near', `${other.url}/far`), '*': anyPage });
  const f = await installation({ scope: { within: 'anywhere', sameHostLinks: false } });
  await f.crawl([s.url]);
  expect(await f.paths('common')).toEqual(['/', '/far']);
});

test('a seed that redirects takes its scope along; another redirect is checked again', async () => {
  const outside = await site({ '*': anyPage });
  const moved = await site({
    '/docs': redirect('/docs/'),
    '/docs/': hub('a', 'away', '/shop/'),
    '/docs/away': redirect(outside.url, 302),
    '*': anyPage,
  });
  const seed = await site({ '/old': redirect(`${moved.url}/docs`) });
  const f = await installation();
  await f.crawl([`${seed.url}/old`]);
  await f.crawl([], { refresh: true });
  expect(await f.paths('common')).toEqual(['/docs/', '/docs/a']);
  expect([outside.log.length, await f.why(`${moved.url}/docs/away`)]).toEqual([0, 'redirect-out-of-scope']);
  expect((await f.sources.list())[0].scope).toBe(`${moved.url}/docs/`);
  expect(await f.explain(`${seed.url}/old`)).toMatchObject({ reason: 'redirect', target: `${moved.url}/docs/` });
});

test('a meta refresh is a redirect, and frames are links', async () => {
  const s = await site({
    '/': '<meta http-equiv=refresh content="0; url=/en/">',
    '/en/': '<frameset><frame src="left"><frame src="/right"></frameset>',
    '*': anyPage,
  });
  const f = await installation();
  await f.crawl([s.url]);
  expect(await f.paths('common')).toEqual(['/en/left', '/right']);
});

test('rules for following and rules for indexing are apart', async () => {
  const s = await site({
    '/': hub('/list', '/drafts/'),
    '/list': hub('/item'),
    '/drafts/': hub('/secret'),
    '*': anyPage,
  });
  const f = await installation();
  await f.crawl([s.url], { exclude: ['/drafts/'], indexExclude: ['/list$'] });
  expect(await f.paths('common')).toEqual(['/', '/item']);
  expect(await f.explain(`${s.url}/drafts/`)).toMatchObject({ reason: 'excluded', rule: '--exclude /drafts/' });
  expect(await f.explain(`${s.url}/list`)).toMatchObject({ reason: 'not-indexed', rule: '--index-exclude /list$' });

  await f.sources.add([s.url], { reset: true, indexInclude: ['/list|/secret'], exclude: ['/item'] });
  expect(await f.paths('common')).toEqual([]);
  await f.crawl();
  expect(await f.paths('common')).toEqual(['/list', '/secret']);
});

test('depth 0 is the seed alone, and a greater depth goes on from what is stored', async () => {
  const s = await site(tree(15, { fanOut: 2 }));
  const f = await installation();
  await f.crawl([s.url], { depth: 0 });
  expect(s.log.map(({ path }) => path)).toEqual(['/robots.txt', '/']);
  expect(await f.explain(`${s.url}/1.html`)).toMatchObject({ reason: 'depth', rule: '--depth 0' });
  expect(await f.crawl([s.url], { depth: 2 })).toMatchObject({ fetched: 6 });
  expect(await f.crawl([s.url])).toMatchObject({ fetched: 0 });
});

test('depth is the shortest way to a page, whichever way was found first', async () => {
  const s = await site({
    '/': hub('/long', '/late'),
    '/long': hub('/longer'),
    '/longer': hub('/target'),
    '/late': () => (s.hits('/target') ? hub('/target') : { status: 500 }),
    '/target': hub('/leaf'),
    '*': anyPage,
  });
  const f = await installation();
  await f.crawl([s.url], { depth: 3 });
  await f.crawl();
  expect([s.hits('/target'), s.hits('/leaf')]).toEqual([1, 1]);
});

test('a page budget is spent exactly, on pages and not on broken links, over any number of hosts', async () => {
  const others = await Promise.all([1, 2, 3].map((salt) => site(tree(30, { salt: `${salt}/` }))));
  const s = await site({ '/': hub('/x', '/y', '/z', ...others.map(({ url }) => url)) });
  const f = await installation({ scope: { within: 'anywhere' } });
  expect((await f.crawl([s.url], { maxPages: 12 })).indexed).toBe(12);
  expect((await f.crawl([], { refresh: true })).unchanged).toBe(12);
  expect((await f.crawl([s.url], { maxPages: 20 })).indexed).toBe(8);
});

test('pages with more links to them are fetched first', async () => {
  const s = await site({
    '/': hub('/a', '/b'),
    '/a': hub('/rare', '/popular'),
    '/b': hub('/seldom', '/popular'),
    '*': anyPage,
  });
  const f = await installation();
  await f.crawl([s.url], { maxPages: 4 });
  expect(await f.paths('common')).toEqual(['/', '/a', '/b', '/popular']);
  expect(await f.explain(`${s.url}/rare`)).toMatchObject({ reason: 'budget', rule: '--max-pages 4' });
});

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

const month = (n) =>
  new Date(Date.UTC(2026, n)).toLocaleDateString('en', { month: 'long', year: 'numeric', weekday: 'long' });
const TRAPS = {
  'a calendar with days': ({ query }) => {
    const n = Number(query.get('m'));
    const days = query.has('d') ? [] : [1, 2, 3, 4, 5].map((d) => `/trap/?m=${n}&d=${d}`);
    return page(month(n), `No events in ${month(n)}`, [`/trap/?m=${n + 1}`, `/trap/?m=${n - 1}`, ...days]);
  },
  'a path that branches and shows itself': ({ path }) => page('Files', `Nothing in ${path}`, ['left/', 'right/']),
  'links with made-up ids': ({ url }) =>
    page(
      'Cart',
      'Your cart is empty',
      [1, 2, 3].map((n) => `/trap/${word(url + n)}`),
    ),
};

test.each(Object.keys(TRAPS))('%s ends within 100 pages, and stays ended', async (name) => {
  const s = await site({
    '/': hub('/trap/'),
    '*': (request) => (request.path.startsWith('/trap/') ? TRAPS[name](request) : NOT_FOUND),
  });
  const f = await installation();
  const { fetched } = await f.crawl([s.url]);
  expect(fetched).toBeGreaterThan(50);
  expect(fetched).toBeLessThan(100);
  expect((await f.crawl([], { refresh: true })).fetched).toBe(fetched);
});

test('a long chain of real pages is no trap, even with stretches of empty ones', async () => {
  const s = await site({
    '/': hub('/p?0'),
    '/p': ({ url }) => {
      const n = Number(url.split('?')[1]);
      return page(`Page ${n}`, n % 8 === 0 ? `common ${word(n)}` : 'Nothing here', n < 40 ? [`/p?${n + 1}`] : []);
    },
  });
  const f = await installation({ scope: { trapRun: 10 } });
  await f.crawl([s.url]);
  expect(await f.paths(word(40))).toEqual(['/p?40']);

  const strict = await installation({ scope: { trapRun: 3 } });
  await strict.crawl([s.url]);
  expect(await strict.explain(`${s.url}/p?6`)).toMatchObject({ reason: 'trap', rule: 'scope.trapRun = 3' });
  await (await strict.reopen({ scope: { trapRun: 0 } })).crawl();
  expect(await strict.paths(word(40))).toEqual(['/p?40']);
});
