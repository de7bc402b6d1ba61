import type { Settings } from '../config/settings.ts';
import { FIELD_SPAN, FIELDS } from '../index/fields.ts';
import type { IndexHit } from '../index/search-index.ts';
import { TRADITIONAL_MARK } from '../text/terms.ts';
import type { QueryPlan } from './query-plan.ts';
import { bestWindow, includes, phraseStarts } from './windows.ts';

/** Always the same hits are rescored, whatever the page, so that paging neither repeats nor skips. */
export const RESCORED = 50;

const NEAR_WORDS = 12;
const NEAR_CHARACTERS = 32;
const NAME_IN_TITLE = 0.6;
const TYPED_FORM = 0.5;
const HOUR = 3_600_000;

export interface RescoredHit extends IndexHit {
  /** What was done to the index's score, in order. Steps that change nothing are left out. */
  rescored?: { name: string; add?: number; factor?: number }[];
}

/** Orders the first hits anew. Their scores only rise, so they stay ahead of the rest. */
export function rescore(
  hits: readonly IndexHit[],
  plan: QueryPlan,
  rarities: readonly number[],
  { ranking, now }: { ranking: Settings['ranking']; now: number },
): RescoredHit[] {
  const weights = plan.terms.map(({ weight }, index) => weight * rarities[index]);
  const width = plan.isUnspaced ? NEAR_CHARACTERS : NEAR_WORDS;
  const wholeWeight = weights.reduce((sum, weight) => sum + weight, 0);
  const best = hits.slice(0, RESCORED).map((hit): RescoredHit => {
    const rescored = [
      { name: 'nearness', add: ranking.nearness * bestWindow(hit.positions, weights, width).weight },
      { name: 'title is the query', add: isNamedInTitle(hit, plan) ? NAME_IN_TITLE * wholeWeight : 0 },
      { name: 'typed form', factor: 1 + TYPED_FORM * shareAsTyped(hit, plan) ** 2 },
      { name: 'freshness', factor: 1 + ranking.freshness * freshness(hit.date, now, ranking.freshnessHalfLife) },
    ].filter(({ add = 0, factor = 1 }) => add !== 0 || factor !== 1);
    const score = rescored.reduce((sum, { add = 0, factor = 1 }) => (sum + add) * factor, hit.score);
    return { ...hit, score, rescored };
  });
  return [...best.sort((a, b) => b.score - a.score || a.id - b.id), ...hits.slice(RESCORED)];
}

/** From 1 down to 0. A date in the future fades like one in the past, so a page gains nothing by claiming one. */
function freshness(date: number | undefined, now: number, halfLifeSeconds: number): number {
  // The clock moves by the hour, so that the order holds from one page of hits to the next.
  const hour = Math.ceil(now / HOUR) * HOUR;
  return date === undefined ? 0 : 2 ** (-Math.abs(hour - date) / (halfLifeSeconds * 1000));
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
