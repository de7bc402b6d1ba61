import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { installation } from '../support/engine.ts';
import { priceList, publisher, storedFiles } from './publisher.ts';

const ROWS = Buffer.from('item;price\n'.repeat(30_000));
const sha256 = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex');

async function download(answer: unknown, settings = {}) {
  const [s, freshet] = [await publisher(), await installation(settings)];
  s.publish(priceList('03'), answer);
  return { track: await freshet.tracks.add(s.stale), data: freshet.data };
}

test.each([
  ['identity', ROWS],
  ['gzip', gzipSync(ROWS)],
  ['br', brotliCompressSync(ROWS)],
  ['gzip', ROWS],
])('a file over fetch.maxBytes is stored whole, sent as %s', async (encoding, body) => {
  const { track } = await download(
    { body, headers: { 'content-encoding': encoding } },
    { fetch: { maxBytes: '10kB' } },
  );
  expect(track).toMatchObject({ sha256: sha256(ROWS), size: ROWS.length });
});

test('a slow download may outlast fetch.timeout', async () => {
  const trickle = async (_, response) => {
    for (let n = 0; n < 30; n++) await sleep(100, response.write('a;b\n'));
    response.end();
  };
  expect((await download(trickle, { fetch: { timeout: 2 } })).track).toMatchObject({ size: 120, error: null });
});

test.each([
  ['stalls', (_, response) => void response.write(ROWS), /stalled/],
  [
    'ends before its length',
    (_, response) => void response.writeHead(200, { 'content-length': 1e6 }).write(ROWS, () => response.destroy()),
    /closed the connection/,
  ],
  [
    'lacks its last chunk',
    (_, response) => void response.write(ROWS, () => response.destroy()),
    /closed the connection/,
  ],
  [
    'has no length and no end mark',
    (_, response) => void response.socket.end('HTTP/1.0 200 OK\r\n\r\n%PDF-1.4\nhalf'),
    /Only a part/,
  ],
  [
    'is half a gzip stream',
    { body: gzipSync(ROWS).subarray(0, 200), headers: { 'content-encoding': 'gzip' } },
    /cut short/,
  ],
  [
    'unpacks past the limit',
    { body: gzipSync(Buffer.alloc(3e6)), headers: { 'content-encoding': 'gzip' } },
    /track\.maxBytes/,
  ],
])('a body that %s is an error, and leaves nothing', async (_, answer, error) => {
  const { track, data } = await download(answer, { fetch: { timeout: 2 }, track: { maxBytes: '2MB' } });
  expect(track).toMatchObject({ file: null, error: expect.stringMatching(error) });
  expect(storedFiles(data)).toEqual([]);
});

test("the server's name for the file cannot leave its folder", async () => {
  const headers = { 'content-disposition': 'attachment; filename="../../$(id) list.csv"' };
  const { track, data } = await download({ body: ROWS, headers });
  expect([basename(track.file), storedFiles(data)]).toEqual(['id_list.csv', ['1-price/1/id_list.csv']]);
});
