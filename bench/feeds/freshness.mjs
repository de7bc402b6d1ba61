// Publishes stories into a large site, and times how soon each can be found by recrawling, by polling and by push.
// Usage: node bench/feeds/freshness.mjs [--pages 5000] [--stories 30] [--pushes 300] [--every 5] [--ways recrawl,poll,push,busy]
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { megabytes, printMachine, printTable, printTarget } from '../search/report.mjs';
import { fail, flags, scratchFolder } from '../search/script.mjs';
import { startPublisher } from './publisher.mjs';
import { command, serve } from './serving.mjs';

const STORY_GAP_MS = 500;
const BUSY_GAP_MS = 130;
const PATIENCE_MS = 120_000;

const { pages, stories, pushes, every, ways } = flags({
  ...{ pages: 5000, stories: 30, pushes: 300, every: 5 },
  ways: ['recrawl', 'poll', 'push', 'busy'],
});
const site = await startPublisher(pages);
const folder = scratchFolder();

/** Publishes at a steady rate, however far behind the server is. Gives the milliseconds until a search found each. */
async function timeStories(server, { count, gapMs, lookMs, afterEach }) {
  const waiting = new Map();
  const times = [];
  async function publish() {
    const told = [];
    for (let n = 0; n < count; n++) {
      waiting.set(site.publish(), performance.now());
      told.push(afterEach?.());
      await sleep(gapMs);
    }
    await Promise.all(told);
  }
  async function look() {
    while (times.length < count) {
      await sleep(lookMs);
      if (waiting.size === 0) continue;
      if (performance.now() - Math.min(...waiting.values()) > PATIENCE_MS) fail('A story was never found');
      const { hits } = await server.api(`/api/search?limit=50&q=${[...waiting.keys()].slice(0, 50).join('+')}`);
      for (const { title } of hits.filter((hit) => waiting.has(hit.title))) {
        times.push(performance.now() - waiting.get(title));
        waiting.delete(title);
      }
    }
  }
  Object.assign(site.cost, { requests: 0, bytes: 0 });
  await Promise.all([publish(), look()]);
  return { times: times.sort((a, b) => a - b), ...site.cost };
}

async function subscribe(server) {
  await server.api('/api/feeds', { url: `${site.url}/pushed.xml` });
  while ((await server.api('/api/feeds'))[0].subscription.state !== 'active') await sleep(100);
  await sleep(2000);
}

const WAYS = {
  async recrawl(data) {
    const server = await serve(data);
    let isOver = false;
    const crawling = (async () => {
      while (!isOver) await command(data, 'crawl', '--refresh');
    })();
    const result = await timeStories(server, { count: stories, gapMs: STORY_GAP_MS, lookMs: 100 });
    isOver = true;
    await crawling;
    await server.stop();
    return { name: 'Recrawl without a pause', ...result };
  },

  async poll(data) {
    const server = await serve(data);
    await server.api('/api/feeds', { url: `${site.url}/feed.xml`, every });
    const result = await timeStories(server, { count: stories, gapMs: STORY_GAP_MS, lookMs: 50 });
    await server.stop();
    return { name: `Poll every ${every} s`, ...result };
  },

  async push(data) {
    const server = await serve(data);
    await subscribe(server);
    const result = await timeStories(server, { count: stories, gapMs: STORY_GAP_MS, lookMs: 5, afterEach: site.push });
    await server.stop();
    return { name: 'Push', ...result };
  },

  async busy(data) {
    const backlog = fork(new URL('backlog.mjs', import.meta.url));
    const [seeds] = await once(backlog, 'message');
    const fetched = async () => backlog.send('count') && (await once(backlog, 'message'))[0].requests;
    const server = await serve(data, ...seeds);
    await subscribe(server);
    const [before, began] = [await fetched(), performance.now()];
    const result = await timeStories(server, { count: pushes, gapMs: BUSY_GAP_MS, lookMs: 15, afterEach: site.push });
    const rate = ((await fetched()) - before) / ((performance.now() - began) / 1000);
    await server.stop();
    backlog.disconnect();
    return { name: `Push, beside a crawl of ${rate.toFixed(0)} pages a second`, ...result };
  },
};

printMachine();
const crawled = join(folder, 'crawled');
console.log(`${JSON.parse(await command(crawled, 'crawl', `${site.url}/`)).indexed} pages are indexed to begin with`);

const results = {};
for (const way of ways) {
  cpSync(crawled, join(folder, way), { recursive: true });
  site.reset();
  results[way] = await WAYS[way](join(folder, way));
}

const quantile = ({ times }, share) => times[Math.ceil(times.length * share) - 1];
printTable('Milliseconds from publishing to being found, and what the site and its hub sent meanwhile', [
  ['', 'stories', 'median', '99th percentile', 'longest', 'requests', 'bytes'],
  ...Object.values(results).map((result) => [
    result.name,
    ...[result.times.length, ...[0.5, 0.99, 1].map((share) => quantile(result, share)), result.requests].map((n) =>
      n.toFixed(0),
    ),
    megabytes(result.bytes),
  ]),
]);
if (results.busy) {
  console.log();
  printTarget('median of a push beside a crawl, in ms', quantile(results.busy, 0.5), { most: 250, digits: 0 });
  printTarget('its 99th percentile', quantile(results.busy, 0.99), { most: 1000, digits: 0 });
}
process.exit();
