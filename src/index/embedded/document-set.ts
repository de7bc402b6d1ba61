import { END } from './block-table.ts';
import type { PostingCursor } from './posting-list.ts';

/** A bit for each document of a segment, or their rising numbers where that takes much less memory. */
export type DocumentSet = { count: number } & ({ bits: Int32Array } | { numbers: Int32Array });

export function noBits(documents: number): Int32Array {
  return new Int32Array((documents + 31) >> 5);
}

/** Sets the bits of the list's documents: of all, or of those whose postings have the flag. */
export function mark(cursor: PostingCursor, flag: number, bits: Int32Array): void {
  for (let next = 0; cursor.advance(next) !== END; ) {
    const { documents, labels, count } = flag === 0 ? cursor.block : cursor.frequencies();
    for (let index = 0; index < count; index++) {
      if (flag === 0 || labels[index] & flag) bits[documents[index] >> 5] |= 1 << documents[index];
    }
    next = documents[count - 1] + 1;
  }
}

function bitsIn(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

export function setOf(bits: Int32Array): DocumentSet {
  let count = 0;
  for (let word = 0; word < bits.length; word++) count += bitsIn(bits[word]);
  if (count * 8 >= bits.length) return { count, bits };
  const numbers = new Int32Array(count);
  for (let word = 0, filled = 0; filled < count; word++) {
    for (let rest = bits[word]; rest !== 0; rest &= rest - 1) {
      numbers[filled++] = word * 32 + 31 - Math.clz32(rest & -rest);
    }
  }
  return { count, numbers };
}
