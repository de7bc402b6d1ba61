import { describe, expect, test } from 'vitest';
import { DAY, eventually, movableClock } from '../../support/engine.ts';
import { publisher, rssCloud, served, webSubHub } from '../../support/hub.ts';

async function following(channel) {
  const news = await publisher(channel);
  const f = await served();
  await f.feeds.add(news.feedUrl, { fullText: false });
  return { news, f };
}

describe.each(['http-post', 'xml-rpc'])('by %s', (protocol) => {
  test('a notification has the feed polled, and the registration is renewed after a day', async () => {
    const advance = movableClock();
    const cloud = await rssCloud(protocol);
    const { news, f } = await following(cloud.link);
    await eventually(f.subscription).toMatchObject({ state: 'active' });
    await eventually(async () => Date.parse((await f.feeds.list())[0].nextPoll) - Date.now()).toBeGreaterThan(60_000);
    news.publish(1);
    expect(await cloud.notify({ ...cloud.registrations[0], url: `${news.url}/other.xml` })).toBe(false);
    expect(await cloud.notify()).toBe(true);
    await eventually(() => f.has(1)).toBe(true);
    expect(news.hits('/other.xml')).toBe(0);

    advance(DAY);
    await eventually(() => cloud.registrations.length).toBe(2);
    await f.feeds.remove(news.feedUrl);
    expect(await cloud.notify()).toBe(false);
  });

  test('a refusal is reported in its own words', async () => {
    const { f } = await following((await rssCloud(protocol, { refusal: 'We are full' })).link);
    await eventually(f.subscription).toMatchObject({
      state: 'failed',
      message: expect.stringContaining('We are full'),
    });
  });
});

test('a cloud that speaks SOAP is not asked', async () => {
  const cloud = await rssCloud('soap');
  const { f } = await following(cloud.link);
  expect(await f.subscription()).toMatchObject({ state: 'failed', hub: null });
});

test('a cloud stands in for a hub that stops working', async () => {
  const [hub, cloud] = [await webSubHub(), await rssCloud('http-post')];
  const { f } = await following(hub.link + cloud.link);
  await eventually(() => hub.subscribers.size).toBe(1);
  expect(cloud.log).toEqual([]);
  await hub.deny('closed');
  await eventually(f.subscription).toMatchObject({ state: 'active', hub: `${cloud.url}/form` });
});
