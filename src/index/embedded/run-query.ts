import { rarity } from '../ranking.ts';
import type { IndexHit, IndexQuery, IndexResult } from '../search-index.ts';
import type { LiveSegment } from './catalog.ts';
import { POINTS } from './scoring.ts';
import { SegmentSearch, type Statistics } from './segment-search.ts';
import { averageLength } from './segment-writer.ts';
import { type Candidate, TopHits } from './top-hits.ts';

/** Matches are counted in turns of this many a segment, so that an estimate rests on a sample of each. */
const TURN = 64;

/** Counts the matches. If they are few it scores them all; otherwise it skips what cannot reach the top. */
export function runQuery(segments: readonly LiveSegment[], query: IndexQuery): IndexResult {
  const searches = segments.map((live, number) => new SegmentSearch(live, number, query));
  // Deleted documents count until they are merged away, as the lists' lengths include them.
  const documents = sum(segments, (live) => live.documents);
  const rarities = query.terms.map(({ term }) =>
    rarity(
      sum(searches, (search) => search.list(term)?.count ?? 0),
      documents,
    ),
  );
  const statistics: Statistics = {
    weights: query.terms.map(({ weight }, index) => weight * rarities[index] * POINTS),
    averageLength: averageLength(
      sum(segments, (live) => live.totalLength),
      documents,
    ),
  };
  const size = query.offset + query.limit;
  const isPrunable = query.sort === 'relevance' && query.terms.some(({ weight }) => weight > 0);
  const top =
    (isPrunable && !countUpTo(searches, Math.max(query.countUpTo, size)) && rankBest(searches, size, statistics)) ||
    rankAll(searches, size, statistics);
  return {
    total: sum(searches, (search) => search.total),
    totalExact: searches.every((search) => search.isFullyMatched),
    rarities,
    hits: withPositions(top.ranked().slice(query.offset, size), searches),
  };
}

function sum<T>(items: readonly T[], amountOf: (item: T) => number): number {
  return items.reduce((total, item) => total + amountOf(item), 0);
}

/** True if that was all of them. */
function countUpTo(searches: SegmentSearch[], limit: number): boolean {
  for (let found = 0; searches.some((search) => !search.isFullyMatched); ) {
    if (found > limit) return false;
    found += sum(searches, (search) => search.match(Math.min(TURN, limit + 1)));
  }
  return true;
}

function rankAll(searches: SegmentSearch[], size: number, statistics: Statistics): TopHits {
  const top = new TopHits(size);
  for (const search of searches) {
    search.match(Infinity);
    search.offerFound(top, statistics);
  }
  return top;
}

/** Undefined if too few matches hold a scoring term, so that the others are needed too. */
function rankBest(searches: SegmentSearch[], size: number, statistics: Statistics): TopHits | undefined {
  const top = new TopHits(size);
  for (const search of searches) {
    if (search.isFullyMatched) search.offerFound(top, statistics);
    else search.offerBest(top, statistics);
  }
  // A match without a scoring term has under two points.
  return top.threshold >= 2 ? top : undefined;
}

function withPositions(candidates: Candidate[], searches: SegmentSearch[]): IndexHit[] {
  const positions = new Map<Candidate, Int32Array[]>();
  searches.forEach((search, number) => {
    const own = candidates.filter(({ segment }) => segment === number).sort((a, b) => a.document - b.document);
    if (own.length === 0) return;
    const found = search.positionsIn(own.map(({ document }) => document));
    for (const [index, candidate] of own.entries()) positions.set(candidate, found[index]);
  });
  return candidates.map((hit) => ({
    id: hit.id,
    score: hit.score / POINTS,
    date: undefined,
    positions: positions.get(hit) ?? [],
  }));
}
