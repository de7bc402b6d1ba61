import { expect, onTestFinished, test } from 'vitest';
import { open } from '../../src/library.ts';
import { scratch } from '../support/scratch.ts';
import { priceList, publisher, sheet } from './publisher.ts';

const TOKEN = 'a-token-that-is-long-enough-for-a-test';

async function served() {
  const [s, freshet] = [await publisher(), await open({ data: scratch() })];
  onTestFinished(() => freshet.close());
  const { url } = await freshet.serve({ port: 0, token: TOKEN });
  const get = (path: string, headers = {}) => fetch(url + path, { headers });
  const call = (method: string, path: string, body?: object) =>
    fetch(url + path, { method, headers: { authorization: `Bearer ${TOKEN}` }, body: body && JSON.stringify(body) });
  return { s, freshet, url, get, call };
}

test('the newest edition is a download, conditional and in ranges', async () => {
  const { s, freshet, get } = await served();
  s.publish(priceList('03'), { ...sheet('march'), type: 'text/html' });
  const { sha256 } = await freshet.tracks.add(s.stale, { name: 'прайс лист' });
  const path = '/files/прайс лист/latest';
  const whole = await get(path);
  expect(await whole.text()).toBe(sheet('march').body);
  expect(Object.fromEntries(whole.headers)).toMatchObject({
    'content-type': 'application/octet-stream',
    'content-disposition': expect.stringMatching(/^attachment; filename="price_2025-03-01.csv"/),
    'x-content-type-options': 'nosniff',
  });
  expect((await get(path, { 'if-none-match': `"${sha256}"` })).status).toBe(304);
  expect(await (await get(path, { range: 'bytes=5-9' })).text()).toBe('price');
  expect((await get(path, { range: 'bytes=5-9', 'if-range': '"older"' })).status).toBe(200);
  expect((await get(path, { range: 'bytes=900-' })).status).toBe(416);
  for (const missing of ['/files/other/latest', '/files/прайс лист/2', '/files/other.atom'])
    expect((await get(missing)).status).toBe(404);
});

test('each entry of the feed downloads its own edition', async () => {
  const { s, freshet, url } = await served();
  await freshet.tracks.add(s.stale, { name: 'a&b' });
  s.publish(priceList('04'), sheet('april'));
  await freshet.tracks.run();
  const { feed } = await freshet.inspect(`${url}/files/a%26b.atom`);
  const bodies = await Promise.all(feed.items.map(async ({ link }) => (await fetch(link)).text()));
  expect([feed.title, ...bodies]).toEqual(['a&b', sheet('april').body, sheet('march').body]);
});

test('tracks are added, listed and removed with the token, and never given a command or a path', async () => {
  const { s, freshet, get, call } = await served();
  expect((await get('/api/tracks')).status).toBe(401);
  for (const bad of [{ exec: 'true' }, { copyTo: 'x' }, { url: '/etc' }, { from: '.' }, { name: '../x' }, { name: 5 }])
    expect((await call('POST', '/api/tracks', { url: s.stale, ...bad })).status).toBe(400);
  expect(await (await call('POST', '/api/tracks', { url: s.stale })).json()).toMatchObject({
    name: 'price',
    state: 'locked',
  });
  expect(await (await call('GET', '/api/tracks')).json()).toHaveLength(1);

  await freshet.tracks.add(s.stale, { exec: 'true' });
  expect((await call('POST', '/api/tracks', { url: `${s.url}/other.csv`, name: 'price' })).status).toBe(400);
  expect((await call('DELETE', '/api/tracks/price')).status).toBe(200);
  expect((await call('DELETE', '/api/tracks?name=price')).status).toBe(404);
});
