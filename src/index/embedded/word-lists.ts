// Each unstemmed word has a list without positions, whose label frequencies are bits for the fields that hold it.
import { WORD_MARK } from '../../text/vocabulary.ts';
import { FIELDS } from '../fields.ts';
import type { MatchField } from '../search-index.ts';
import { BLOCK_SIZE } from './block.ts';
import { END } from './block-table.ts';
import { ByteWriter } from './bytes.ts';
import { encodeTerm, startsWith } from './dictionary.ts';
import { PostingCursor, PostingList } from './posting-list.ts';
import type { Segment } from './segment.ts';

const BITS: Record<string, number> = { title: 1, url: 2 } satisfies Record<MatchField, number>;
/** By the field's number. */
export const FIELD_FLAGS = FIELDS.map((field) => BITS[field] ?? 0);

/** A bit for each document of a segment, or their rising numbers where that takes much less memory. */
export type DocumentSet = { count: number } & ({ bits: Int32Array } | { numbers: Int32Array });

/** The documents, deleted ones too, that hold a word which begins so. */
export function documentsWithPrefix(segment: Segment, prefix: string, field: MatchField | undefined): DocumentSet {
  const bits = new Int32Array((segment.summary.documents + 31) >> 5);
  const wanted = new ByteWriter();
  encodeTerm(WORD_MARK + prefix, wanted);
  const terms = segment.terms();
  const streams = segment.listStreams();
  let cursor: PostingCursor | undefined;
  for (let more = terms.seekFrom(WORD_MARK + prefix); more && startsWith(terms.term, wanted); more = terms.next()) {
    const list = new PostingList(terms.value, streams);
    cursor ??= new PostingCursor(list, BLOCK_SIZE);
    cursor.restart(list);
    mark(cursor, field ? BITS[field] : 0, bits);
  }
  return smallerOf(bits);
}

function mark(cursor: PostingCursor, flag: number, bits: Int32Array): void {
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

function smallerOf(bits: Int32Array): DocumentSet {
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
