import { END, IMPACT_STEPS } from './block-table.ts';
import type { Matcher } from './matcher.ts';
import { PostingCursor } from './posting-list.ts';
import { finalScore, pointsAt, type ScoringInput } from './scoring.ts';
import type { TopHits } from './top-hits.ts';

const FIRST_WINDOW = 256;
const WINDOW = 4096;
/** Covers the rounding up of a term's points, times the largest boost. */
const ROUNDING = 32;

const points = new Float64Array(WINDOW);
/** A bit for each document of the window that has points. */
const touched = new Int32Array(WINDOW / 32);
/** The window's documents that may still reach the top, rising, and their points so far. */
const candidates = new Int32Array(WINDOW);
const sums = new Float64Array(WINDOW);

interface Term {
  cursor: PostingCursor;
  weight: number;
  /** Points for a step of a block's highest impact. */
  boundWeight: number;
  /** The first block that may reach into the window. */
  block: number;
  /** The most that it adds to a document in the window. */
  bound: number;
  /** The same, together with all the terms that have a lower bound. */
  boundSoFar: number;
}

export interface Pruning {
  /** Makes up for the block maxima having been worked out with the segment's own average length. */
  slack: number;
  /** No document of the segment has a higher link boost. */
  highestBoost: number;
  /** Documents that it does not match are passed over. */
  guide: Matcher | undefined;
}

/**
 * Block-max MaxScore. In each window of documents, the terms that together cannot lift a document into the top are
 * looked up only for documents that the others have brought near it. Every document that holds a term and reaches
 * the threshold is passed to `offer`, in rising order.
 */
export function scoreBest(
  input: ScoringInput,
  { slack, highestBoost, guide }: Pruning,
  top: TopHits,
  offer: (document: number, score: number) => void,
): void {
  const perStep = (slack * input.ranking.highestImpact) / IMPACT_STEPS;
  const terms = input.terms.map(
    ({ list, weight }): Term => ({
      cursor: new PostingCursor(list),
      weight,
      boundWeight: weight * perStep,
      block: 0,
      bound: 0,
      boundSoFar: 0,
    }),
  );
  // A search that met damage may have left them half filled.
  points.fill(0);
  touched.fill(0);
  // Until there is a threshold nothing is skipped, so the first windows are short.
  for (let end = 0, size = FIRST_WINDOW; ; size = Math.min(WINDOW, size * 2)) {
    const start = guide ? guide.advance(end) : end;
    if (start >= input.lengths.length) return;
    end = start + size;
    const { threshold } = top;
    const optional = arrange(terms, start, end, threshold);
    if (optional === terms.length) continue;
    const total = terms[terms.length - 1].boundSoFar;
    for (let index = optional; index < terms.length; index++) {
      accumulate(terms[index], start, end, threshold - (total - terms[index].bound), input);
    }
    const leastPoints = (lacking: number): number =>
      (threshold - (lacking > 0 ? terms[lacking - 1].boundSoFar : ROUNDING)) / highestBoost - 1;
    let count = collect(start, size, leastPoints(optional));
    if (guide) count = sift(guide, count);
    for (let index = optional - 1; index >= 0 && count > 0 && terms[index].bound > 0; index--) {
      count = addOptional(terms[index], count, leastPoints(index), input);
    }
    for (let index = 0; index < count; index++) {
      const score = finalScore(sums[index], candidates[index], input);
      if (score >= top.threshold) offer(candidates[index], score);
    }
  }
}

/** Orders the terms by their bounds in the window, and returns how many of the first are optional there. */
function arrange(terms: Term[], start: number, end: number, threshold: number): number {
  for (let next = 0; next < terms.length; next++) {
    const term = terms[next];
    setBound(term, start, end);
    // The order changes little from window to window, which suits sorting by insertion.
    let place = next;
    for (; place > 0 && terms[place - 1].bound > term.bound; place--) terms[place] = terms[place - 1];
    terms[place] = term;
  }
  let total = ROUNDING;
  let optional = 0;
  for (const term of terms) {
    total += term.bound;
    term.boundSoFar = total;
    if (total < threshold || term.bound === 0) optional++;
  }
  return optional;
}

function setBound(term: Term, start: number, end: number): void {
  const { lastDocuments, highestImpacts } = term.cursor.list.table;
  while (term.block < lastDocuments.length && lastDocuments[term.block] < start) term.block++;
  let highest = 0;
  for (let block = term.block; block < lastDocuments.length && term.cursor.document < end; block++) {
    highest = Math.max(highest, highestImpacts[block]);
    if (lastDocuments[block] >= end - 1) break;
  }
  term.bound = highest === 0 ? 0 : highest * term.boundWeight + ROUNDING;
}

/** Adds the term's points for the window, but for blocks that stay below `needed`: their documents are lost anyway. */
function accumulate(term: Term, start: number, end: number, needed: number, input: ScoringInput): void {
  const { cursor, weight } = term;
  const { lastDocuments, highestImpacts } = cursor.list.table;
  const { ranking, lengths, perLength } = input;
  for (let block = term.block, from = start; block < lastDocuments.length && from < end; block++) {
    const last = lastDocuments[block];
    if (highestImpacts[block] * term.boundWeight + ROUNDING >= needed) {
      const first = cursor.advance(from);
      if (first >= end || first === END) return;
      const { documents, bodies, labels, count } = cursor.frequencies();
      let { index } = cursor;
      for (; index < count && documents[index] < end; index++) {
        const document = documents[index];
        const slot = document - start;
        points[slot] += Math.ceil(weight * ranking.impact(bodies[index], labels[index], lengths[document] * perLength));
        touched[slot >> 5] |= 1 << slot;
      }
      // Knowing its next document lets a rare term's bound be 0 until then.
      if (index < count) cursor.moveTo(index);
    }
    from = last + 1;
  }
}

/** Makes candidates of the documents with enough points, empties the window, and returns their count. */
function collect(start: number, size: number, least: number): number {
  let count = 0;
  for (let word = 0; word < size >> 5; word++) {
    for (let bits = touched[word]; bits !== 0; bits &= bits - 1) {
      const slot = (word << 5) + 31 - Math.clz32(bits & -bits);
      candidates[count] = start + slot;
      sums[count] = points[slot];
      // Counting without a branch is quicker, since the outcome cannot be predicted.
      count += +(points[slot] >= least);
      points[slot] = 0;
    }
    touched[word] = 0;
  }
  return count;
}

function sift(guide: Matcher, count: number): number {
  let kept = 0;
  for (let index = 0; index < count; index++) {
    candidates[kept] = candidates[index];
    sums[kept] = sums[index];
    if (guide.matches(candidates[index])) kept++;
  }
  return kept;
}

/** Adds a term to the candidates, keeps those that then have enough points, and returns their count. */
function addOptional({ cursor, weight }: Term, count: number, least: number, input: ScoringInput): number {
  let kept = 0;
  for (let index = 0; index < count; index++) {
    const document = candidates[index];
    const sum = cursor.advance(document) === document ? sums[index] + pointsAt(cursor, weight, input) : sums[index];
    candidates[kept] = document;
    sums[kept] = sum;
    kept += +(sum >= least);
  }
  return kept;
}
