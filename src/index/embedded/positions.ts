import { FIELD_BITS, FIELDS } from '../fields.ts';
import type { ByteReader, ByteWriter } from './bytes.ts';

/** A number below this moves to the field that it names. Any other is this plus the gap to the next position. */
const FIRST_GAP = FIELDS.length;

/** A posting's first byte is below this if it is all of its positions, as it most often is. Else it gives their length. */
const SHORT = 0x80;
/** This first byte is followed by the length. */
const LONG = 0xff;

/** Appends one posting's encoded positions so that they can be skipped. */
export function framePositions(bytes: Uint8Array, from: number, to: number, out: ByteWriter): void {
  const length = to - from;
  out.reserve(1);
  out.bytes[out.length++] = length === 1 ? bytes[from] : Math.min(LONG, SHORT + length);
  if (length === 1) return;
  if (SHORT + length >= LONG) out.number(length);
  out.copy(bytes, from, to);
}

/** Passes over so many postings' frames, enters the next one, and returns where that ends. */
export function enterFrame(reader: ByteReader, skipped: number): number {
  const { bytes } = reader;
  let { at } = reader;
  for (let left = skipped; ; left--) {
    let length = bytes[at] < SHORT ? 1 : bytes[at++] - SHORT;
    if (length === LONG - SHORT) {
      reader.at = at;
      length = reader.number();
      at = reader.at;
    }
    if (left === 0) {
      reader.at = at;
      return at + length;
    }
    at += length;
  }
}

/** Writes the rising positions of one term in one document. */
export function writePositions(positions: Int32Array, from: number, to: number, out: ByteWriter): void {
  let next = 0;
  let field = 0;
  for (let index = from; index < to; index++) {
    const position = positions[index];
    if (position >> FIELD_BITS !== field) {
      field = position >> FIELD_BITS;
      next = field << FIELD_BITS;
      out.number(field);
    }
    out.number(position - next + FIRST_GAP);
    next = position + 1;
  }
}

/** Reads positions until `end`, or until `into` is full, and returns their count. */
export function readPositions(reader: ByteReader, end: number, into: Int32Array): number {
  let count = 0;
  let next = 0;
  while (reader.at < end && count < into.length) {
    const value = reader.number();
    if (value < FIRST_GAP) next = value << FIELD_BITS;
    else {
      next += value - FIRST_GAP;
      into[count++] = next++;
    }
  }
  return count;
}
