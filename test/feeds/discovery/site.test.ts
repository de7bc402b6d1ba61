import { expect, test } from 'vitest';
import { installation } from '../../support/engine.ts';
import { rss } from '../../support/feeds.ts';
import { page, plain, redirect, site, xml } from '../../support/site.ts';
import { advert, feed, json, urlsOf } from './web.ts';

async function discover(routes, path = '/', options = {}) {
  const [s, f] = [await site(routes), await installation()];
  const found = await f.feeds.discover(s.url + path, options);
  return { s, f, found, paths: urlsOf(found).map((url) => url.replace(s.url, '')) };
}

test('advertised feeds are proved, listed once whatever their format, and nothing is guessed', async () => {
  const head = ['/gone', '/a', '/a.json', '/b'].map((href) => advert(href)).join('') + advert('/c', 'Comments Feed');
  const { s, f, paths } = await discover({
    '/': page('Home', 'hello', [], head),
    '/a': xml(rss([{ title: 'One', link: '/1' }])),
    '/a.json': json({
      version: 'https://jsonfeed.org/version/1.1',
      title: 'J',
      items: [{ id: '1', title: 'One', url: '/1' }],
    }),
    '/b': feed('other'),
    '/c': feed('comment'),
  });
  expect(paths).toEqual(['/a', '/b']);
  expect(s.log.map(({ path }) => path)).toEqual(['/', '/gone', '/a', '/a.json', '/b']);
  expect(await f.feeds.list()).toEqual([]);
});

test.each(['RSS', 'Subscribe via Atom', 'RSS订阅', '訂閱', 'フィード', 'Лента новостей'])(
  'a link labelled %s',
  async (label) => {
    const links = [
      ['/feedback', 'Feedback'],
      ['/7.html', 'How to feed your bees'],
      ['/x', 'フィードバック'],
      ['/sitemap.xml', 'Map'],
      ['/out?id=7', label],
    ];
    const { s, paths } = await discover({ '/': page('Home', 'hello', links), '/out': feed('news') });
    expect(paths).toEqual(['/out?id=7']);
    expect(s.log).toHaveLength(2);
  },
);

test('a page that lists the feeds is followed', async () => {
  const { paths } = await discover({
    '/': page('Home', 'hello', [['/help/17', 'RSS feeds']]),
    '/help/17': page('Feeds', 'choose', [
      ['/x/world.xml', 'World'],
      ['/x/sport.xml', 'Sport'],
      ['/about', 'About'],
    ]),
    '/x/world.xml': feed('world'),
    '/x/sport.xml': feed('sport'),
  });
  expect(paths).toEqual(['/x/world.xml', '/x/sport.xml']);
});

test('a path near the page comes before one at the root, on a site that answers every path', async () => {
  const routes = { '*': page('App', 'hello'), '/blog/index.xml': feed('blog'), '/feed': feed('all') };
  expect((await discover(routes, '/blog/2026/05/post/')).paths).toEqual(['/blog/index.xml']);
  expect((await discover(routes, '/shop/item.html')).paths).toEqual(['/feed']);
});

test("a post leads to its home page's feed, at the address that it has moved to", async () => {
  const routes = { '/p.html': page('P', 'hello'), '/': page('Home', 'hello', [], advert('/old')) };
  expect((await discover({ ...routes, '/old': redirect('/new'), '/new': feed('news') }, '/p.html')).paths).toEqual([
    '/new',
  ]);
});

test('guesses obey robots.txt, and are few', async () => {
  const robots = plain('User-agent: *\nDisallow: /feed');
  const { s, paths } = await discover({ '/': page('Home', 'hello'), '/robots.txt': robots, '/feed': feed('news') });
  expect(paths).toEqual([]);
  expect(s.log.filter(({ path }) => path.startsWith('/feed'))).toEqual([]);
  expect(s.log.length).toBeLessThan(12);
});

// Elsewhere the two sites share a host.
test.runIf(process.platform === 'linux')("a blogroll's feed is listed last, and never added", async () => {
  const friend = await site({ '/rss.xml': feed('friend') });
  const routes = { '/': page('Home', 'hello', [[`${friend.url}/rss.xml`, 'Ann']]), '/atom.xml': feed('marmalade') };
  const { s, f, found } = await discover(routes, '/', { add: true, tags: ['jam'] });
  const own = `${s.url}/atom.xml`;
  expect(found).toMatchObject([
    { url: own, state: 'added' },
    { url: `${friend.url}/rss.xml`, state: 'new' },
  ]);
  expect(await f.find('marmalade tag:jam')).toHaveLength(5);
  expect((await f.feeds.add(s.url)).url).toBe(own);
});

test('an address under feed: is read as a web address, in an anchor or as typed', async () => {
  const [s, f] = [await site({ '/a': feed('one'), '/b': feed('two') }), await installation()];
  s.routes['/'] = page('Home', 'hello', [
    [`feed://${s.host}/a`, 'RSS'],
    [`feed:${s.url}/b`, 'Atom'],
  ]);
  expect(urlsOf(await f.feeds.discover(s.url))).toEqual([`${s.url}/a`, `${s.url}/b`]);
  expect(await f.feeds.add(`feed://${s.host}/a`)).toMatchObject({ url: `${s.url}/a` });
});

test('a removed feed is remembered under an address that it had before', async () => {
  const routes = { '/': page('Home', 'hello', [], advert('/old')), '/old': redirect('/new'), '/new': feed('one') };
  const [s, f] = [await site(routes), await installation()];
  await f.feeds.add(`${s.url}/old`);
  await f.feeds.remove(`${s.url}/new`);
  s.routes['/old'] = s.routes['/new'];
  expect(await f.feeds.discover(s.url)).toMatchObject([{ url: `${s.url}/old`, state: 'removed' }]);
});
