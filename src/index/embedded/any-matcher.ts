import { END } from './block-table.ts';
import { TermMatcher } from './leaf-matchers.ts';
import { type Matcher, nextBit } from './matcher.ts';
import type { PostingCursor } from './posting-list.ts';
import { newIntegers } from './slab.ts';

const FIRST_WINDOW = 128;
const WINDOW = 2048;

export function anyMatcher(parts: Matcher[], documents: number): Matcher | undefined {
  const terms = parts.filter((part) => part instanceof TermMatcher);
  const others = parts.filter((part) => !(part instanceof TermMatcher));
  const joined = terms.length > 1 ? [new AnyTermMatcher(terms, documents), ...others] : parts;
  return joined.length > 1 ? new AnyMatcher(joined, documents) : joined[0];
}

function mostOf(parts: Matcher[], documents: number): number {
  const sum = parts.reduce((total, part) => total + part.most, 0);
  return Math.min(documents, sum);
}

/** Marks its terms' documents a window at a time, so that a match costs the same however many terms there are. */
class AnyTermMatcher implements Matcher {
  readonly most: number;
  readonly isExact = true;
  /** Commonest first. */
  readonly #cursors: PostingCursor[];
  readonly #bits = newIntegers(WINDOW / 32);
  #start = 0;
  #end = 0;
  #size = FIRST_WINDOW;

  constructor(terms: TermMatcher[], documents: number) {
    this.most = mostOf(terms, documents);
    this.#cursors = terms.toSorted((a, b) => b.most - a.most).map(({ cursor }) => cursor);
  }

  advance(target: number): number {
    const slot = target < this.#end ? nextBit(this.#bits, Math.max(0, target - this.#start)) : -1;
    return slot >= 0 ? this.#start + slot : this.#fill(Math.max(target, this.#end));
  }

  matches(document: number): boolean {
    const slot = document - this.#start;
    if (document < this.#end) return slot >= 0 && (this.#bits[slot >> 5] & (1 << slot)) !== 0;
    for (const cursor of this.#cursors) if (cursor.advance(document) === document) return true;
    return false;
  }

  /** Starts a window at the next match, and returns that. */
  #fill(target: number): number {
    const bits = this.#bits.fill(0);
    let start = END;
    for (const cursor of this.#cursors) start = Math.min(start, cursor.advance(target));
    const end = Math.min(END, start + this.#size);
    for (const cursor of this.#cursors) {
      while (cursor.document < end) {
        const { documents, count } = cursor.block;
        let { index } = cursor;
        for (; index < count && documents[index] < end; index++) {
          const slot = documents[index] - start;
          bits[slot >> 5] |= 1 << slot;
        }
        if (index < count) cursor.moveTo(index);
        else cursor.advance(documents[count - 1] + 1);
      }
    }
    this.#start = start;
    this.#end = end;
    this.#size = Math.min(WINDOW, this.#size * 2);
    return start;
  }
}

class AnyMatcher implements Matcher {
  readonly most: number;
  readonly isExact: boolean;
  /** Those that read no positions first, and then the commonest: the first that matches spares moving the others. */
  readonly #parts: Matcher[];
  /** For each part, a document before which it has no more matches. */
  readonly #next: Int32Array;

  constructor(parts: Matcher[], documents: number) {
    this.most = mostOf(parts, documents);
    this.isExact = parts.every(({ isExact }) => isExact);
    this.#parts = parts.toSorted((a, b) => Number(b.isExact) - Number(a.isExact) || b.most - a.most);
    this.#next = newIntegers(parts.length).fill(-1);
  }

  advance(target: number): number {
    const next = this.#next;
    let lowest = END;
    for (let index = 0; index < next.length && lowest > target; index++) {
      if (next[index] < target) next[index] = this.#parts[index].advance(target);
      lowest = Math.min(lowest, next[index]);
    }
    return lowest;
  }

  matches(document: number): boolean {
    const next = this.#next;
    for (let index = 0; index < next.length; index++) {
      if (next[index] <= document && this.#parts[index].matches(document)) return true;
    }
    return false;
  }
}
