import type { IndexQuery } from '../search-index.ts';
import type { LiveSegment } from './catalog.ts';
import { type Matcher, matcherFor, matches } from './matchers.ts';
import { scoreBest } from './max-score.ts';
import { END, PostingCursor, type PostingList } from './posting-list.ts';
import { type ScoringInput, scoreAll } from './scoring.ts';
import { isDeleted } from './segment.ts';
import { averageLength } from './segment-writer.ts';
import type { TopHits } from './top-hits.ts';

/** What the whole index contributes to a score. */
export interface Statistics {
  /** For each of the query's terms, in points. */
  weights: number[];
  averageLength: number;
}

const MOST_POSITIONS = 20_000;
const NO_POSITIONS = new Int32Array(0);

/** One query's work in one segment. */
export class SegmentSearch {
  readonly #live: LiveSegment;
  readonly #number: number;
  readonly #query: IndexQuery;
  readonly #lists = new Map<string, PostingList | undefined>();
  /** The matches found so far, rising. */
  readonly #found: number[] = [];
  readonly #matcher: Matcher | undefined;
  /** Every document below this has been tried. */
  #reached = 0;

  constructor(live: LiveSegment, number: number, query: IndexQuery) {
    this.#live = live;
    this.#number = number;
    this.#query = query;
    this.#matcher = this.#newMatcher();
    if (!this.#matcher) this.#reached = END;
  }

  get isFullyMatched(): boolean {
    return this.#reached === END;
  }

  /** The number of matches; until all are found, an estimate from the share of documents tried. */
  get total(): number {
    const { documents, deleted } = this.#live;
    const found = this.#found.length;
    if (this.isFullyMatched) return found;
    const most = ((this.#matcher?.most ?? 0) * (documents - deleted)) / documents;
    const { match } = this.#query;
    const isOneTerm = match.kind === 'phrase' && match.terms.length === 1;
    const estimate = isOneTerm ? most : Math.min(most, (found * documents) / Math.max(1, this.#reached));
    return Math.max(found, Math.round(estimate));
  }

  list(term: string): PostingList | undefined {
    if (!this.#lists.has(term)) this.#lists.set(term, this.#live.segment.list(term));
    return this.#lists.get(term);
  }

  /** Finds up to so many more matches, and returns how many it found. */
  match(most: number): number {
    const matcher = this.#matcher;
    const found = this.#found;
    const { tombstones } = this.#live;
    const before = found.length;
    let next = this.#reached;
    while (matcher && next !== END && found.length - before < most) {
      const document = matcher.advance(next);
      next = document === END ? END : document + 1;
      if (document !== END && !isDeleted(tombstones, document) && matcher.confirm(document)) found.push(document);
    }
    this.#reached = next;
    return found.length - before;
  }

  /** Scores every match that has been found. */
  offerFound(top: TopHits, statistics: Statistics): void {
    if (this.#found.length === 0) return;
    const { segment } = this.#live;
    const scores = scoreAll(this.#found, this.#scoringInput(statistics));
    const dates = this.#query.sort === 'date' ? segment.column('date') : undefined;
    const ids = segment.column('id');
    for (let index = 0; index < scores.length; index++) {
      const document = this.#found[index];
      const score = scores[index];
      const key = dates ? dates[document] : score;
      const id = ids[document];
      if (top.admits(key, id)) top.add({ key, id, score, segment: this.#number, document });
    }
  }

  /** Scores only what could reach the top. It misses the matches that hold none of the scoring terms. */
  offerBest(top: TopHits, statistics: Statistics): void {
    const matcher = this.#newMatcher();
    if (!matcher) return;
    const { segment, tombstones, totalLength, documents } = this.#live;
    const ids = segment.column('id');
    const slack = Math.max(1, statistics.averageLength / averageLength(totalLength, documents));
    scoreBest(this.#scoringInput(statistics), slack, top, (document, score) => {
      const id = ids[document];
      if (!top.admits(score, id) || isDeleted(tombstones, document) || !matches(matcher, document)) return;
      top.add({ key: score, id, score, segment: this.#number, document });
    });
  }

  /** For each of these rising documents, the positions of each of the query's terms. */
  positionsIn(documents: readonly number[]): Int32Array[][] {
    const cursors = this.#query.terms.map(({ term }) => {
      const list = this.list(term);
      return list && new PostingCursor(list);
    });
    return documents.map((document) =>
      cursors.map((cursor) =>
        cursor?.advance(document) === document ? cursor.copyPositions(MOST_POSITIONS) : NO_POSITIONS,
      ),
    );
  }

  #newMatcher(): Matcher | undefined {
    return matcherFor(this.#query.match, (term) => this.list(term), this.#live.documents);
  }

  #scoringInput({ weights, averageLength: average }: Statistics): ScoringInput {
    const { segment } = this.#live;
    const terms = this.#query.terms.flatMap(({ term }, index) => {
      const list = this.list(term);
      return list && weights[index] > 0 ? [{ list, weight: weights[index] }] : [];
    });
    return { terms, lengths: segment.column('length'), links: segment.column('link'), perLength: 1 / average };
  }
}
