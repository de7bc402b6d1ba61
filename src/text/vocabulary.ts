import { CODE_POINT, type Folded, TRADITIONAL } from './characters.ts';
import { type FoldedText, spell } from './folded-text.ts';
import { scan, type TokenSink } from './scanner.ts';
import { LONGEST_WORD, TRADITIONAL_MARK, termOf } from './terms.ts';

export interface TermSink {
  /** For any one term, positions rise. */
  add(termId: number, position: number): void;
}

/** A slot holds a form's hash, its term's id, and the start and length of its spelling. */
const SLOT = 4;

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
  readonly #seed = (Math.random() * 2 ** 32) | 0;
  #slots = new Int32Array(SLOT << 12);
  #spellings = new Int32Array(1 << 14);
  #spelled = 0;
  #forms = 0;

  constructor(sink: TermSink) {
    this.#sink = sink;
  }

  /** How many forms and terms it holds. It never forgets, so its owner replaces it when it has grown large. */
  get size(): number {
    return Math.max(this.#forms, this.terms.length);
  }

  /** Hands the text's terms to the sink, and returns the next free position. */
  analyze(text: string, firstPosition: number): number {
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
    let hash = this.#seed;
    for (let at = from; at < to; at++) {
      hash = Math.imul(hash ^ characters[at], 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    const slots = this.#slots;
    const spellings = this.#spellings;
    const mask = slots.length - 1;
    const length = to - from;
    for (let slot = (hash << 2) & mask; ; slot = (slot + SLOT) & mask) {
      if (slots[slot + 3] === 0) return this.#learn(characters, from, to, hash, slot);
      if (slots[slot] !== hash || slots[slot + 3] !== length) continue;
      const start = slots[slot + 2];
      let same = 0;
      while (same < length && spellings[start + same] === (characters[from + same] & CODE_POINT)) same++;
      if (same === length) return slots[slot + 1];
    }
  }

  #learn(characters: Int32Array, from: number, to: number, hash: number, slot: number): number {
    const id = this.idOf(termOf(spell(characters, from, to)));
    if (this.#spelled + LONGEST_WORD > this.#spellings.length) {
      const larger = new Int32Array(this.#spellings.length * 2);
      larger.set(this.#spellings);
      this.#spellings = larger;
    }
    this.#slots[slot] = hash;
    this.#slots[slot + 1] = id;
    this.#slots[slot + 2] = this.#spelled;
    this.#slots[slot + 3] = to - from;
    for (let at = from; at < to; at++) this.#spellings[this.#spelled++] = characters[at] & CODE_POINT;
    if (++this.#forms * SLOT * 2 > this.#slots.length) this.#spread();
    return id;
  }

  #spread(): void {
    const old = this.#slots;
    const slots = new Int32Array(old.length * 2);
    const mask = slots.length - 1;
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from + 3] === 0) continue;
      let slot = (old[from] << 2) & mask;
      while (slots[slot + 3] !== 0) slot = (slot + SLOT) & mask;
      for (let part = 0; part < SLOT; part++) slots[slot + part] = old[from + part];
    }
    this.#slots = slots;
  }
}
