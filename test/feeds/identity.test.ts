import fc from 'fast-check';
import { expect, test } from 'vitest';
import { following, rss } from '../support/feeds.ts';
import { word, xml } from '../support/site.ts';

const story = (n, more = {}) => ({ title: `Story ${word(n)}`, link: `/${n}`, ...more });
const count = async (f, query = 'story') => (await f.find(query)).length;
const day = (n) => Date.UTC(2024, 0, n);

test('items with one id stay apart, even when they come one at a time', async () => {
  const { f, publish } = await following([1, 2].map((n) => story(n, { guid: 'same' })));
  for (const n of [3, 4]) expect(await publish([story(n, { guid: 'same' })])).toMatchObject({ added: 1, updated: 0 });
  expect(await count(f)).toBe(4);
});

test.each([
  ['links', (n) => story(n)],
  ['no links', (n) => story(n, { link: undefined })],
  ['one link', (n) => story(n, { link: '/all' })],
])('new ids and dates on every poll make no news of items with %s', async (_, make) => {
  const items = (round) => [1, 2, 3].map((n) => ({ ...make(n), guid: `${round}-${n}`, date: day(round) }));
  const { f, publish } = await following(items(1));
  expect(await publish(items(2))).toMatchObject({ added: 0, updated: 0 });
  expect(await count(f)).toBe(3);
});

test('items that share a page are each a hit, at their own places on it', async () => {
  const { s, f, publish } = await following([story(1, { link: '/log#v1' }), story(2, { link: '/log#v2' })]);
  await publish([story(3, { link: '/log#v3' })]);
  await publish([story(4, { link: '/log#v4' })]);
  await publish([story(1, { link: '/log#v1' }), story(3, { link: '/log#v3' }), story(4, { link: '/log#v4' })]);
  expect((await f.find('story')).sort()).toEqual(['/log', '/log#v1', '/log#v2', '/log#v4'].map((path) => s.url + path));
});

test('an item that links to the home page does not take the text of that', async () => {
  const { s, f } = await following([story(1, { link: '/' })]);
  await f.crawl();
  expect([await count(f), s.hits('/')]).toEqual([1, 0]);
});

test('the same words on another day are another item', async () => {
  const report = (n) => ({ title: 'Story of the backup', text: 'All is well', guid: `r${n}`, date: day(n) });
  const { f, publish } = await following([report(1), report(2)]);
  expect(await publish([report(2), report(3)])).toMatchObject({ added: 1, updated: 0 });
  expect(await count(f)).toBe(3);
});

test.each([
  ['its link', { link: '/1' }],
  ['its id', { guid: 'a' }],
  ['its title and date', { date: day(1) }],
  ['its title', {}],
])('an edited item is known by %s', async (_, marks) => {
  const { f, publish } = await following([{ title: 'Story', text: 'orange', ...marks }]);
  expect(await publish([{ title: 'Story', text: 'lemon', ...marks }])).toMatchObject({ added: 0, updated: 1 });
  expect([await count(f, 'orange'), await count(f, 'lemon')]).toEqual([0, 1]);
});

test('an item whose link is mended moves', async () => {
  const { f, publish } = await following([story(1, { guid: 'a', link: '/tpyo' })]);
  expect(await publish([story(1, { guid: 'a', link: '/typo' })])).toMatchObject({ added: 0, updated: 1 });
  expect(await f.paths('story')).toEqual(['/typo']);
});

test('one story in two feeds is one hit with the tags of both, until both are removed', async () => {
  const { s, f, url } = await following([story(1)], { options: { tags: ['a'] } });
  s.routes['/other.xml'] = xml(rss([story(1, { link: '/1?utm_source=other#top', guid: 'x' })]));
  await f.feeds.add(`${s.url}/other.xml`, { tags: ['b'] });
  expect((await f.search('story')).hits).toMatchObject([{ tags: ['a', 'b'], feeds: [url, `${s.url}/other.xml`] }]);
  expect((await f.feeds.remove(url)).removed).toBe(0);
  expect((await f.search('story')).hits).toMatchObject([{ tags: ['b'] }]);
  expect((await f.feeds.remove(`${s.url}/other.xml`)).removed).toBe(1);
  expect(await f.status()).toMatchObject({ pages: 0, queued: 0, feeds: 0 });
});

test('whatever a feed says, saying it again changes nothing', async () => {
  const { f, publish } = await following([]);
  const oneOf = (...values) => fc.constantFrom(undefined, ...values);
  const item = fc.record({
    title: oneOf('a', 'b', 'c'),
    text: oneOf('x', 'y'),
    link: oneOf('/', '/1', '/2', '/1#p', '/1#q'),
    guid: oneOf('g', 'h', 'i'),
    date: oneOf(day(1), day(2)),
  });
  const property = fc.asyncProperty(fc.array(item, { maxLength: 6 }), async (items) => {
    await publish(items);
    const again = await publish([...items.map((one) => ({ ...one, more: '<!-- again -->' }))]);
    expect(again).toMatchObject({ added: 0, updated: 0, failed: 0 });
    expect((await f.check()).problems).toEqual([]);
  });
  await fc.assert(property, { seed: 4, numRuns: 40, endOnFailure: true });
});
