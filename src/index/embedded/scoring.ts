import type { Ranking } from '../ranking.ts';
import { END } from './block-table.ts';
import type { Column } from './columns.ts';
import { PostingCursor, type PostingList } from './posting-list.ts';

/** Terms add whole numbers of points, this many to a score of 1, so that the order of adding cannot break a tie. */
export const POINTS = 2 ** 24;

/** What scoring needs of one segment, for one query. */
export interface ScoringInput {
  /** `weight` is in points for an impact of 1. */
  terms: { list: PostingList; weight: number }[];
  ranking: Ranking;
  lengths: Column;
  links: Column;
  /** One over the average length in the whole index. */
  perLength: number;
}

/** What the term adds for the document that its cursor stands on. */
export function pointsAt(cursor: PostingCursor, weight: number, { ranking, lengths, perLength }: ScoringInput): number {
  const { block, index, document } = cursor;
  return Math.ceil(weight * ranking.impact(block.body(index), block.label(index), lengths[document] * perLength));
}

/** The one extra point lets links order the pages that only a filter found. */
export function finalScore(points: number, document: number, { ranking, links }: ScoringInput): number {
  return (points + 1) * ranking.boost(links[document]);
}

/** Exhaustive scoring: the score of each of these documents, which rise. */
export function scoreAll(documents: readonly number[], input: ScoringInput): Float64Array {
  const scores = new Float64Array(documents.length);
  for (const { list, weight } of input.terms) {
    const cursor = new PostingCursor(list);
    for (let index = 0; index < documents.length; ) {
      const document = cursor.advance(documents[index]);
      if (document === END) break;
      while (index < documents.length && documents[index] < document) index++;
      if (index < documents.length && documents[index] === document) scores[index++] += pointsAt(cursor, weight, input);
    }
  }
  for (let index = 0; index < scores.length; index++)
    scores[index] = finalScore(scores[index], documents[index], input);
  return scores;
}
