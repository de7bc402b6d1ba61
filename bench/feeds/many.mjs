// Keeps many feeds polled, far more often than by default, and reports the CPU and memory that takes. It needs Linux.
// Usage: node bench/feeds/many.mjs [--feeds 10000] [--hosts 1000] [--every 60]
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { printMachine, printTable, printTarget } from '../search/report.mjs';
import { flags, scratchFolder } from '../search/script.mjs';
import { seconds } from '../search/timing.mjs';
import { command, serve } from './serving.mjs';
import { feedOf, host } from './web.mjs';

const ITEMS = 5;
/** One poll in so many finds a new item. */
const NEWS_EVERY = 10;
const DEFAULT_INTERVAL = 1800;

const { feeds, hosts, every } = flags({ feeds: 10_000, hosts: 1000, every: 60 });
const began = Date.now();
const newest = new Array(feeds).fill(ITEMS);
const polled = new Set();
const cost = { requests: 0, bytes: 0 };
let polls = 0;

function bodyAt(path) {
  const n = Number(/^\/(\d+)\.xml$/.exec(path)?.[1]);
  if (!(n < feeds)) return undefined;
  polled.add(n);
  if (++polls % NEWS_EVERY === 0) newest[n] += 1;
  const numbers = Array.from({ length: ITEMS }, (_, i) => newest[n] - i);
  return feedOf(
    numbers.map((i) => ({ key: `${n} ${i}`, path: `/${n}/${i}.html`, date: began - 3_600_000 + i * 1000 })),
  );
}

const addressOf = (n) => `127.1.${Math.floor(n / 250)}.${1 + (n % 250)}`;
const origins = await Promise.all(Array.from({ length: hosts }, (_, n) => host(addressOf(n), bodyAt, cost)));
const folder = scratchFolder();
const [data, list] = [join(folder, 'data'), join(folder, 'feeds.opml')];
const outlines = newest.map((_, n) => `<outline text="${n}" xmlUrl="${origins[n % hosts]}/${n}.xml"/>`);
writeFileSync(list, `<opml version="2.0"><head/><body>${outlines.join('\n')}</body></opml>`);
const settings = [
  `feeds.minInterval=${every}`,
  `feeds.maxInterval=${every}`,
  'feeds.fullText=false',
  'fetch.delay=1',
].flatMap((setting) => ['--set', setting]);

printMachine();
await command(data, ...settings, 'feeds', 'import', list, '--no-poll');
const reading = await seconds(() => command(data, ...settings, 'feeds', 'poll'));
console.log(`${polled.size} feeds on ${hosts} hosts were first read and indexed in ${reading.toFixed(0)} s`);

const server = await serve(data, ...settings);
// Long enough for every feed to fall due, and for the last of them to be asked for.
const window = every * 1.1;
const [before, pollsBefore] = [server.usage(), polls];
polled.clear();
await sleep(window * 1000);
const [after, made, reached] = [server.usage(), polls - pollsBefore, polled.size];
await server.stop();

const cpu = after.cpu - before.cpu;
const share = (coreSeconds) => `${(100 * coreSeconds).toFixed(1)}%`;
printTable(
  `\`serve\` for ${window.toFixed(0)} s, with each feed due every ${every} s and news in one poll of ${NEWS_EVERY}`,
  [
    ['polls a second', 'of one core', 'CPU ms a poll', 'memory', 'peak'],
    [
      (made / window).toFixed(0),
      share(cpu / window),
      ((cpu / made) * 1000).toFixed(1),
      ...[after.residentMb, after.peakMb].map((mb) => `${mb.toFixed(0)} MB`),
    ],
  ],
);
console.log(
  `\nAt that cost a poll, one every 30 minutes would take ${share(((cpu / made) * feeds) / DEFAULT_INTERVAL)} of a core`,
);
printTarget('feeds that were polled in that time', reached, { least: feeds, digits: 0 });
process.exit();
