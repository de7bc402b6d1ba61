import { type Folded, TRADITIONAL } from './characters.ts';
import { type FoldedText, spell } from './folded-text.ts';
import { scan, type TokenSink } from './scanner.ts';
import { LONGEST_WORD, TRADITIONAL_MARK, termOf } from './terms.ts';

export interface TermSink {
  /** For any one term, positions rise. */
  add(termId: number, position: number): void;
}

/**
 * A slot holds a form's 64-bit hash, its length and its term's id. Comparing spellings too would double the cache
 * misses, to guard against a chance of about one in a billion for a whole vocabulary.
 */
const SLOT = 4;
/** No real text has so many different words or pairs. One that does is read no further, to bound the memory. */
const MOST_NEW_FORMS = 600_000;

/**
 * Analysis for indexing. It numbers terms, and remembers the number for each written form, so that a form met before
 * costs one look-up in typed arrays: no string, no stemming.
 */
export class Vocabulary implements TokenSink {
  /** By id. */
  readonly terms: string[] = [];
  readonly #ids = new Map<string, number>();
  readonly #sink: TermSink;
  readonly #traditionalMark = this.idOf(TRADITIONAL_MARK);
  readonly #pair = new Int32Array(2);
  /** Unknown to a page's author, who so cannot choose words that collide. */
  readonly #seeds = crypto.getRandomValues(new Int32Array(2));
  #slots = new Int32Array(SLOT << 12);
  #forms = 0;
  #mostForms = 0;

  constructor(sink: TermSink) {
    this.#sink = sink;
  }

  /** How many forms and terms it holds. It never forgets, so its owner replaces it when it has grown large. */
  get size(): number {
    return Math.max(this.#forms, this.terms.length);
  }

  get satisfied(): boolean {
    return this.#forms > this.#mostForms;
  }

  /** Hands the text's terms to the sink, and returns the next free position. */
  analyze(text: string, firstPosition: number): number {
    this.#mostForms = this.#forms + MOST_NEW_FORMS;
    return scan(text, this, firstPosition);
  }

  idOf(term: string): number {
    let id = this.#ids.get(term);
    if (id === undefined) {
      id = this.terms.push(term) - 1;
      this.#ids.set(term, id);
    }
    return id;
  }

  word(text: FoldedText, from: number, to: number, position: number): void {
    this.#sink.add(this.#lookUp(text.characters, from, Math.min(to, from + LONGEST_WORD)), position);
  }

  compound(text: FoldedText, from: number, to: number, position: number): void {
    // Cut short, it could equal its own first word.
    if (to - from <= LONGEST_WORD) this.word(text, from, to, position);
  }

  character(text: FoldedText, at: number, previous: Folded, position: number): void {
    const character = text.characters[at];
    this.#sink.add(this.#lookUp(text.characters, at, at + 1), position);
    if (character & TRADITIONAL) this.#sink.add(this.#traditionalMark, position);
    if (previous === 0) return;
    this.#pair[0] = previous;
    this.#pair[1] = character;
    this.#sink.add(this.#lookUp(this.#pair, 0, 2), position - 1);
  }

  #lookUp(characters: Int32Array, from: number, to: number): number {
    let high = this.#seeds[0];
    let low = this.#seeds[1];
    for (let at = from; at < to; at++) {
      high = Math.imul(high ^ characters[at], 0x9e3779b1);
      high ^= high >>> 15;
      low = Math.imul(low ^ characters[at], 0x85ebca6b);
      low ^= low >>> 13;
    }
    const slots = this.#slots;
    const mask = slots.length - 1;
    for (let slot = (high << 2) & mask; ; slot = (slot + SLOT) & mask) {
      if (slots[slot] === high && slots[slot + 1] === low && slots[slot + 2] === to - from) return slots[slot + 3];
      if (slots[slot + 2] !== 0) continue;
      const id = this.idOf(termOf(spell(characters, from, to)));
      slots[slot] = high;
      slots[slot + 1] = low;
      slots[slot + 2] = to - from;
      slots[slot + 3] = id;
      if (++this.#forms * SLOT * 2 > slots.length) this.#spread();
      return id;
    }
  }

  #spread(): void {
    const old = this.#slots;
    const slots = new Int32Array(old.length * 2);
    const mask = slots.length - 1;
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from + 2] === 0) continue;
      let slot = (old[from] << 2) & mask;
      while (slots[slot + 2] !== 0) slot = (slot + SLOT) & mask;
      for (let part = 0; part < SLOT; part++) slots[slot + part] = old[from + part];
    }
    this.#slots = slots;
  }
}
