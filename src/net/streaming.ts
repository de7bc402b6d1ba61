// A body of any size, passed on as it comes.
import type { ClientRequest, IncomingMessage } from 'node:http';
import { pipeline, type Transform } from 'node:stream';
import zlib from 'node:zlib';
import { messageOf } from '../config/errors.ts';
import type { Cancellation } from './deadline.ts';
import { codeOf, FetchError } from './failure.ts';
import type { Sink } from './protocol.ts';

type Chunks = AsyncIterable<Buffer>;

const GZIP_FILE = /\.t?gz(?:$|[?";])/i;

/** Goes by the first bytes where the header is wrong. */
function decoderFor(encoding: string, [first, second]: Buffer): Transform | undefined {
  if (/gzip/.test(encoding)) return first === 0x1f && second === 0x8b ? zlib.createGunzip() : undefined;
  if (/deflate/.test(encoding)) return (first & 0x8f) === 0x08 ? zlib.createInflate() : zlib.createInflateRaw();
  if (/zstd|compress/.test(encoding)) throw new FetchError('bad-response', `its ${encoding} data is not supported`);
  return /\bbr\b/.test(encoding) ? zlib.createBrotliDecompress() : undefined;
}

async function* decoded(incoming: Chunks, encoding: string): Chunks {
  const chunks = incoming[Symbol.asyncIterator]();
  let opening = Buffer.alloc(0);
  while (opening.length < 2) {
    const { done, value } = await chunks.next();
    if (done) break;
    opening = Buffer.concat([opening, value]);
  }
  async function* whole(): Chunks {
    yield opening;
    yield* { [Symbol.asyncIterator]: () => chunks };
  }
  const decoder = opening.length > 0 ? decoderFor(encoding, opening) : undefined;
  try {
    // A fault reaches the reader through the decoder.
    yield* decoder ? pipeline(whole, decoder, () => undefined) : whole();
  } catch (error) {
    if (!/^Z_|^ERR__ERROR/.test(codeOf(error))) throw error;
    throw new FetchError('bad-response', `its ${encoding} data is damaged or cut short`);
  }
}

/** Each chunk renews the request's time, so that only a stall ends it. */
export async function pour(
  sink: Sink,
  chunks: Chunks,
  { length, ...about }: { length: number; disposition: string | undefined; framed: boolean },
  cancellation: Cancellation,
): Promise<void> {
  const tooLarge = new FetchError('too-large', `It is over ${sink.maxBytes} bytes; raise ${sink.setting} to take it`);
  let fault: unknown;
  async function* body(): Chunks {
    let size = 0;
    try {
      if (length > sink.maxBytes) throw tooLarge;
      for await (const chunk of chunks) {
        size += chunk.length;
        if (size > sink.maxBytes) throw tooLarge;
        cancellation.deadline?.refresh();
        yield chunk;
      }
    } catch (error) {
      fault = error;
      throw error;
    }
    // What is left is the disk's work.
    clearTimeout(cancellation.deadline);
  }
  try {
    await sink.take(body(), about);
  } catch (error) {
    throw fault ?? new FetchError('unwritable', `It cannot be saved: ${messageOf(error)}`);
  }
}

export async function streamBody(
  url: string,
  sink: Sink,
  {
    outgoing,
    incoming,
    cancellation,
  }: { outgoing: ClientRequest; incoming: IncomingMessage; cancellation: Cancellation },
): Promise<void> {
  const {
    'content-length': length,
    'content-disposition': disposition,
    'content-encoding': stated = '',
  } = incoming.headers;
  // Some servers call a .gz file's own compression the transfer's.
  const encoding = GZIP_FILE.test(`${url};${disposition}`) && /gzip/i.test(stated) ? '' : stated.toLowerCase();
  // Without a length, a reset would pass for the end. Junk after a whole body is no fault of the body's.
  outgoing.on('error', (error) => incoming.complete || incoming.destroy(error));
  // It may come before the sink has begun to read, which then meets it.
  incoming.on('error', () => undefined);
  const framed = length !== undefined || 'transfer-encoding' in incoming.headers;
  try {
    await pour(sink, decoded(incoming, encoding), { length: Number(length), disposition, framed }, cancellation);
  } catch (error) {
    outgoing.destroy();
    throw error;
  }
}
