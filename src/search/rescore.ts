import type { Settings } from '../config/settings.ts';
import { FIELD_SPAN, FIELDS } from '../index/fields.ts';
import type { IndexHit } from '../index/search-index.ts';
import type { Phrase } from '../text/query-words.ts';
import { phraseStarts, placeOf } from './positions.ts';
import { positionsIn, type QueryPlan } from './query-plan.ts';
import { typedFormFactor } from './typed-form.ts';
import { Windows } from './windows.ts';

/** Always the same hits are rescored, whatever the page, so that paging neither repeats nor skips. */
export const RESCORED = 50;

const NEAR_WORDS = 12;
const NEAR_CHARACTERS = 32;
/** Of `ranking.nearness`, for words that stand as they do in the query. */
const IN_ORDER = 0.2;
const NAME_IN_TITLE = 0.6;
const NAME_OPENS_TITLE = 0.3;
const TITLE_START = FIELDS.indexOf('title') * FIELD_SPAN;

export interface RescoredHit extends IndexHit {
  /** What was done to the index's score, in order. Steps that change nothing are left out. */
  rescored?: { name: string; add?: number; factor?: number }[];
}

/** Orders the best hits anew. Their scores only rise, so they stay ahead of the rest. */
export function rescore(
  hits: readonly IndexHit[],
  plan: QueryPlan,
  rarities: readonly number[],
  { ranking, now }: { ranking: Settings['ranking']; now: number },
): RescoredHit[] {
  const weights = plan.terms.map(({ weight }, index) => weight * rarities[index]);
  const width = plan.isUnspaced ? NEAR_CHARACTERS : NEAR_WORDS;
  const best = hits.map((hit): RescoredHit => {
    const rescored = [
      { name: 'nearness', add: ranking.nearness * new Windows(hit.positions, weights, width).best },
      { name: 'word order', add: ranking.nearness * IN_ORDER * weightInOrder(hit, plan, weights) },
      { name: 'query in title', add: titleShare(hit, plan) * heldWeight(hit, weights) },
      { name: 'typed form', factor: typedFormFactor(hit, plan) },
      { name: 'freshness', factor: 1 + ranking.freshness * freshness(hit.date, now, ranking.freshnessHalfLife) },
    ].filter(({ add = 0, factor = 1 }) => add !== 0 || factor !== 1);
    const score = rescored.reduce((sum, { add = 0, factor = 1 }) => (sum + add) * factor, hit.score);
    return { ...hit, score, rescored };
  });
  return best.sort(byScore);
}

export function byScore(a: IndexHit, b: IndexHit): number {
  return b.score - a.score || a.id - b.id;
}

/** From 1 down to 0. A date in the future fades like one in the past, so a page gains nothing by claiming one. */
function freshness(date: number | undefined, now: number, halfLifeSeconds: number): number {
  return date === undefined ? 0 : 2 ** (-Math.abs(now - date) / (halfLifeSeconds * 1000));
}

function heldWeight({ positions }: IndexHit, weights: readonly number[]): number {
  return weights.reduce((sum, weight, at) => (positions[at].length > 0 ? sum + weight : sum), 0);
}

function weightInOrder(hit: IndexHit, plan: QueryPlan, weights: readonly number[]): number {
  const positionsOf = positionsIn(hit, plan);
  const holds = (phrase: Phrase): boolean => phraseStarts(phrase, positionsOf, 1).length > 0;
  const lighter = ({ terms }: Phrase): number =>
    Math.min(...terms.map(({ term }) => weights[plan.places.get(term) ?? 0]));
  const isVerbatim = plan.name && plan.name.length > 2 && holds(plan.name);
  return plan.neighbours
    .filter(holds)
    .reduce((sum, pair) => sum + lighter(pair), isVerbatim ? heldWeight(hit, weights) : 0);
}

/** BM25F has already counted a single word in the title, but not that the title begins with it. */
function titleShare(hit: IndexHit, plan: QueryPlan): number {
  if (!plan.name) return 0;
  const positionsOf = positionsIn(hit, plan);
  const [start] = phraseStarts(plan.name, (term) => inTitle(positionsOf(term)), 1);
  if (start === undefined) return 0;
  return (plan.name.terms.length > 1 ? NAME_IN_TITLE : 0) + (start === TITLE_START ? NAME_OPENS_TITLE : 0);
}

function inTitle(positions: Int32Array): Int32Array {
  return positions.subarray(placeOf(positions, TITLE_START), placeOf(positions, TITLE_START + FIELD_SPAN));
}
