import { keywordTerm } from '../keywords.ts';
import type { Match } from '../search-index.ts';
import { readPositions } from './positions.ts';
import { END, PostingCursor, type PostingList } from './posting-list.ts';

/** Finds a segment's matches in two phases, so that positions are read only for documents that have all else. */
export interface Matcher {
  /** No more documents than this match. */
  readonly most: number;
  /** The first document at or after the target that may match. Targets never fall. */
  advance(target: number): number;
  /** Whether the document that `advance` just returned does match. */
  confirm(document: number): boolean;
}

export function matches(matcher: Matcher, document: number): boolean {
  return matcher.advance(document) === document && matcher.confirm(document);
}

/** Undefined if nothing in the segment can match. */
export function matcherFor(
  match: Match,
  listOf: (term: string) => PostingList | undefined,
  documents: number,
): Matcher | undefined {
  const possible = (parts: readonly Match[]): Matcher[] =>
    parts.flatMap((part) => matcherFor(part, listOf, documents) ?? []);
  switch (match.kind) {
    case 'prefix':
    case 'date':
      return undefined;
    case 'keyword': {
      const list = listOf(keywordTerm(match.field, match.value));
      return list && new TermMatcher(list);
    }
    case 'phrase': {
      const terms = new Map<string, TermMatcher>();
      for (const { term } of match.terms) {
        const list = listOf(term);
        if (!list) return undefined;
        if (!terms.has(term)) terms.set(term, new TermMatcher(list));
      }
      const parts = match.terms.map(({ term, offset }) => ({ term: terms.get(term) as TermMatcher, offset }));
      return parts.length > 1 ? new PhraseMatcher(parts, documents) : parts[0]?.term;
    }
    case 'any': {
      const parts = possible(match.of);
      return parts.length > 1 ? new AnyMatcher(parts, documents) : parts[0];
    }
    case 'all': {
      const parts = possible(match.of);
      if (parts.length < match.of.length) return undefined;
      const excluded = possible(match.without);
      return parts.length === 1 && excluded.length === 0 ? parts[0] : new AllMatcher(parts, excluded, documents);
    }
  }
}

const NO_POSITIONS = new Int32Array(0);

class TermMatcher implements Matcher {
  readonly most: number;
  /** After `loadPositions`, the first `positionCount` are the current document's. */
  positions = NO_POSITIONS;
  positionCount = 0;
  readonly #cursor: PostingCursor;
  #loaded = -1;

  constructor(list: PostingList) {
    this.most = list.count;
    this.#cursor = new PostingCursor(list);
  }

  advance(target: number): number {
    return this.#cursor.advance(target);
  }

  confirm(): boolean {
    return true;
  }

  loadPositions(): void {
    const cursor = this.#cursor;
    if (this.#loaded === cursor.document) return;
    const end = cursor.locatePositions();
    const bytes = end - cursor.positions.at;
    if (bytes > this.positions.length) this.positions = new Int32Array(Math.max(16, bytes * 2));
    this.positionCount = readPositions(cursor.positions, end, this.positions);
    this.#loaded = cursor.document;
  }
}

class AllMatcher implements Matcher {
  readonly most: number;
  /** Rarest first. */
  readonly #parts: Matcher[];
  readonly #excluded: Matcher[];
  readonly #documents: number;
  #document = -1;

  constructor(parts: Matcher[], excluded: Matcher[], documents: number) {
    this.#parts = parts.toSorted((a, b) => a.most - b.most);
    this.#excluded = excluded;
    this.#documents = documents;
    this.most = this.#parts[0]?.most ?? documents;
  }

  advance(target: number): number {
    if (this.#document >= target) return this.#document;
    const parts = this.#parts;
    let document = target < this.#documents ? target : END;
    for (let agreed = 0; agreed < parts.length && document !== END; ) {
      const next = parts[agreed].advance(document);
      agreed = next === document || agreed === 0 ? agreed + 1 : 0;
      document = next;
    }
    this.#document = document;
    return document;
  }

  confirm(document: number): boolean {
    for (const part of this.#parts) if (!part.confirm(document)) return false;
    for (const part of this.#excluded) if (matches(part, document)) return false;
    return true;
  }
}

class AnyMatcher implements Matcher {
  readonly most: number;
  /** Commonest first, and plain terms before the rest: the first that matches spares moving the others. */
  readonly #parts: Matcher[];
  #document = -1;

  constructor(parts: Matcher[], documents: number) {
    const isTerm = (part: Matcher): number => Number(part instanceof TermMatcher);
    this.#parts = parts.toSorted((a, b) => isTerm(b) - isTerm(a) || b.most - a.most);
    const sum = parts.reduce((total, part) => total + part.most, 0);
    this.most = Math.min(documents, sum);
  }

  advance(target: number): number {
    if (this.#document >= target) return this.#document;
    const parts = this.#parts;
    let lowest = END;
    for (let index = 0; index < parts.length && lowest > target; index++) {
      lowest = Math.min(lowest, parts[index].advance(target));
    }
    this.#document = lowest;
    return lowest;
  }

  confirm(document: number): boolean {
    for (const part of this.#parts) if (matches(part, document)) return true;
    return false;
  }
}

class PhraseMatcher extends AllMatcher {
  /** Rarest first. A term that is repeated has one matcher. `at` is its place among the document's positions. */
  readonly #terms: { term: TermMatcher; offset: number; at: number }[];

  constructor(terms: { term: TermMatcher; offset: number }[], documents: number) {
    super([...new Set(terms.map(({ term }) => term))], [], documents);
    this.#terms = terms.map(({ term, offset }) => ({ term, offset, at: 0 })).sort((a, b) => a.term.most - b.term.most);
  }

  /** The terms take turns to push the phrase's start forward, until all agree on one. */
  override confirm(): boolean {
    const terms = this.#terms;
    for (const part of terms) part.at = 0;
    for (let start = 0, agreed = 0, turn = 0; agreed < terms.length; turn = turn + 1 === terms.length ? 0 : turn + 1) {
      const part = terms[turn];
      const { term, offset } = part;
      term.loadPositions();
      part.at = gallop(term.positions, part.at, term.positionCount, start + offset);
      if (part.at === term.positionCount) return false;
      const earliest = term.positions[part.at] - offset;
      agreed = earliest === start ? agreed + 1 : 1;
      start = earliest;
    }
    return true;
  }
}

/** The first index from `from` on whose value reaches the target, or `to`. Near ones are found soonest. */
function gallop(rising: Int32Array, from: number, to: number, target: number): number {
  let low = from;
  let high = from;
  for (let step = 1; high < to && rising[high] < target; step *= 2) {
    low = high + 1;
    high = Math.min(to, high + step);
  }
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rising[middle] < target) low = middle + 1;
    else high = middle;
  }
  return low;
}
