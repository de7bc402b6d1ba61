import { join } from 'node:path';
import { expect, test } from 'vitest';
import { installation } from '../support/engine.ts';
import { scratch } from '../support/scratch.ts';
import { page, redirect, site, tree, word } from '../support/site.ts';

const nested = () =>
  site({
    '/': page('Home', 'common home', ['/docs/']),
    '/docs/': page('Docs', 'common docs', ['a']),
    '/docs/a': page('A', 'common a'),
  });

test('adding a seed again updates the options given and keeps the others', async () => {
  const f = await installation();
  await f.sources.add(['http://127.0.0.1:1/'], { depth: 2, tags: ['a'] });
  await f.sources.add(['HTTP://127.0.0.1:1'], { maxPages: 5, tags: ['b'] });
  expect(await f.sources.list()).toMatchObject([{ depth: 2, maxPages: 5, tags: ['b'], queued: 1 }]);
  expect((await f.sources.add(['127.0.0.1:1'], { reset: true }))[0].depth).toBeUndefined();
});

test.each([
  [{ depth: -1 }, /depth/],
  [{ maxPages: 0.5 }, /budget/],
  [{ exclude: ['(open'] }, /\(open/],
  [{ publicUrl: 'javascript:alert(1)' }, /public URL/],
])('%j is refused, and nothing is stored', async (options, message) => {
  const f = await installation();
  await expect(f.sources.add(['http://127.0.0.1:1/'], options)).rejects.toThrow(message);
  expect(await f.sources.list()).toEqual([]);
});

test('a second source takes in pages that are known, with no request, and outlives the first', async () => {
  const s = await nested();
  const f = await installation();
  await f.crawl([s.url], { tags: ['site'] });
  expect((await f.crawl([`${s.url}/docs/`], { tags: ['manual'] })).fetched).toBe(0);
  expect(await f.paths('common tag:manual')).toEqual(['/docs/', '/docs/a']);
  expect(await f.sources.remove(s.url)).toEqual({ url: `${s.url}/`, removed: 1 });
  expect([await f.paths('common'), await f.paths('common tag:site')]).toEqual([['/docs/', '/docs/a'], []]);
});

test('removing a seed removes its pages, and adding it again brings them back', async () => {
  const s = await site(tree(600, { fanOut: 30 }));
  const f = await installation();
  await f.crawl([s.url]);
  expect((await f.sources.remove(s.url)).removed).toBe(600);
  expect(await f.status()).toMatchObject({ pages: 0, queued: 0, sources: 0, nextDue: null });
  await expect(f.sources.remove(s.url)).rejects.toThrow(/is not a source/);
  expect((await f.crawl([s.url])).indexed).toBe(600);
});

test('a source that is removed in mid-crawl leaves nothing behind', async () => {
  const f = await installation();
  const s = await site({ ...tree(9), '/2.html': () => f.sources.remove(s.url).then(() => page('Late', 'common')) });
  await f.crawl([s.url]);
  expect([await f.find('common'), (await f.status()).queued]).toEqual([[], 0]);
});

test('a public URL stands for the folder in hits, and can be changed without a crawl', async () => {
  const folder = scratch({ 'guide/jam.html': page('Jam', 'marmalade') });
  const f = await installation();
  await f.crawl([folder], { publicUrl: 'https://docs.example/v1' });
  expect((await f.search('marmalade site:docs.example')).hits).toMatchObject([
    { url: 'https://docs.example/v1/guide/jam.html', site: 'docs.example' },
  ]);
  await f.sources.add([folder], { publicUrl: 'https://new.example/' });
  expect(await f.find('marmalade site:new.example')).toEqual(['https://new.example/guide/jam.html']);
  for (const url of ['https://new.example/guide/jam.html', join(folder, 'guide/jam.html')]) {
    expect([(await f.pages.show(url)).text, await f.why(url)]).toEqual(['marmalade', 'indexed']);
  }
});

test('a removed page stays out, through refreshes and its source being added anew, until it is restored', async () => {
  const s = await site({ ...tree(3), '/old': redirect('/1.html') });
  const f = await installation();
  await f.crawl([s.url, `${s.url}/old`]);
  expect(await f.pages.remove(`${s.url}/old`)).toEqual({ url: `${s.url}/1.html`, removed: 1 });
  await f.crawl([], { refresh: true });
  for (const { url } of await f.sources.list()) await f.sources.remove(url);
  await f.crawl([s.url]);
  expect([await f.find(word(1)), s.hits('/1.html'), await f.why(`${s.url}/1.html`)]).toEqual([[], 1, 'removed']);
  await expect(f.pages.show(`${s.url}/1.html`)).rejects.toThrow(/no page is stored/);
  await f.pages.restore(`${s.url}/1.html`);
  await f.crawl();
  expect(await f.paths(word(1))).toEqual(['/1.html']);
});

test('one seed that fails is named, and does not fail the crawl', async () => {
  const [good, dead] = [await site(tree(1)), await site()];
  dead.close();
  const summary = await (await installation()).crawl([good.url, dead.url]);
  expect(summary).toMatchObject({
    indexed: 1,
    failed: 1,
    noSeedFetched: false,
    failedSeeds: [{ url: `${dead.url}/` }],
  });
});

test('inspect follows redirects and stores nothing', async () => {
  const s = await site({ '/': redirect('/a/'), '/a/': page('Jam', 'marmalade', [['b', 'Bread']]) });
  const f = await installation();
  expect(await f.inspect(s.url)).toMatchObject({
    type: 'html',
    title: 'Jam',
    links: [{ url: `${s.url}/a/b`, text: 'Bread' }],
  });
  expect(await f.inspect(`${s.url}/none`)).toEqual({
    source: `${s.url}/none`,
    error: 'The server answered 404 Not Found.',
  });
  expect(await f.inspect('./no/such.html')).toMatchObject({ error: 'There is no such file.' });
  expect((await f.status()).pages).toBe(0);
});

/** A site whose pages all lead to each other, through the home page. */
const ring = (size) =>
  site({
    '/p': ({ url }) => {
      const n = Number(url.split('?')[1]);
      return page(`Page ${n}`, `common ${word(n)}`, [`/p?${(n + 1) % size}`, '/p?0']);
    },
  });

test('many seeds on one site share its pages, which stay until the last seed goes', async () => {
  const s = await ring(20);
  const seeds = Array.from({ length: 10 }, (_, n) => `${s.url}/p?${n}`);
  const f = await installation();
  expect((await f.crawl(seeds)).indexed).toBe(20);
  expect((await f.explain(`${s.url}/p?15`)).sources).toHaveLength(4);
  await f.sources.add(seeds.slice(5), { exclude: ['p\\?1\\d'] });
  for (const seed of seeds.slice(0, 4)) await f.sources.remove(seed);
  expect(await f.paths('common')).toHaveLength(20);
  await f.sources.remove(seeds[4]);
  expect(await f.paths('common')).toHaveLength(10);
  expect(s.hits('/p')).toBe(20);
});

test.each([
  [{ depth: 1 }, 'before'],
  [{ depth: 1 }, 'after'],
  [{ maxPages: 2 }, 'before'],
  [{ maxPages: 2 }, 'after'],
])('a source with %j, added %s another, neither tags nor keeps pages past its limit', async (limit, when) => {
  const s = await ring(6);
  const f = await installation();
  const crawls = [() => f.crawl([`${s.url}/p?0`], { ...limit, tags: ['near'] }), () => f.crawl([`${s.url}/p?5`])];
  for (const crawl of when === 'before' ? crawls : crawls.reverse()) await crawl();
  expect(await f.paths('common tag:near')).toEqual(['/p?0', '/p?1']);
  await f.sources.remove(`${s.url}/p?5`);
  expect(await f.paths('common')).toEqual(['/p?0', '/p?1']);
});
