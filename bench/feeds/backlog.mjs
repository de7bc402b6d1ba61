// Sites too large to finish. Run as a child process, it sends their seeds, and its count of requests when asked.
import { host, treePage } from './web.mjs';

const HOSTS = 8;
const PAGES = 10_000_000;
const cost = { requests: 0, bytes: 0 };

function siteAt(number) {
  const bodyAt = (path) => {
    const n = path === '/' ? 0 : Number(/^\/(\d+)\.html$/.exec(path)?.[1]);
    return n < PAGES ? treePage(`backlog ${number}`, n, PAGES) : undefined;
  };
  return host(`127.0.5.${number}`, bodyAt, cost);
}

process.on('message', () => process.send(cost));
process.on('disconnect', () => process.exit());
process.send(await Promise.all(Array.from({ length: HOSTS }, async (_, i) => `${await siteAt(i + 1)}/`)));
