import { expect, test } from 'vitest';
import { installation } from '../support/engine.ts';
import { anyPage, hub, plain, redirect, site, tree } from '../support/site.ts';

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
    '/files/price.pdf': plain('common prices'),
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

test('a web page that is named like a document does not get in from outside the folder', async () => {
  const s = await site({ '/docs/': hub('/viewer/report.pdf'), '*': anyPage });
  const f = await installation();
  await f.crawl([`${s.url}/docs/`]);
  expect(await f.paths('common')).toEqual(['/docs/']);
  expect(await f.why(`${s.url}/viewer/report.pdf`)).toBe('out-of-scope');
});

test("the scope comes back from a maintenance page that stood behind the seed's redirect", async () => {
  const s = await site({ '/old': redirect('/docs/'), '/docs/': redirect('/down/notice', 302), '*': anyPage });
  const f = await installation();
  await f.crawl([`${s.url}/old`]);
  s.routes['/docs/'] = hub('a');
  await f.crawl([], { refresh: true });
  expect(await f.paths('common')).toContain('/docs/a');
});

test('a page that fails gives its place in the budget to another', async () => {
  const s = await site({
    '/': hub('/x', '/y', '/a', '/b', '/c'),
    '/x': { status: 403 },
    '/y': { status: 500 },
    '*': anyPage,
  });
  const f = await installation();
  expect((await f.crawl([s.url], { maxPages: 3 })).indexed).toBe(3);
});
