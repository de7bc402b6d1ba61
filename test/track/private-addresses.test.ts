// No socket is opened here: a protocol of our own stands for the network, and says which answers were private.
import { expect, onTestFinished, test } from 'vitest';
import { configFrom } from '../../src/config/resolve.ts';
import { ReaderPool } from '../../src/crawl/operations.ts';
import { openData } from '../../src/data-folder.ts';
import { Fetcher } from '../../src/net/fetcher.ts';
import { Tracks, wishesOf } from '../../src/track/tracks.ts';
import { scratch } from '../support/scratch.ts';
import { page } from '../support/site.ts';

const FILE = 'http://files.intranet.test/price_2025-03.csv';

test.each([
  ['http://intranet.test', true],
  ['http://public.test', false],
])('a link on a page of %s may be private: %s, also when it is confirmed', async (origin, allowed) => {
  const asked = new Set();
  const protocol = {
    schemes: ['http'],
    close() {},
    async fetch({ url, mayBePrivate }) {
      if (url.includes('files.')) asked.add(mayBePrivate);
      const isHome = url === `${origin}/`;
      const body = new TextEncoder().encode(isHome ? page('Prices', 'Ours', [[FILE, 'Price list']]) : '');
      const status = isHome ? 200 : 404;
      return { ok: true, status, body, contentType: 'text/html', validators: {}, private: url.includes('intranet') };
    },
  };
  const config = configFrom({ data: scratch(), fetch: { delay: 0 } });
  const parts = { ...(await openData(config)), config, fetcher: new Fetcher([protocol]), readers: new ReaderPool() };
  onTestFinished(() => Promise.all([parts.readers.close(), parts.close()]));
  const tracks = new Tracks(parts);
  await tracks.add(wishesOf(`${origin}/price_2025-01.csv`, {}), {});
  await expect(tracks.teach('confirm', 'price', '1', {})).rejects.toThrow('404');
  expect([...asked]).toEqual([allowed]);
});
