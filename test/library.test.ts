import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import * as library from '../dist/library.js';
import { scratch } from './support/scratch.ts';
import { page, site } from './support/site.ts';

async function opened() {
  const freshet = await library.open({ data: join(scratch(), 'data') });
  onTestFinished(() => freshet.close());
  return freshet;
}

test('open is all that is exported', () => expect(Object.keys(library)).toEqual(['open']));

test('a new installation finds nothing, then what it crawled', async () => {
  const freshet = await opened();
  expect(await freshet.search('marmalade')).toMatchObject({ total: 0, hits: [] });
  const { url } = await site({ '/': page('Jam', 'marmalade') });
  expect(await freshet.crawl([url], { tags: ['food'] })).toMatchObject({ indexed: 1 });
  expect((await freshet.search('marmalade')).hits).toMatchObject([{ url: `${url}/`, tags: ['food'] }]);
});

test('a wrong setting is refused with the nearest key', async () => {
  await expect(library.open({ fetch: { dealy: 1 } } as object)).rejects.toMatchObject({
    name: 'UsageError',
    message: expect.stringContaining('fetch.delay'),
  });
});

test('serve crawls its seeds, and closing it leaves the installation open', async () => {
  const freshet = await opened();
  const { Response } = globalThis;
  const server = await freshet.serve({ port: 0, seeds: [(await site({ '/': page('Jam', 'marmalade') })).url] });
  await vi.waitFor(async () => {
    expect(await (await fetch(`${server.url}/api/search?q=marmalade`)).json()).toMatchObject({ total: 1 });
  }, 20_000);
  expect(globalThis.Response).toBe(Response);
  await server.close();
  await expect(fetch(server.url)).rejects.toThrow();
  expect((await freshet.status()).pages).toBe(1);
});

test('serve refuses source options that have no seed', async () => {
  await expect((await opened()).serve({ port: 0, depth: 1 })).rejects.toThrow('name the seed');
});

test('closing the installation stops its servers', async () => {
  const freshet = await opened();
  const { url } = await freshet.serve({ port: 0 });
  await freshet.close();
  await expect(fetch(url)).rejects.toThrow();
});
