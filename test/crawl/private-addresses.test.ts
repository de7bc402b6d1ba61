// No socket is opened here: a protocol of our own stands for the network, and says which answers were private.
import { expect, onTestFinished, test } from 'vitest';
import { configFrom } from '../../src/config/resolve.ts';
import { crawlOnce, ReaderPool } from '../../src/crawl/operations.ts';
import { openData } from '../../src/data-folder.ts';
import { Fetcher } from '../../src/net/fetcher.ts';
import { scratch } from '../support/scratch.ts';
import { page } from '../support/site.ts';

async function privilegesOfCrawl(seed, pages) {
  const asked = {};
  const protocol = {
    schemes: ['http', 'file'],
    close() {},
    async fetch({ url, mayBePrivate }) {
      asked[url] = mayBePrivate;
      const { links = [], location } = pages[url] ?? {};
      const status = location ? 302 : url in pages ? 200 : 404;
      const body = new TextEncoder().encode(status === 200 ? page(url, url, links) : '');
      return {
        ok: true,
        status,
        location,
        body,
        contentType: 'text/html',
        validators: {},
        private: url.includes('intranet'),
      };
    },
  };
  const config = configFrom({ data: scratch(), fetch: { delay: 0 }, scope: { within: 'anywhere' } });
  const parts = { ...(await openData(config)), config, fetcher: new Fetcher([protocol]), readers: new ReaderPool() };
  onTestFinished(() => Promise.all([parts.readers.close(), parts.close()]));
  await crawlOnce(parts, [seed], { pollFeeds: async () => ({ added: 0, updated: 0 }) });
  return asked;
}

test('a seed may be private, and so may what a private page leads to, but never what a public one does', async () => {
  const asked = await privilegesOfCrawl('http://intranet.test/', {
    'http://intranet.test/': { links: ['http://wiki.intranet.test/', 'http://public.test/'] },
    'http://public.test/': { links: ['http://admin.intranet.test/', '/go', 'file:///notes.txt'] },
    'http://public.test/go': { location: 'http://printer.intranet.test/' },
  });
  expect(asked).toMatchObject({
    'http://intranet.test/': true,
    'http://wiki.intranet.test/': true,
    'http://admin.intranet.test/': false,
    'http://admin.intranet.test/robots.txt': false,
    'http://printer.intranet.test/': false,
  });
  expect(asked).not.toHaveProperty(['file:///notes.txt']);
});

test('a public seed that redirects takes along its scope, and not its right to private addresses or files', async () => {
  const moved = await privilegesOfCrawl('http://public.test/', {
    'http://public.test/': { location: 'http://intranet.test/' },
  });
  expect(moved['http://intranet.test/']).toBe(false);
  const toFile = await privilegesOfCrawl('http://public.test/', {
    'http://public.test/': { location: 'file:///notes.txt' },
  });
  expect(toFile).not.toHaveProperty(['file:///notes.txt']);
});
