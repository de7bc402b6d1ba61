import { END, IMPACT_STEPS, PostingCursor } from './posting-list.ts';
import { finalScore, pointsAt, type ScoringInput } from './scoring.ts';
import type { TopHits } from './top-hits.ts';

const WINDOW = 4096;
/** Covers the rounding up of a term's points, times the largest boost. */
const ROUNDING = 32;

const points = new Float64Array(WINDOW);
const touched = new Int32Array(WINDOW / 32);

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

/**
 * Block-max MaxScore. In each window of documents, the terms that together cannot lift a document into the top are
 * looked up only for documents that the others have brought near it. Every document that holds a term and reaches
 * the threshold is passed to `offer`, in rising order. `slack` makes up for the block maxima having been worked out
 * with the segment's own average length.
 */
export function scoreBest(
  input: ScoringInput,
  slack: number,
  top: TopHits,
  offer: (document: number, score: number) => void,
): void {
  const terms = input.terms.map(
    ({ list, weight }): Term => ({
      cursor: new PostingCursor(list),
      weight,
      boundWeight: (weight * slack * input.ranking.highestImpact) / IMPACT_STEPS,
      block: 0,
      bound: 0,
      boundSoFar: 0,
    }),
  );
  // A search that met damage may have left them half filled.
  points.fill(0);
  touched.fill(0);
  // Until there is a threshold nothing is skipped, so the first windows are short.
  for (let start = 0, size = 256; start < input.lengths.length; start += size, size = Math.min(WINDOW, size * 2)) {
    const end = start + size;
    for (const term of terms) setBound(term, start, end);
    terms.sort((a, b) => a.bound - b.bound);
    let total = ROUNDING;
    let optional = 0;
    for (const term of terms) {
      total += term.bound;
      term.boundSoFar = total;
      if (total < top.threshold || term.bound === 0) optional++;
    }
    if (optional === terms.length) continue;
    for (let index = optional; index < terms.length; index++) {
      accumulate(terms[index], start, end, top.threshold - (total - terms[index].bound), input);
    }
    for (let word = 0; word < size / 32; word++) {
      for (let bits = touched[word]; bits !== 0; bits &= bits - 1) {
        const slot = word * 32 + 31 - Math.clz32(bits & -bits);
        const score = complete(start + slot, points[slot], terms, optional, top.threshold, input);
        points[slot] = 0;
        if (score > 0 && score >= top.threshold) offer(start + slot, score);
      }
      touched[word] = 0;
    }
  }
}

function setBound(term: Term, start: number, end: number): void {
  const { lastDocuments, highestImpacts } = term.cursor.list;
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
  const { lastDocuments, highestImpacts } = cursor.list;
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
        touched[slot >> 5] |= 1 << (slot & 31);
      }
      // Knowing its next document lets a rare term's bound be 0 until then.
      if (index < count) cursor.advance(end);
    }
    from = last + 1;
  }
}

/** Adds the optional terms, strongest first. 0 as soon as the document cannot reach the threshold. */
function complete(
  document: number,
  essentialPoints: number,
  terms: Term[],
  optional: number,
  threshold: number,
  input: ScoringInput,
): number {
  let sum = essentialPoints;
  for (let index = optional - 1; index >= 0 && terms[index].bound > 0; index--) {
    const { cursor, weight, boundSoFar } = terms[index];
    if (finalScore(sum, document, input) + boundSoFar < threshold) return 0;
    if (cursor.advance(document) === document) sum += pointsAt(cursor, weight, input);
  }
  return finalScore(sum, document, input);
}
