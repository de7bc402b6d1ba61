// What an import is, by its first bytes.
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';

type Bytes = AsyncIterable<Uint8Array>;

const OPENING = 16;

async function peek(input: Bytes): Promise<[opening: string, whole: Bytes]> {
  async function* chunks(): AsyncGenerator<Uint8Array> {
    yield* input;
  }
  const iterator = chunks();
  let head = Buffer.alloc(0);
  while (head.length < OPENING) {
    const next = await iterator.next();
    if (next.done) break;
    head = Buffer.concat([head, next.value]);
  }
  async function* whole(): Bytes {
    yield head;
    yield* iterator;
  }
  return [head.toString('latin1', 0, OPENING), whole()];
}

/** Unpacks gzip, whether the file is one member or has one for each record. */
export async function sniff(input: Bytes): Promise<{ isWarc: boolean; bytes: Bytes }> {
  const [packed, whole] = await peek(input);
  // A fault reaches whoever reads the result.
  const unpacked = (): Bytes => pipeline(Readable.from(whole), createGunzip(), () => undefined);
  const [opening, bytes] = packed.startsWith('\x1f\x8b') ? await peek(unpacked()) : [packed, whole];
  return { isWarc: opening.startsWith('WARC/'), bytes };
}
