import type { TermSink } from '../../text/vocabulary.ts';
import { FIELD_BITS } from '../fields.ts';
import { FIELD_FLAGS } from './word-lists.ts';

const FIRST_SIZE = 1 << 14;

/** Tokens in the order of reading. A keyword's or word's has, in place of a position, the complement of its flags. */
export class TokenLog implements TermSink {
  terms: Int32Array = new Int32Array(FIRST_SIZE);
  positions: Int32Array = new Int32Array(FIRST_SIZE);
  length = 0;
  /** For each word, 1 more than where it was last logged. */
  #wordEnds: Int32Array = new Int32Array(FIRST_SIZE);
  #documentStart = 0;

  clear(): void {
    this.length = 0;
    this.#wordEnds.fill(0);
  }

  startDocument(): void {
    this.#documentStart = this.length;
  }

  add(termId: number, position: number): void {
    if (this.length === this.terms.length) {
      this.terms = grown(this.terms, this.length);
      this.positions = grown(this.positions, this.length);
    }
    this.terms[this.length] = termId;
    this.positions[this.length++] = position;
  }

  addKeyword(termId: number): void {
    this.add(termId, ~0);
  }

  /** A word is logged once a document, in the first spelling that it has there. */
  addWord(wordId: number, spellingId: number, position: number): void {
    if (wordId >= this.#wordEnds.length) this.#wordEnds = grown(this.#wordEnds, wordId);
    const flags = FIELD_FLAGS[position >> FIELD_BITS];
    const end = this.#wordEnds[wordId];
    if (end <= this.#documentStart) {
      this.add(spellingId, ~flags);
      this.#wordEnds[wordId] = this.length;
    } else if (flags !== 0) this.positions[end - 1] &= ~flags;
  }
}

function grown(values: Int32Array, needed: number): Int32Array {
  const larger = new Int32Array(needed * 2);
  larger.set(values);
  return larger;
}
