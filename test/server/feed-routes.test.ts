import { readFileSync, statSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandLine } from '../support/command.ts';
import { eventually } from '../support/engine.ts';
import { publisher, served, statusOf, TOKEN, webSubHub } from '../support/hub.ts';

const bearing = (token) => ({ authorization: `Bearer ${token}` });
const ask = (url, method, body?) => fetch(url, { method, headers: bearing(TOKEN), body: JSON.stringify(body) });

test('feeds are added, listed and removed', async () => {
  const [news, f] = [await publisher(), await served()];
  const api = `${f.url}/api/feeds`;
  const added = await ask(api, 'POST', { url: news.feedUrl, tags: ['jam'], every: '5m' });
  expect([added.status, await added.json()]).toMatchObject([201, { items: 1, push: null, tags: ['jam'], every: 300 }]);
  expect(await f.has(0)).toBe(true);
  expect(await (await ask(api, 'GET')).json()).toMatchObject([{ url: news.feedUrl }]);
  const one = `${api}?${new URLSearchParams({ url: news.feedUrl })}`;
  expect(await (await ask(one, 'DELETE')).json()).toEqual({ url: news.feedUrl, removed: 1 });
  expect((await ask(one, 'DELETE')).status).toBe(404);
});

test('a bad request gets a problem', async () => {
  const [news, f] = [await publisher(), await served()];
  const url = news.feedUrl;
  const bad = [{}, [], { url: f.data }, { url, tag: 'a' }, { url, tags: 5 }, { url, tags: [5] }, { url, every: {} }];
  const cases = [
    ...bad.map((body) => [body, 400]),
    [{ url: `${news.url}/none` }, 422],
    [{ url: 'x'.repeat(70_000) }, 413],
  ];
  for (const [body, status] of cases) {
    const response = await ask(`${f.url}/api/feeds`, 'POST', body);
    expect([response.status, response.headers.get('content-type')]).toEqual([status, 'application/problem+json']);
  }
  expect((await ask(`${f.url}/api/feeds`, 'PUT')).headers.get('allow')).toBe('GET, HEAD, POST, DELETE');
  expect(await f.feeds.list()).toEqual([]);
});

test('nothing is done without the token, or for a page of another site', async () => {
  const [news, f] = [await publisher(), await served()];
  const post = (headers) =>
    statusOf(`${f.url}/api/feeds`, { method: 'POST', headers, body: JSON.stringify({ url: news.feedUrl }) });
  for (const headers of [{}, bearing(''), bearing(`${TOKEN}x`), { authorization: TOKEN }])
    expect(await post(headers)).toBe(401);
  for (const method of ['GET', 'DELETE']) expect(await statusOf(`${f.url}/api/feeds`, { method })).toBe(401);
  for (const origin of ['https://evil.example', 'null']) expect(await post({ ...bearing(TOKEN), origin })).toBe(403);
  expect(news.log).toEqual([]);
  expect(await post({ ...bearing(TOKEN), origin: f.url })).toBe(201);
});

test('the token is made once, kept from other users and never shown', async () => {
  const cli = commandLine();
  const file = join(cli.folder, 'freshet-data', 'token');
  const first = cli.start('serve', '--port', '0');
  await first.address();
  const token = readFileSync(file, 'utf8').trim();
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(JSON.stringify(await first.stop())).not.toContain(token);
  const url = await cli.start('serve', '--port', '0').address();
  expect(await statusOf(`${url}/api/feeds`, { headers: bearing(token) })).toBe(200);
});

test('FRESHET_TOKEN comes before the file', async () => {
  const url = await commandLine({ 'freshet-data/token': 'kept' }, { FRESHET_TOKEN: 'set' })
    .start('serve', '--port', '0')
    .address();
  expect(await statusOf(`${url}/api/feeds`, { headers: bearing('set') })).toBe(200);
  expect(await statusOf(`${url}/api/feeds`, { headers: bearing('kept') })).toBe(401);
});

test.each(['', '/search'])('a callback arrives under the public name, with "%s" left of its path', async (left) => {
  const hub = await webSubHub({ verify: 'never' });
  const news = await publisher(hub.link);
  const f = await served({ server: { publicUrl: 'https://Find.example.com/search/' } });
  await f.feeds.add(news.feedUrl);
  await eventually(() => hub.requests[0]?.callback).toContain('https://find.example.com/search/push/');
  const query = new URLSearchParams({ 'hub.mode': 'subscribe', 'hub.topic': news.feedUrl, 'hub.challenge': 'c' });
  const url = `${hub.requests[0].callback.replace('https://find.example.com/search', f.url + left)}?${query}`;
  const statusAs = (host) =>
    new Promise((done) => get(url, { headers: { host } }, (answer) => done(answer.resume().statusCode)));
  expect([await statusAs('other.example.com'), await statusAs('find.example.com')]).toEqual([421, 200]);
});
