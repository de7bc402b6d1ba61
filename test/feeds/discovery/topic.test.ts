import { expect, test } from 'vitest';
import { fuse } from '../../../src/feeds/discovery/fusion.ts';
import { resultsIn } from '../../../src/feeds/discovery/json-results.ts';
import { DAY, eventually, installation, movableClock } from '../../support/engine.ts';
import { rss } from '../../support/feeds.ts';
import { describeWith } from '../../support/programs.ts';
import { searx } from '../../support/searx.ts';
import { page, plain, redirect, site, xml } from '../../support/site.ts';
import { blog, engine, feed, json, urlsOf } from './web.ts';

const asking = (...engines) => installation({ discovery: { engines, private: true } });

async function discover(f, topic, options = {}) {
  const warnings = [];
  const found = await f.feeds.discoverTopic(topic, { ...options, onWarning: (line) => warnings.push(line) });
  return { found, urls: urlsOf(found), warnings };
}

test('feeds are ranked by fit and life; the dead, the copies and the unrelated are dropped', async () => {
  const [good, slow] = [await blog('A heat pump', { name: 'good' }), await blog('Heat pumps', { days: 200 })];
  const [dead, cars] = [await blog('heat pumps', { days: 900 }), await blog('cars')];
  const [passing, broken] = [await blog(['heat pumps', 'a', 'b', 'c', 'd']), await blog('heat pumps')];
  broken.routes['/posts.xml'] = { status: 500 };
  good.routes['/copy.xml'] = good.routes['/posts.xml'];
  const e = await engine([
    ...[cars, dead, broken, passing, slow, good].map(({ post }) => post),
    `${good.url}/copy.xml`,
  ]);
  const f = await asking(e.url);
  const { found, urls, warnings } = await discover(f, 'heat pumps', { add: true });
  expect(urls).toEqual([good.feed, slow.feed, passing.feed]);
  expect(found.map(({ state }) => state)).toEqual(['added', 'added', 'new']);
  expect(warnings).toEqual([]);
  expect(good.hits('/posts.xml')).toBe(1);
  expect(await f.find('pump')).toHaveLength(10);
});

test.each([
  ['养蜂技术', '春季養蜂的技術要点', '博客'],
  ['家庭菜園のコツ', '家庭菜園で失敗しないコツ', 'ブログ'],
  ['пчеловодство', 'Новости пчеловодства', 'блог'],
])('the topic %s', async (topic, title, seeker) => {
  const [good, other] = [await blog(title), await blog('汽车 くるま машины')];
  const e = await engine([other.post, good.post]);
  expect((await discover(await asking(e.url), topic)).urls).toEqual([good.feed]);
  expect(e.log.map(({ query }) => query.get('q'))).toContain(`${topic} ${seeker}`);
});

test("a result's site is searched under robots.txt, even if the result has gone", async () => {
  const [closed, moved] = [await blog('bees'), await site({ '/rss.xml': feed('bees') })];
  closed.routes['/robots.txt'] = plain('User-agent: *\nDisallow: /');
  const e = await engine([closed.post, `${moved.url}/old.html`, 'file:///feed.xml', 'nonsense']);
  expect((await discover(await asking(e.url), 'bees')).urls).toEqual([`${moved.url}/rss.xml`]);
  expect(closed.log.map(({ path }) => path)).toEqual(['/robots.txt']);
});

test('a private engine is asked, but its private results only with discovery.private', async () => {
  const bees = await blog('bees');
  const f = await installation({ discovery: { engines: [(await engine([bees.post])).url] } });
  expect(await discover(f, 'bees')).toMatchObject({
    urls: [],
    warnings: [expect.stringContaining('discovery.private')],
  });
  expect(bees.log).toEqual([]);
});

test('a template is filled in and may answer RSS, and its key stays with its origin', async () => {
  const bees = await blog('bees & wasps');
  const mirror = await site({ '*': xml(rss([{ title: 'Hit', link: bees.post }])) });
  const e = await site({ '*': redirect(`${mirror.url}/r`, 302) });
  const f = await asking(`${e.url}/s?q={searchTerms}&p={startPage}&g={geo:box?} | X-Key: s3cret`);
  expect((await discover(f, 'bees & wasps')).urls).toEqual([bees.feed]);
  expect(e.log[0]).toMatchObject({ url: '/s?q=bees%20%26%20wasps&p=1&g=', headers: { 'x-key': 's3cret' } });
  expect(JSON.stringify([mirror.log, bees.log])).not.toContain('s3cret');
});

test('a failing engine is a warning with its cause, and is asked once', async () => {
  const bees = await blog('bees');
  const bad = await Promise.all(
    [{ status: 403 }, page('Hi', 'there'), json({ error: 'bad key s3cret' })].map((all) => site({ '*': all })),
  );
  const entries = [bad[0].url, bad[1].url, `${bad[2].url}/?key=s3cret&q={searchTerms}`];
  const { urls, warnings } = await discover(await asking(...entries, (await engine([bees.post])).url), 'bees');
  expect(urls).toEqual([bees.feed]);
  expect(warnings).toEqual(
    [/403.*search\.formats/, /a web page/, /an error/].map((cause) => expect.stringMatching(cause)),
  );
  expect(warnings.join()).not.toContain('s3cret');
  expect(bad.map(({ log }) => log.length)).toEqual([1, 1, 1]);
  await expect(discover(await asking(...entries), 'bees')).rejects.toThrow('no search engine answered');
});

test('the index is an engine', async () => {
  const [bees, f] = [await blog('bees'), await asking()];
  await expect(discover(f, 'bees')).rejects.toThrow('discovery.engines');
  await f.import([Buffer.from(JSON.stringify({ url: bees.post, title: 'Bees', text: 'On bees' }))]);
  expect(await discover(f, 'bees')).toMatchObject({
    urls: [bees.feed],
    warnings: [expect.stringContaining('discovery.engines')],
  });
});

test('a saved topic is searched again after a week, and brings back no removed feed', async () => {
  const skip = movableClock();
  const [first, later] = [await blog('bees'), await blog('bees')];
  const results = [first.post];
  const f = await asking((await engine(results)).url);
  await discover(f, 'Bees', { add: true, tags: ['hive'] });
  await f.feeds.remove(first.feed);
  results.push(later.post);
  const [saved] = await f.feeds.topics.list();
  expect(Date.parse(saved.nextSearch) - Date.parse(saved.searchedAt)).toBe(7 * DAY * 1000);
  skip(7 * DAY);
  f.keepRunning();
  await eventually(async () => (await f.feeds.topics.list())[0].searchedAt).not.toBe(saved.searchedAt);
  expect(await f.feeds.list()).toMatchObject([{ url: later.feed, tags: ['hive'] }]);
  expect(await f.feeds.topics.remove(' bees ')).toEqual({ topic: 'Bees' });
  expect(await f.feeds.topics.list()).toEqual([]);
});

const A = 'https://a.example/';
test.each([
  { results: [{ url: A }], infoboxes: [{ url: 'https://b.example/' }, { url: 'https://c.example/' }] },
  { web: { results: [{ url: A }] }, videos: { results: [{ url: 'https://b.example/' }] } },
  { webPages: { value: [{ url: A }] } },
  { items: [{ link: A }] },
  { organic_results: [{ link: A }] },
  { channels: [{ items: [{ link: A }] }] },
  { hits: { hits: [{ _source: { url: A } }] } },
  { results: [{ feedId: `feed/${A}`, website: 'https://b.example/' }] },
  [[{ href: A }]],
  [['words', ['Title'], [''], [A]]],
])('results in the shape %j', (answer) => expect(resultsIn(answer)).toEqual([A]));

test('what two engines agree on beats the first place of one', () => {
  const [b, c] = ['https://b.example/', 'https://c.example/'];
  expect(
    urlsOf(
      fuse(
        [
          [b, A],
          [c, `${A}#top`],
        ],
        [],
      ),
    ),
  ).toEqual([A, b, c]);
});

describeWith('searx-run', 'a real meta-search server', () => {
  test('leads to the feeds of a topic', async () => {
    const [bees, cars] = [await blog('养蜂'), await blog('cars')];
    const upstream = await site({
      '/find': ({ query }) =>
        json({
          hits: (query.get('q').includes('RSS') ? [cars, bees] : [cars]).map(({ post }) => ({
            page: post,
            name: post,
          })),
        }),
    });
    const f = await asking(await searx(`${upstream.url}/find`));
    expect(await discover(f, '养蜂')).toMatchObject({ urls: [bees.feed], warnings: [] });
  });
});
