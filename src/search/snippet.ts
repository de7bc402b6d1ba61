import { FIELD_SPAN } from '../index/fields.ts';
import type { IndexHit } from '../index/search-index.ts';
import type { StoredDocument } from '../store/stored-document.ts';
import { offsetOfPosition, offsetOfPrefix } from '../text/offsets.ts';
import { findHighlights } from './highlights.ts';
import { cutPassage } from './passage.ts';
import type { QueryPlan } from './query-plan.ts';
import type { Hit } from './result.ts';
import { bestWindow, phraseStarts } from './windows.ts';

/** A snippet's length in UTF-16 units, and the positions that safely fit in it after some lead. */
const SPACED = { length: 240, positions: 20 };
const UNSPACED = { length: 120, positions: 60 };
const LEAD_SHARE = 0.3;
const SEARCHED_FOR_PREFIX = 200_000;

/** The index says where the best passage is, so only that passage is analysed. */
export function makeSnippet(
  document: StoredDocument,
  hit: IndexHit,
  plan: QueryPlan,
  rarities: readonly number[],
): Pick<Hit, 'snippet' | 'highlights' | 'section'> {
  const size = plan.isUnspaced ? UNSPACED : SPACED;
  const { text, description, headings, maxSnippet = -1 } = document;
  const length = maxSnippet < 0 ? size.length : Math.min(size.length, maxSnippet);
  if (length === 0) return { snippet: '', highlights: [] };
  const position = bestPosition(hit, plan, rarities, Math.ceil((size.positions * length) / size.length));
  const focus = position === undefined ? rareCompletion(text, plan) : offsetOfPosition(text, position);
  if (focus === undefined) {
    const snippet = cutPassage(description.trim() || text, 0, 0, length);
    return { snippet, highlights: findHighlights(snippet, plan) };
  }
  const heading = headings.findLast(({ offset }) => offset <= focus);
  const snippet = cutPassage(text, focus, Math.floor(length * LEAD_SHARE), length, heading?.offset);
  return {
    ...(heading && { section: { title: heading.title, anchor: heading.anchor } }),
    snippet,
    highlights: findHighlights(snippet, plan),
  };
}

/** Where the rarest words stand closest together in the main text, if any is there. */
function bestPosition(hit: IndexHit, plan: QueryPlan, rarities: readonly number[], width: number): number | undefined {
  const indexes = new Map(plan.terms.map(({ term }, index) => [term, index]));
  const weights: number[] = [];
  const starts = plan.phrases.map((phrase) => {
    const terms = phrase.terms.map(({ term, offset }) => ({ index: indexes.get(term) ?? 0, offset }));
    weights.push(terms.reduce((sum, { index }) => sum + rarities[index], 0));
    const all = phraseStarts(terms.map(({ index, offset }) => ({ positions: hit.positions[index], offset })));
    return all.filter((start) => start < FIELD_SPAN);
  });
  for (const { terms } of plan.prefixes) {
    const own = terms.map((term) => indexes.get(term) ?? 0);
    weights.push(Math.min(...own.map((index) => rarities[index])));
    starts.push(own.flatMap((index) => [...hit.positions[index]].filter((position) => position < FIELD_SPAN)));
  }
  const window = bestWindow(starts, weights, width);
  return window.weight > 0 ? window.first : undefined;
}

/** The index reports the positions of a prefix's commonest completions only. */
function rareCompletion(text: string, { prefixes }: QueryPlan): number | undefined {
  const beginnings = prefixes.map(({ prefix }) => prefix);
  return beginnings.length === 0 ? undefined : offsetOfPrefix(text.slice(0, SEARCHED_FOR_PREFIX), beginnings);
}
