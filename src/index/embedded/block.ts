import type { ByteWriter } from './bytes.ts';

export const BLOCK_SIZE = 128;
/** A value and seven waiting bits must fit in 31. It bounds both frequencies and the documents in a segment. */
export const LARGEST_PACKED = 2 ** 24 - 1;

/** Up to 128 postings: two bytes with three bit widths, then the gaps between documents and the two frequencies. */
export class Block {
  readonly documents: Int32Array;
  readonly bodies: Int32Array;
  readonly labels: Int32Array;
  count = 0;

  constructor(capacity: number) {
    this.documents = new Int32Array(capacity);
    this.bodies = new Int32Array(capacity);
    this.labels = new Int32Array(capacity);
  }

  /** `before` is the last document of the block before, or -1. The documents are overwritten with their gaps. */
  write(out: ByteWriter, before: number): void {
    const { documents, bodies, labels, count } = this;
    let gapBits = 0;
    let bodyBits = 0;
    let labelBits = 0;
    for (let index = 0, last = before; index < count; index++) {
      const gap = documents[index] - last - 1;
      last = documents[index];
      documents[index] = gap;
      gapBits |= gap;
      bodyBits |= bodies[index];
      labelBits |= labels[index];
    }
    const widths = widthOf(gapBits) | (widthOf(bodyBits) << 5) | (widthOf(labelBits) << 10);
    out.reserve(2 + 9 * count);
    out.bytes[out.length++] = widths;
    out.bytes[out.length++] = widths >> 8;
    pack(documents, count, widthOf(gapBits), out);
    pack(bodies, count, widthOf(bodyBits), out);
    pack(labels, count, widthOf(labelBits), out);
  }

  readDocuments(bytes: Uint8Array, at: number, count: number, before: number): void {
    const { documents } = this;
    this.count = count;
    unpack(bytes, at + 2, count, bytes[at] & 31, documents);
    for (let index = 0, last = before; index < count; index++) {
      last += documents[index] + 1;
      documents[index] = last;
    }
  }

  /** Follows `readDocuments` with the same bytes, and returns where the block ends. */
  readFrequencies(bytes: Uint8Array, at: number): number {
    const widths = bytes[at] | (bytes[at + 1] << 8);
    const bodiesAt = at + 2 + ((this.count * (widths & 31) + 7) >> 3);
    const labelsAt = unpack(bytes, bodiesAt, this.count, (widths >> 5) & 31, this.bodies);
    return unpack(bytes, labelsAt, this.count, widths >> 10, this.labels);
  }
}

function widthOf(value: number): number {
  return 32 - Math.clz32(value);
}

function pack(values: Int32Array, count: number, width: number, out: ByteWriter): void {
  if (width === 0) return;
  const { bytes } = out;
  let at = out.length;
  let waiting = 0;
  let bits = 0;
  for (let index = 0; index < count; index++) {
    waiting |= values[index] << bits;
    for (bits += width; bits >= 8; bits -= 8) {
      bytes[at++] = waiting;
      waiting >>= 8;
    }
  }
  if (bits > 0) bytes[at++] = waiting;
  out.length = at;
}

function unpack(bytes: Uint8Array, from: number, count: number, width: number, values: Int32Array): number {
  const mask = (1 << width) - 1;
  let at = from;
  let waiting = 0;
  let bits = 0;
  for (let index = 0; index < count; index++) {
    for (; bits < width; bits += 8) waiting |= bytes[at++] << bits;
    values[index] = waiting & mask;
    waiting >>= width;
    bits -= width;
  }
  return at;
}
