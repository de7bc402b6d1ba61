import { expect, test } from 'vitest';
import { readResponse, writeCall } from '../../../src/extract/xml-rpc.ts';
import { eventually } from '../../support/engine.ts';
import { publisher, served, statusOf } from '../../support/hub.ts';
import { page, word } from '../../support/site.ts';

const post = async (url, body) =>
  readResponse(Buffer.from(await (await fetch(url, { method: 'POST', body })).arrayBuffer()));
const call = (f, method, ...params) => post(`${f.url}/RPC2`, writeCall(method, params));
const THANKS = { value: { flerror: false } };

test('every form of ping has the feed polled', async () => {
  const [news, f] = [await publisher(), await served()];
  await f.feeds.add(news.feedUrl, { fullText: false });
  const elsewhere = 'http://127.0.0.1:1/';
  const byForm = new URLSearchParams({ name: 'News', url: news.url });
  const forms = [
    [() => post(`${f.url}/push/ping`, writeCall('weblogUpdates.ping', ['News', news.url])), THANKS],
    [() => call(f, 'weblogUpdates.ping', '', news.feedUrl, '', 'jam'), THANKS],
    [() => call(f, 'weblogUpdates.extendedPing', 'News', elsewhere, news.feedUrl), THANKS],
    [() => call(f, 'weblogUpdates.extendedPing', 'News', elsewhere, '', news.feedUrl, 'a|b'), THANKS],
    [() => call(f, 'rssCloud.ping', news.feedUrl), { value: true }],
    [() => fetch(`${f.url}/push/ping?${byForm}`), { status: 200 }],
    [() => fetch(`${f.url}/push/ping`, { method: 'POST', body: byForm }), { status: 200 }],
  ];
  for (const [n, [ping, answer]] of forms.entries()) {
    news.publish(n + 1);
    expect(await ping()).toMatchObject(answer);
    await eventually(() => f.has(n + 1)).toBe(true);
  }
});

test('strangers and bad calls are refused', async () => {
  const [stranger, f] = [await publisher(), await served()];
  expect(await call(f, 'weblogUpdates.ping', 'News', stranger.url)).toMatchObject({ value: { flerror: true } });
  expect(await call(f, 'weblogUpdates.ping', 'News')).toMatchObject({ fault: { code: -32602 } });
  expect(await call(f, 'system.listMethods')).toMatchObject({ fault: { code: -32601 } });
  expect(await post(`${f.url}/RPC2`, '<methodCall>')).toMatchObject({ fault: { code: -32700 } });
  expect(await statusOf(`${f.url}/RPC2`, { method: 'POST', body: 'x'.repeat(70_000) })).toBe(413);
  expect(stranger.log).toEqual([]);
});

test("pings for a source's page are merged, and the last one is not lost", async () => {
  const [news, f] = [await publisher(), await served()];
  await f.sources.add([news.url]);
  await eventually(() => f.find('welcome')).toHaveLength(1);
  for (let n = 1; n <= 40; n++) {
    news.routes['/'] = page('Home', word(n));
    expect(await call(f, 'weblogUpdates.ping', 'News', news.url)).toMatchObject(THANKS);
  }
  await eventually(() => f.has(40)).toBe(true);
  expect(news.hits('/')).toBeLessThan(20);
});

test('a ping that comes while its page is on its way gets another fetch', async () => {
  const [news, f] = [await publisher(), await served()];
  news.routes['/'] = async () => {
    news.routes['/'] = page('Home', word('newer'));
    await call(f, 'weblogUpdates.ping', 'News', news.url);
    return page('Home', word('older'));
  };
  await f.sources.add([news.url]);
  await eventually(() => f.has('newer')).toBe(true);
});
