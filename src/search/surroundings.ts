import { FIELD_SPAN } from '../index/fields.ts';
import type { Match } from '../index/search-index.ts';
import { offsetOfPosition } from '../text/offsets.ts';
import type { Phrase } from '../text/query-words.ts';
import { phraseStarts } from './positions.ts';
import type { QueryPlan } from './query-plan.ts';
import type { SearchParts } from './search-parts.ts';

const PAGES = 16;
const BEFORE = 40;
const AFTER = 200;

/**
 * The titles of the best pages that match, and the text around the place where each first has the terms of `focus`
 * at their distances.
 */
export async function surroundings(
  { index, load }: SearchParts,
  match: Match,
  scoring: QueryPlan['terms'],
  focus: Phrase['terms'],
): Promise<string[]> {
  if (focus.length === 0) return [];
  const weights = new Map([
    ...focus.map(({ term }) => [term, 0] as const),
    ...scoring.map(({ term, weight }) => [term, weight] as const),
  ]);
  const terms = [...weights].map(([term, weight]) => ({ term, weight }));
  const names = [...weights.keys()];
  const { hits } = await index.search({ match, terms, sort: 'relevance', offset: 0, limit: PAGES, countUpTo: 0 });
  const documents = await load(hits.map(({ id }) => id));
  return hits.flatMap(({ id, positions }) => {
    const document = documents.get(id);
    if (!document) return [];
    const [first] = phraseStarts({ terms: focus }, (term) => positions[names.indexOf(term)], 1);
    if (!(first < FIELD_SPAN)) return [document.title.slice(0, AFTER)];
    const at = offsetOfPosition(document.text, first);
    return [document.title.slice(0, AFTER), wholeWords(document.text, at)];
  });
}

/** Leaves out a word of a spaced script that the cut would part. */
function wholeWords(text: string, at: number): string {
  const before = text.slice(Math.max(0, at - BEFORE), at);
  const after = text.slice(at, at + AFTER);
  return (
    (at > BEFORE ? before.replace(/^[!-\u052f]+/, '') : before) +
    (at + AFTER < text.length ? after.replace(/[!-\u052f]{1,64}$/, '') : after)
  );
}
