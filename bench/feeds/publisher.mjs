// A large site that publishes stories, with a feed, and a second feed that a WebSub hub pushes.
import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { feedOf, host, markOf, pageOf, treePage } from './web.mjs';

/** So many stories are in the feed. */
const LISTED = 20;

async function startHub(cost) {
  let subscriber;
  const server = createServer(async (request, response) => {
    const asked = new URLSearchParams(await text(request));
    response.writeHead(202).end();
    const query = { 'hub.mode': 'subscribe', 'hub.topic': asked.get('hub.topic'), 'hub.challenge': 'c' };
    await fetch(`${asked.get('hub.callback')}?${new URLSearchParams({ ...query, 'hub.lease_seconds': 86_400 })}`);
    subscriber = { callback: asked.get('hub.callback'), secret: asked.get('hub.secret') };
  });
  await once(server.listen(0, '127.0.4.2'), 'listening');
  async function deliver(body) {
    const signature = `sha256=${createHmac('sha256', subscriber.secret).update(body).digest('hex')}`;
    const headers = { 'content-type': 'application/rss+xml', 'x-hub-signature': signature };
    const { ok, status } = await fetch(subscriber.callback, { method: 'POST', headers, body });
    if (!ok) throw new Error(`a push was answered with ${status}`);
    cost.requests += 1;
    cost.bytes += Buffer.byteLength(body);
  }
  return { url: `http://127.0.4.2:${server.address().port}/`, deliver };
}

export async function startPublisher(pages) {
  const cost = { requests: 0, bytes: 0 };
  const hub = await startHub(cost);
  let [round, stories] = [0, []];
  const newest = () => stories.slice(-LISTED).reverse();
  const pushedFeed = () => feedOf(newest(), `<atom:link rel="hub" href="${hub.url}"/>`);

  function bodyAt(path) {
    if (path === '/feed.xml') return feedOf(newest());
    if (path === '/pushed.xml') return pushedFeed();
    const story = stories.find((one) => one.path === path);
    if (story) return pageOf(story.key, ['/']);
    const n = path === '/' ? 0 : Number(/^\/(\d+)\.html$/.exec(path)?.[1]);
    return n < pages ? treePage('site', n, pages, n === 0 ? stories.map((one) => one.path) : []) : undefined;
  }

  return {
    url: await host('127.0.4.1', bodyAt, cost),
    cost,
    /** Takes all stories back, for the next way of keeping up. */
    reset() {
      [round, stories] = [round + 1, []];
    },
    /** Gives the word that the story is found by. */
    publish() {
      const key = `story ${round} ${stories.length}`;
      stories.push({ key, path: `/story-${round}-${stories.length}.html`, date: Date.now() });
      return markOf(key);
    },
    /** The whole feed, as most hubs send it. */
    push: () => hub.deliver(pushedFeed()),
  };
}
