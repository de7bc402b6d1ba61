import type { Transform } from 'node:stream';
import zlib from 'node:zlib';
import { codeOf, FetchError } from './failure.ts';

export interface Body {
  bytes: Buffer;
  truncated: boolean;
}

interface Packing {
  /** The Content-Encoding header. */
  encoding: string;
  contentType: string | undefined;
  /** A length or a last chunk has shown that the server sent all that it meant to. */
  framed: boolean;
  maxBytes: number;
}

type Format = 'gzip' | 'raw' | 'brotli';

const MAX_LAYERS = 4;
const FLUSH_MARK = Buffer.from([0, 0, 0xff, 0xff]);
/** Up to here, unpacking on the spot is cheaper than a trip through the thread pool. */
const MAX_SYNC_BYTES = 1024 * 1024;

const FORMATS = {
  gzip: { sync: zlib.gunzipSync, stream: zlib.createGunzip },
  raw: { sync: zlib.inflateRawSync, stream: zlib.createInflateRaw },
  brotli: { sync: zlib.brotliDecompressSync, stream: zlib.createBrotliDecompress },
};

/** Undoes Content-Encoding, going by the bytes where the header is wrong. Never holds much more than `maxBytes`. */
export async function decodeBody(body: Body, packing: Packing): Promise<Body> {
  const { encoding, contentType } = packing;
  const layers = encoding.toLowerCase().match(/gzip|deflate|\bbr\b|zstd|compress/g) ?? [];
  if (layers.length > MAX_LAYERS) throw new FetchError('bad-response', `it is compressed ${layers.length} times over`);
  let decoded = body;
  for (const layer of layers.reverse()) decoded = await decodeLayer(decoded, layer, packing);
  const undeclared = isGzip(decoded.bytes) && /^text\/|html/i.test(contentType ?? '');
  return undeclared ? decodeLayer(decoded, 'gzip', packing) : decoded;
}

async function decodeLayer(body: Body, layer: string, packing: Packing): Promise<Body> {
  const { bytes, truncated } = body;
  if (bytes.length === 0) return body;
  let decoded: Body | undefined;
  if (isGzip(bytes)) {
    decoded = await unpack('gzip', body, packing);
    // Without its wrapper, a stream that only lacks the trailer or has junk after it ends cleanly.
    decoded ??= await unpack('raw', { bytes: bytes.subarray(gzipHeaderLength(bytes)), truncated }, packing);
  } else {
    if (isZlib(bytes)) decoded = await unpack('raw', { bytes: bytes.subarray(2), truncated }, packing);
    if (layer === 'br') decoded ??= await unpack('brotli', body, packing);
    if (layer === 'deflate') decoded ??= await unpack('raw', body, packing);
    const isPlain = looksLikeText(bytes) || (layer === 'gzip' && !isZlib(bytes));
    if (!decoded?.bytes.length && isPlain) return body;
  }
  if (!decoded) throw new FetchError('bad-response', `its ${layer} data is damaged, cut short or not supported`);
  return decoded;
}

/** Undefined if the data is damaged, or ends early though it was not cut here. */
async function unpack(format: Format, { bytes, truncated }: Body, packing: Packing): Promise<Body | undefined> {
  const { framed, maxBytes } = packing;
  const { sync, stream } = FORMATS[format];
  const flush = format === 'brotli' ? zlib.constants.BROTLI_OPERATION_FLUSH : zlib.constants.Z_SYNC_FLUSH;
  // Some servers flush the stream and never finish it.
  const flushed = framed && bytes.subarray(-4).equals(FLUSH_MARK);
  const options = truncated || flushed ? { finishFlush: flush } : {};
  try {
    try {
      return { bytes: sync(bytes, { ...options, maxOutputLength: Math.min(maxBytes, MAX_SYNC_BYTES) }), truncated };
    } catch (error) {
      if (codeOf(error) !== 'ERR_BUFFER_TOO_LARGE') throw error;
      const start = await readUpTo(stream({ ...options, chunkSize: 256 * 1024 }).end(bytes), maxBytes);
      return { bytes: start.bytes, truncated: truncated || start.truncated };
    }
  } catch (error) {
    if (/data check|length check/.test(String(error))) throw new FetchError('bad-response', 'its checksum is wrong');
    return undefined;
  }
}

async function readUpTo(stream: Transform, maxBytes: number): Promise<Body> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > maxBytes) break;
  }
  return { bytes: Buffer.concat(chunks, Math.min(length, maxBytes)), truncated: length > maxBytes };
}

function isGzip(bytes: Buffer): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

function isZlib(bytes: Buffer): boolean {
  return bytes.length > 1 && (bytes.readUInt8(0) & 0x8f) === 0x08 && bytes.readUInt16BE(0) % 31 === 0;
}

/** RFC 1952: ten bytes, then the extra field, name, comment and checksum that the flags announce. */
function gzipHeaderLength(bytes: Buffer): number {
  const flags = bytes[3] ?? 0;
  let length = 10;
  if (flags & 4) length += 2 + (bytes[10] ?? 0) + 256 * (bytes[11] ?? 0);
  for (const text of [8, 16]) if (flags & text) length = bytes.indexOf(0, length) + 1 || bytes.length;
  return flags & 2 ? length + 2 : length;
}

function looksLikeText(bytes: Buffer): boolean {
  return bytes.subarray(0, 512).every((byte) => byte >= 0x20 || (byte >= 0x09 && byte <= 0x0d) || byte === 0x1b);
}
