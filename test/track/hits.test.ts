import { expect, test } from 'vitest';
import { installation } from '../support/engine.ts';
import { plain, xml } from '../support/site.ts';
import { priceList, publisher, sheet, storedFiles } from './publisher.ts';

test('the one hit is the newest edition, found by its text, name, link and tag, and it goes with its track', async () => {
  const [s, freshet] = [await publisher(), await installation()];
  await freshet.tracks.add(s.stale, { name: 'acme', tags: ['suppliers'] });
  s.publish(priceList('04'), sheet('tangerine'));
  await freshet.tracks.run();
  for (const query of ['tangerine', 'acme', 'wholesale', 'tag:suppliers', 'type:csv'])
    expect(await freshet.paths(query), query).toEqual([priceList('04')]);
  expect(await freshet.status()).toMatchObject({ pages: 1, tracks: 1 });
  await freshet.tracks.remove('acme');
  expect(await freshet.status()).toMatchObject({ pages: 0, tracks: 0 });
  expect(storedFiles(freshet.data)).toEqual([]);
});

test('a file that cannot be read is found by its name', async () => {
  const [s, freshet] = [await publisher(), await installation()];
  s.publish(priceList('03'), { type: 'application/zip', body: Buffer.alloc(500, 1) });
  await freshet.tracks.add(s.stale, { name: 'acme' });
  expect(await freshet.paths('acme')).toEqual([priceList('03')]);
});

test.each([
  ['reads', plain('item;price\ntangerine;100\n'), [priceList('03')]],
  ['is refused', { ...plain('item;price\ntangerine;100\n'), headers: { 'x-robots-tag': 'noindex' } }, []],
])('beside a crawl that %s the same URL there is one hit, and each leaves the other its own', async (_, file, left) => {
  const [s, freshet] = [await publisher(), await installation()];
  s.publish(priceList('03'), file);
  await freshet.tracks.add(s.stale, { name: 'acme' });
  await freshet.crawl([s.url, s.url + priceList('03')]);
  expect(await freshet.paths('+acme +tangerine')).toEqual([priceList('03')]);
  for (const { url } of await freshet.sources.list()) await freshet.sources.remove(url);
  expect(await freshet.paths('tangerine')).toEqual([priceList('03')]);
  await freshet.crawl([s.url + priceList('03')]);
  await freshet.tracks.remove('acme');
  expect([await freshet.paths('tangerine'), await freshet.paths('acme')]).toEqual([left, []]);
});

test("a feed's item at the same URL outlives the track, and the track the feed", async () => {
  const [s, freshet] = [await publisher(), await installation()];
  const item = `<item><title>Spring bulletin</title><link>${s.url}${priceList('03')}</link></item>`;
  s.routes['/feed'] = xml(`<rss version="2.0"><channel><title>News</title>${item}</channel></rss>`);
  await freshet.tracks.add(s.stale, { name: 'acme' });
  await freshet.feeds.add(`${s.url}/feed`);
  await freshet.feeds.remove(`${s.url}/feed`);
  expect(await freshet.paths('acme')).toEqual([priceList('03')]);
  await freshet.feeds.add(`${s.url}/feed`);
  await freshet.tracks.remove('acme');
  expect([await freshet.paths('bulletin'), await freshet.paths('acme')]).toEqual([[priceList('03')], []]);
});
