import { expect, onTestFinished, test } from 'vitest';
import { configFrom } from '../../../src/config/resolve.ts';
import { Errands } from '../../../src/crawl/fetch/errands.ts';
import { openData } from '../../../src/data-folder.ts';
import { scratch } from '../../support/scratch.ts';

test.each([
  ['http://hub.test/', 307, 'http://hub.test/new', true],
  ['https://hub.test/', 308, 'https://other.test/', true],
  ['http://hub.test/', 301, 'https://hub.test/', true],
  ['http://hub.test/', 301, 'http://hub.test/new', false],
  ['https://hub.test/', 302, 'https://hub.test/login', false],
  ['http://hub.test/', 303, 'https://hub.test/', false],
  ['https://hub.test/', 307, 'http://hub.test/', false],
  ['http://hub.test/', 307, 'ftp://hub.test/', false],
])('a POST to %s that gets a %i to %s is repeated: %s', async (url, status, location, isRepeated) => {
  const config = configFrom({ data: scratch(), fetch: { delay: 0 } });
  const data = await openData(config);
  onTestFinished(() => data.close());
  const sent = [];
  const fetcher = {
    async fetch(request) {
      sent.push(request.url);
      const answer = sent.length === 1 ? { status, location } : { status: 202 };
      return { ok: true, body: new Uint8Array(), ms: 1, ...answer };
    },
  };
  const post = { contentType: 'text/plain', body: 'secret' };
  const { ok } = await new Errands({ ...data, config, fetcher }).run({ url, post, robots: false, mayBePrivate: false });
  expect([ok, sent]).toEqual([isRepeated, isRepeated ? [url, location] : [url]]);
});
