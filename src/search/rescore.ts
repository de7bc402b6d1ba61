import { FIELD_SPAN, FIELDS } from '../index/fields.ts';
import type { IndexHit } from '../index/search-index.ts';
import { TRADITIONAL_MARK } from '../text/terms.ts';
import type { QueryPlan } from './query-plan.ts';
import { bestWindow, includes, phraseStarts } from './windows.ts';

/** Always the same hits are rescored, whatever the page, so that paging neither repeats nor skips. */
export const RESCORED = 50;

const NEARNESS = 0.7;
const NEAR_WORDS = 12;
const NEAR_CHARACTERS = 32;
const NAME_IN_TITLE = 0.6;
const TYPED_FORM = 0.5;

/** Orders the first hits anew. Their scores only rise, so they stay ahead of the rest. */
export function rescore(hits: readonly IndexHit[], plan: QueryPlan, rarities: readonly number[]): IndexHit[] {
  const weights = plan.terms.map(({ weight }, index) => weight * rarities[index]);
  const width = plan.isUnspaced ? NEAR_CHARACTERS : NEAR_WORDS;
  const wholeWeight = weights.reduce((sum, weight) => sum + weight, 0);
  const rescored = hits.slice(0, RESCORED).map((hit) => {
    const nearness = NEARNESS * bestWindow(hit.positions, weights, width).weight;
    const naming = isNamedInTitle(hit, plan) ? NAME_IN_TITLE * wholeWeight : 0;
    return { ...hit, score: (hit.score + nearness + naming) * (1 + TYPED_FORM * shareAsTyped(hit, plan) ** 2) };
  });
  return [...rescored.sort((a, b) => b.score - a.score || a.id - b.id), ...hits.slice(RESCORED)];
}

function isNamedInTitle({ positions }: IndexHit, { name, terms }: QueryPlan): boolean {
  if (!name) return false;
  const parts = name.terms.map(({ term, offset }) => ({
    positions: positions[terms.findIndex((other) => other.term === term)],
    offset,
  }));
  return phraseStarts(parts).some((start) => FIELDS[Math.floor(start / FIELD_SPAN)] === 'title');
}

/** The share of the query's Han characters that the page does not hold only in the other form than the typed one. */
function shareAsTyped({ positions }: IndexHit, { terms, hanForms }: QueryPlan): number {
  if (hanForms.size === 0) return 0;
  const marks = positions[terms.findIndex(({ term }) => term === TRADITIONAL_MARK)];
  const others = terms.filter(({ term }, index) => {
    const isTraditional = hanForms.get(term);
    if (isTraditional === undefined || positions[index].length === 0) return false;
    return positions[index].every((position) => includes(marks, position) !== isTraditional);
  });
  return 1 - others.length / hanForms.size;
}
