import type { Settings } from '../config/settings.ts';
import type { IndexHit } from '../index/search-index.ts';
import type { StoredDocument } from '../store/stored-document.ts';
import { focusOf, headingAbove } from './focus.ts';
import { findHighlights } from './highlights.ts';
import { cutPassage, unitsFor } from './passage.ts';
import { phraseStarts } from './positions.ts';
import { positionsIn, type QueryPlan } from './query-plan.ts';
import type { Hit } from './result.ts';
import { withinWords } from './word-limit.ts';

/** A snippet's width, with a Chinese, Japanese or Korean character as two. */
const COLUMNS = 240;
/** The positions that safely fit in it after the lead. */
const WORDS = 20;
const CHARACTERS = 48;
const LEAD_SHARE = 0.3;
/** Room for long words, so that it is their number that ends a snippet. */
const COLUMNS_A_WORD = 20;

/** The index says where the best passage is, so only that passage is analysed. */
export function makeSnippet(
  document: StoredDocument,
  hit: IndexHit,
  query: QueryPlan,
  rarities: readonly number[],
  { snippetWords, snippetLead = 0 }: Partial<Settings['search']> = {},
): Pick<Hit, 'snippet' | 'highlights' | 'section'> {
  const { text, description, headings, maxSnippet = -1 } = document;
  const columns = snippetWords ? Math.max(COLUMNS, (snippetWords + snippetLead) * COLUMNS_A_WORD) : COLUMNS;
  const longest = maxSnippet < 0 ? columns : Math.min(columns, maxSnippet);
  if (longest === 0) return { snippet: '', highlights: [] };
  const plan = withHeldParts(query, hit);
  const width = Math.ceil(((snippetWords ?? (plan.isUnspaced ? CHARACTERS : WORDS)) * longest) / columns);
  const focus = focusOf(document, hit, plan, rarities, width);
  const source = focus === undefined ? description.trim() || text : text;
  const length = Math.min(longest, unitsFor(columns, source, focus ?? 0));
  const heading = focus === undefined ? undefined : headingAbove(headings, focus);
  const snippet = cutPassage(source, focus ?? 0, Math.floor(length * LEAD_SHARE), length, heading?.offset);
  const whole = { snippet, highlights: findHighlights(snippet, plan) };
  return {
    ...(heading && { section: { title: heading.title, anchor: heading.anchor } }),
    ...(snippetWords ? withinWords(whole, snippetWords, snippetLead) : whole),
  };
}

/** A compound's parts are shown only on a page that was found by them. */
function withHeldParts(plan: QueryPlan, hit: IndexHit): QueryPlan {
  const positionsOf = positionsIn(hit, plan);
  const parts = plan.compounds.flatMap(({ whole, parts }) => {
    const [hasWhole, ...hasPart] = [whole, ...parts].map((phrase) => phraseStarts(phrase, positionsOf, 1).length > 0);
    return !hasWhole && hasPart.every(Boolean) ? parts : [];
  });
  return parts.length === 0 ? plan : { ...plan, phrases: [...plan.phrases, ...parts] };
}
