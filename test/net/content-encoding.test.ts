import { brotliCompressSync, constants, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeBody } from '../../src/net/content-encoding.ts';
import { client, serve } from './servers.ts';

const text = `<p>${Array.from({ length: 3000 }, (_, i) => (i * 7919).toString(36)).join(' ')}`;
const brotli = (bytes) => brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 2 } });
const packers = [
  ['gzip', gzipSync],
  ['deflate', deflateSync],
  ['deflate', deflateRawSync],
  ['br', brotli],
];

async function fetchEncoded(encoding, body, settings = {}, type = 'text/html') {
  const site = await serve((_, response) =>
    response.writeHead(200, { 'content-encoding': encoding, 'content-type': type }).end(body),
  );
  return client().get(site.url, { settings });
}

const named = gzipSync(text);
named[3] = 8;

test.each([
  ['x-gzip', 'X-GZip', gzipSync(text)],
  ['two layers', 'gzip, br', brotli(gzipSync(text))],
  ['two members', 'gzip', Buffer.concat([gzipSync(text.slice(0, 9)), gzipSync(text.slice(9))])],
  ['gzip twice, declared once', 'gzip', gzipSync(gzipSync(text))],
  ['gzip once, declared twice', 'gzip, gzip', gzipSync(text)],
  ['gzip that is not declared', '', gzipSync(text)],
  ['gzip called deflate', 'deflate', gzipSync(text)],
  ['deflate called gzip', 'gzip', deflateSync(text)],
  ['plain text called gzip', 'gzip', text],
  ['plain text called deflate', 'deflate', text],
  ['plain text called brotli', 'br', text],
  ['a charset for an encoding', 'UTF-8', text],
  ['gzip with no trailer', 'gzip', gzipSync(text).subarray(0, -8)],
  [
    'named gzip with no trailer',
    'gzip',
    Buffer.concat([named.subarray(0, 10), Buffer.from('a\0'), named.subarray(10, -8)]),
  ],
  ['gzip that is flushed and never finished', 'gzip', gzipSync(text, { finishFlush: constants.Z_SYNC_FLUSH })],
  ['deflate with no trailer', 'deflate', deflateSync(text).subarray(0, -4)],
  ['junk after gzip', 'gzip', Buffer.concat([gzipSync(text), Buffer.from('<!-- cached -->')])],
])('reads %s', async (_, encoding, body) => {
  expect(await fetchEncoded(encoding, body)).toMatchObject({ text, truncated: false });
});

test.each(packers)('%s that stops midway is a failure', async (encoding, pack) => {
  expect((await fetchEncoded(encoding, pack(text).subarray(0, 2000))).reason).toBe('bad-response');
});

test.each(packers)('%s that is oversized on the wire gives its start', async (encoding, pack) => {
  const result = await fetchEncoded(encoding, pack(text), { maxBytes: 4000 });
  expect(result).toMatchObject({ text: text.slice(0, 4000), truncated: true });
});

test.each(packers)('a %s bomb is cut at maxBytes', async (encoding, pack) => {
  const result = await fetchEncoded(encoding, pack(Buffer.alloc(20e6, 'a')), { maxBytes: 2e6 });
  expect([result.body.length, result.truncated]).toEqual([2e6, true]);
});

test('a wrong checksum, an unknown format and too many layers are failures', async () => {
  const damaged = gzipSync(text);
  damaged[damaged.length - 6] ^= 1;
  expect((await fetchEncoded('gzip', damaged)).reason).toBe('bad-response');
  expect((await fetchEncoded('zstd', Buffer.from('28b52ffd0000', 'hex'))).reason).toBe('bad-response');
  expect((await fetchEncoded('gzip,'.repeat(9), gzipSync(text))).reason).toBe('bad-response');
});

test('a gzip file stays packed', async () => {
  expect(Buffer.from((await fetchEncoded('', gzipSync(text), {}, 'application/gzip')).body)).toEqual(gzipSync(text));
});

test('whatever is packed comes back, up to the limit', async () => {
  const content = fc.uint8Array({ minLength: 1, maxLength: 300, size: 'max' });
  const property = fc.asyncProperty(
    content,
    fc.constantFrom(...packers),
    fc.integer({ min: 1, max: 400 }),
    async (bytes, [encoding, pack], limit) => {
      const result = await decodeBody(
        { bytes: pack(bytes), truncated: false },
        { encoding, framed: true, maxBytes: limit },
      );
      expect(result).toEqual({ bytes: Buffer.from(bytes.subarray(0, limit)), truncated: bytes.length > limit });
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
