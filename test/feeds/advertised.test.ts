import { expect, test } from 'vitest';
import { installation } from '../support/engine.ts';
import { rss } from '../support/feeds.ts';
import { page, plain, site, word, xml } from '../support/site.ts';

const advert = (href, title = '') =>
  `<link rel="alternate" type="application/rss+xml" href="${href}" title="${title}">`;
const story = (link) => ({ title: `Story ${word(link)}`, link });

function blog(head = advert('/feed') + advert('/comments/feed', 'Comments Feed')) {
  return site({
    '/blog/': page('Blog', 'welcome', [], head),
    '/feed': xml(rss(['/blog/1', '/blog/2', '/shop/3'].map(story))),
    '/comments/feed': xml(rss([story('/blog/4')])),
    '/blog/1': page('One', 'marmalade', ['/blog/deeper']),
    '/blog/deeper': page('Deeper', 'quince'),
  });
}

test('a crawl subscribes to what its pages advertise, comments aside, and takes the items in its scope', async () => {
  const s = await blog();
  const f = await installation();
  await f.crawl([`${s.url}/blog/`], { tags: ['blog'] });
  expect(await f.feeds.list()).toMatchObject([{ url: `${s.url}/feed`, advertised: true, items: 2 }]);
  expect(await f.paths('story quince tag:blog')).toEqual(['/blog/1', '/blog/2', '/blog/deeper']);
  expect([s.hits('/comments/feed'), s.hits('/feed')]).toEqual([0, 1]);
  await f.sources.remove(`${s.url}/blog/`);
  expect(await f.status()).toMatchObject({ pages: 0, feeds: 0, queued: 0 });
});

test('naming such a feed takes all its items, and they outlive the source', async () => {
  const s = await blog();
  const f = await installation();
  await f.crawl([`${s.url}/blog/`]);
  await f.feeds.add(`${s.url}/feed`);
  await f.sources.remove(`${s.url}/blog/`);
  expect(await f.paths('story')).toEqual(['/blog/1', '/blog/2', '/shop/3']);
});

test('one that is removed by hand stays out', async () => {
  const s = await blog();
  const f = await installation();
  await f.crawl([`${s.url}/blog/`]);
  await f.feeds.remove(`${s.url}/feed`);
  s.routes['/blog/'] += 'changed';
  await f.crawl([], { refresh: true });
  expect([await f.feeds.list(), await f.paths('marmalade')]).toEqual([[], ['/blog/1']]);
});

test.each([
  [{ depth: 0 }, {}, []],
  [{ maxPages: 2 }, {}, ['/blog/1']],
  [{ exclude: ['/1$'] }, {}, ['/blog/2']],
  [{ exclude: ['/feed$'] }, {}, []],
  [{}, { feeds: { perSource: 0 } }, []],
])('the limits %j and settings %j hold for items too', async (options, settings, paths) => {
  const s = await blog();
  s.routes['/blog/1'] = page('One', 'marmalade');
  const f = await installation(settings);
  await f.crawl([`${s.url}/blog/`], options);
  expect(await f.paths('story')).toEqual(paths);
});

test('robots.txt has a say over a feed that nobody named', async () => {
  const s = await blog();
  s.routes['/robots.txt'] = plain('User-agent: *\nDisallow: /feed');
  const f = await installation();
  await f.crawl([`${s.url}/blog/`]);
  expect([s.hits('/feed'), (await f.feeds.list())[0].error]).toEqual([0, expect.stringMatching(/robots/)]);
});

test('a feed for every tag is cut short', async () => {
  const s = await blog(Array.from({ length: 9 }, (_, n) => advert(`/feed?tag=${n}`)).join(''));
  const f = await installation({ feeds: { perSource: 3 } });
  await f.crawl([`${s.url}/blog/`]);
  expect(await f.feeds.list()).toHaveLength(3);
});

test('a feed can be the seed', async () => {
  const s = await blog();
  const f = await installation();
  await f.crawl([`${s.url}/feed`]);
  expect(await f.paths('story')).toEqual(['/blog/1', '/blog/2', '/shop/3']);
});

test('a JSON Feed that is served as plain JSON is taken as a seed', async () => {
  const items = [{ id: '1', url: '/1', title: word(1) }];
  const body = JSON.stringify({ version: 'https://jsonfeed.org/version/1.1', title: 'News', items });
  const [s, f] = [await site({ '/news': { type: 'application/json', body } }), await installation()];
  await f.crawl([`${s.url}/news`]);
  expect(await f.paths(word(1))).toEqual(['/1']);
});
