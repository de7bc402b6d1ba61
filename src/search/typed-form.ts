import type { IndexHit, Match } from '../index/search-index.ts';
import { TRADITIONAL_MARK } from '../text/terms.ts';
import { includes } from './positions.ts';
import type { QueryPlan } from './query-plan.ts';

const TYPED_FORM = 0.5;
/** For a query of one word, enough to put a mention in the typed form above any page in the other. */
const TYPED_WORD = 9;
/** A longer query is a sentence, whose answer matters more than its script. */
const MOST_CHARACTERS = 8;

/** The lift for Han characters that a page has as they were typed, simplified or traditional. */
export function typedFormFactor(hit: IndexHit, plan: QueryPlan): number {
  const share = shareAsTyped(hit, plan);
  return 1 + (plan.isOneWord && share === 1 ? TYPED_WORD : TYPED_FORM * share ** 2);
}

/** Whether pages in the typed form are sought beyond the best hits. */
export function seeksTypedForm({ hanForms }: QueryPlan): boolean {
  return hanForms.size > 0 && hanForms.size <= MOST_CHARACTERS;
}

/** The matches in the typed form, if the other form may have crowded them out of these best hits. */
export function crowdedOut(best: readonly IndexHit[], plan: QueryPlan): Match | undefined {
  const others = best.filter((hit) => shareAsTyped(hit, plan) < 1).length;
  if (others <= (plan.isOneWord ? 0 : best.length / 2)) return undefined;
  const marked = (term: string): Match => ({
    kind: 'phrase',
    terms: [term, TRADITIONAL_MARK].map((own) => ({ term: own, offset: 0 })),
  });
  const characters = [...plan.hanForms.keys()];
  const traditional = characters.filter((term) => plan.hanForms.get(term));
  return traditional.length > 0
    ? { kind: 'all', of: [plan.match, ...traditional.map(marked)], without: [] }
    : { kind: 'all', of: [plan.match], without: characters.map(marked) };
}

/** The share of the query's Han characters that the page does not hold only in the other form than the typed one. */
function shareAsTyped({ positions }: IndexHit, { terms, places, hanForms }: QueryPlan): number {
  if (hanForms.size === 0) return 0;
  const marks = positions[places.get(TRADITIONAL_MARK) ?? 0];
  const others = terms.filter(({ term }, index) => {
    const isTraditional = hanForms.get(term);
    if (isTraditional === undefined || positions[index].length === 0) return false;
    return positions[index].every((position) => includes(marks, position) !== isTraditional);
  });
  return 1 - others.length / hanForms.size;
}
