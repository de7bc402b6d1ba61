import { type Folded, TRADITIONAL } from './characters.ts';
import { type FoldedText, spell } from './folded-text.ts';
import { scan, type TokenSink } from './scanner.ts';
import { LONGEST_WORD, TRADITIONAL_MARK, termOf } from './terms.ts';

export interface TermSink {
  /** For any one term, positions rise. */
  add(termId: number, position: number): void;
  /** An unstemmed word, by its key and by the key with its spelling. Most often the two are one. */
  addWord(wordId: number, spellingId: number, position: number): void;
}

/** A word's key is this and the folded word, and then, if a page spells it otherwise, the other mark and that. */
export const WORD_MARK = '*';
export const SPELLING_MARK = ' ';

export function readWordKey(key: string): { word: string; shown: string } {
  const [word, shown = word] = key.slice(WORD_MARK.length).split(SPELLING_MARK);
  return { word, shown };
}

/** The characters that folding may change in more than their case. */
const UNUSUAL = /[^\0-\x7fа-яА-Я]/g;

/** In lower case, with its accents. A character that folds to several words, as ½ does, spells none of them. */
function spellingOf(written: string, word: string): string {
  const spelling = written
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\p{DI}/gu, '');
  return /^[\p{L}\p{M}\p{N}_.+#]+$/u.test(spelling) ? spelling : word;
}

/**
 * A slot holds a form's 64-bit hash, its term's id and its word's. Comparing spellings too would double the cache
 * misses, to guard against a chance of about one in a billion for a whole vocabulary.
 */
const SLOT = 4;
const TERM = 2;
/** 0 in a free slot, and the complement of the spelling's id where that is not the word's own. */
const WORD = 3;
const NO_WORD = 0x7fffffff;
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
  readonly #wordsBySpelling = new Map<number, number>();
  #text = '';
  /** The text has no unusual character from the one offset up to the other. */
  #usualFrom = 0;
  #usualTo = 0;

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
    this.#text = text;
    this.#usualTo = -1;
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
    const end = Math.min(to, from + LONGEST_WORD);
    const slot = this.#lookUp(text.characters, from, end, this.#unusualSpelling(text, from, end));
    const word = this.#slots[slot + WORD];
    this.#sink.add(this.#slots[slot + TERM], position);
    if (word > 0) this.#sink.addWord(word, word, position);
    else this.#sink.addWord(this.#wordsBySpelling.get(~word) as number, ~word, position);
  }

  compound(text: FoldedText, from: number, to: number, position: number): void {
    // Cut short, it could equal its own first word.
    if (to - from <= LONGEST_WORD) this.word(text, from, to, position);
  }

  piece(text: FoldedText, from: number, to: number, position: number): void {
    this.word(text, from, to, position);
  }

  character(text: FoldedText, at: number, previous: Folded, position: number): void {
    const character = text.characters[at];
    this.#sink.add(this.#termAt(text.characters, at, at + 1), position);
    if (character & TRADITIONAL) this.#sink.add(this.#traditionalMark, position);
    if (previous === 0) return;
    this.#pair[0] = previous;
    this.#pair[1] = character;
    this.#sink.add(this.#termAt(this.#pair, 0, 2), position - 1);
  }

  /** The word as it is written, if that may differ from its folded form by more than case; otherwise nothing. */
  #unusualSpelling(folded: FoldedText, from: number, to: number): string {
    const start = folded.startOf(from);
    if (start > this.#usualTo || start < this.#usualFrom) {
      UNUSUAL.lastIndex = this.#usualFrom = start;
      this.#usualTo = UNUSUAL.test(this.#text) ? UNUSUAL.lastIndex - 1 : this.#text.length;
    }
    const end = folded.endOf(to - 1);
    return end <= this.#usualTo ? '' : this.#text.slice(start, Math.min(end, start + 4 * LONGEST_WORD));
  }

  #termAt(characters: Int32Array, from: number, to: number): number {
    const slot = this.#lookUp(characters, from, to, undefined);
    return this.#slots[slot + TERM];
  }

  /** The form's slot. `written` is undefined for what is no word. */
  #lookUp(characters: Int32Array, from: number, to: number, written: string | undefined): number {
    let high = this.#seeds[0];
    let low = this.#seeds[1];
    for (let at = from; at < to; at++) {
      high = Math.imul(high ^ characters[at], 0x9e3779b1);
      high ^= high >>> 15;
      low = Math.imul(low ^ characters[at], 0x85ebca6b);
      low ^= low >>> 13;
    }
    for (let at = 0; written !== undefined && at < written.length; at++) {
      high = Math.imul(high ^ written.charCodeAt(at), 0x9e3779b1);
      high ^= high >>> 15;
      low = Math.imul(low ^ written.charCodeAt(at), 0x85ebca6b);
      low ^= low >>> 13;
    }
    const slots = this.#slots;
    const mask = slots.length - 1;
    for (let slot = (high << 2) & mask; slots[slot + WORD] !== 0; slot = (slot + SLOT) & mask) {
      if (slots[slot] === high && slots[slot + 1] === low) return slot;
    }
    return this.#learn(high, low, spell(characters, from, to), written);
  }

  #learn(high: number, low: number, form: string, written: string | undefined): number {
    if (++this.#forms * SLOT * 2 > this.#slots.length) this.#spread();
    const slots = this.#slots;
    const slot = freeSlot(slots, high);
    slots[slot] = high;
    slots[slot + 1] = low;
    slots[slot + TERM] = this.idOf(termOf(form));
    slots[slot + WORD] = written === undefined ? NO_WORD : this.#wordEntry(form, written);
    return slot;
  }

  #wordEntry(word: string, written: string): number {
    const wordId = this.idOf(WORD_MARK + word);
    const spelling = written === '' ? word : spellingOf(written, word);
    if (spelling === word) return wordId;
    const spellingId = this.idOf(WORD_MARK + word + SPELLING_MARK + spelling);
    this.#wordsBySpelling.set(spellingId, wordId);
    return ~spellingId;
  }

  #spread(): void {
    const old = this.#slots;
    const slots = new Int32Array(old.length * 2);
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from + WORD] === 0) continue;
      const slot = freeSlot(slots, old[from]);
      for (let part = 0; part < SLOT; part++) slots[slot + part] = old[from + part];
    }
    this.#slots = slots;
  }
}

function freeSlot(slots: Int32Array, hash: number): number {
  const mask = slots.length - 1;
  let slot = (hash << 2) & mask;
  while (slots[slot + WORD] !== 0) slot = (slot + SLOT) & mask;
  return slot;
}
