import { END } from './block-table.ts';
import { BitsMatcher, TermMatcher } from './leaf-matchers.ts';
import { gallop, type Matcher } from './matcher.ts';

export class AllMatcher implements Matcher {
  readonly most: number;
  readonly isExact: boolean;
  /** The rarest part and the plain lists, which take turns to skip ahead. */
  readonly #leaders: Matcher[];
  /** Those that read no positions first, and then the rarest. */
  readonly #parts: Matcher[];
  readonly #excluded: Matcher[];
  readonly #documents: number;
  #document = -1;

  constructor(parts: Matcher[], excluded: Matcher[], documents: number) {
    const byRarity = parts.toSorted((a, b) => a.most - b.most);
    this.#leaders = byRarity.filter(
      (part, at) => at === 0 || part instanceof TermMatcher || part instanceof BitsMatcher,
    );
    this.#parts = byRarity.toSorted((a, b) => Number(b.isExact) - Number(a.isExact));
    this.#excluded = excluded;
    this.#documents = documents;
    this.most = byRarity[0]?.most ?? documents;
    this.isExact = excluded.length === 0 && this.#leaders.filter(({ isExact }) => isExact).length === parts.length;
  }

  advance(target: number): number {
    if (this.#document >= target) return this.#document;
    const leaders = this.#leaders;
    let document = target < this.#documents ? target : END;
    for (let agreed = 0; agreed < leaders.length && document !== END; ) {
      const next = leaders[agreed].advance(document);
      agreed = next === document || agreed === 0 ? agreed + 1 : 0;
      document = next;
    }
    this.#document = document;
    return document;
  }

  matches(document: number): boolean {
    if (this.#document > document) return false;
    for (const part of this.#parts) if (!part.matches(document)) return false;
    for (const part of this.#excluded) if (part.matches(document)) return false;
    return true;
  }
}

export interface PhraseTerm {
  term: TermMatcher;
  offset: number;
}

export class PhraseMatcher implements Matcher {
  readonly most: number;
  readonly isExact = false;
  readonly #all: AllMatcher;
  /** Rarest first. A term that is repeated has one matcher. `at` is its place among the document's positions. */
  readonly #terms: (PhraseTerm & { at: number })[];
  readonly #from: number;
  readonly #to: number;

  /** The phrase must start at a position from `from` up to `to`. */
  constructor(terms: PhraseTerm[], documents: number, from: number, to: number) {
    this.#all = new AllMatcher([...new Set(terms.map(({ term }) => term))], [], documents);
    this.most = this.#all.most;
    this.#terms = terms.map(({ term, offset }) => ({ term, offset, at: 0 })).sort((a, b) => a.term.most - b.term.most);
    this.#from = from;
    this.#to = to;
  }

  advance(target: number): number {
    return this.#all.advance(target);
  }

  /** The terms take turns to push the phrase's start forward, until all agree on one. */
  matches(document: number): boolean {
    if (!this.#all.matches(document)) return false;
    const terms = this.#terms;
    for (const part of terms) part.at = 0;
    let start = this.#from;
    for (let agreed = 0, turn = 0; agreed < terms.length; turn = turn + 1 === terms.length ? 0 : turn + 1) {
      const part = terms[turn];
      const { term, offset } = part;
      term.loadPositions();
      part.at = gallop(term.positions, part.at, term.positionCount, start + offset);
      if (part.at === term.positionCount) return false;
      const earliest = term.positions[part.at] - offset;
      agreed = earliest === start ? agreed + 1 : 1;
      start = earliest;
    }
    return start < this.#to;
  }
}
