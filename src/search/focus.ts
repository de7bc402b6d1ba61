import type { Heading } from '../extract/extraction.ts';
import { FIELD_SPAN } from '../index/fields.ts';
import type { IndexHit } from '../index/search-index.ts';
import type { StoredDocument } from '../store/stored-document.ts';
import { offsetOfPosition, offsetOfPrefix } from '../text/offsets.ts';
import type { Phrase } from '../text/query-words.ts';
import { phraseStarts } from './positions.ts';
import { positionsIn, type QueryPlan } from './query-plan.ts';
import { Windows } from './windows.ts';

/** Words in the query's order decide between passages, but do not make up for a missing word. */
const IN_ORDER_SHARE = 0.1;
const MOST_PLACES = 8;
const SEARCHED_FOR_PREFIX = 200_000;
/** A line that goes on for this long from a match, in either direction, is running text. */
const PROSE_LENGTH = 80;

/** The offset of the place in the main text that a snippet should show, if any of the query's words is there. */
export function focusOf(
  document: StoredDocument,
  hit: IndexHit,
  plan: QueryPlan,
  rarities: readonly number[],
  width: number,
): number | undefined {
  const { text } = document;
  const focus = mostTelling(document, offsetsOf(text, windowsOf(hit, plan, rarities, width).starts()));
  if (focus !== undefined || plan.prefixes.length === 0) return focus;
  // The index reports the positions of a prefix's commonest completions only.
  const beginnings = plan.prefixes.map(({ prefix }) => prefix);
  return offsetOfPrefix(text.slice(0, SEARCHED_FOR_PREFIX), beginnings);
}

export function headingAbove(headings: readonly Heading[], offset: number): Heading | undefined {
  return headings.findLast((heading) => heading.offset <= offset);
}

/** The best of them are where the rarest words stand close together. */
function windowsOf(hit: IndexHit, plan: QueryPlan, rarities: readonly number[], width: number): Windows {
  const positionsOf = positionsIn(hit, plan);
  const rarityOf = (term: string): number => rarities[plan.places.get(term) ?? 0];
  const worth = ({ terms }: Phrase): number => terms.reduce((sum, { term }) => sum + rarityOf(term), 0);
  const startsOf = (phrase: Phrase): number[] => phraseStarts(phrase, positionsOf);
  const inOrder = plan.name && plan.name.length > 2 ? [...plan.neighbours, plan.name] : plan.neighbours;
  const lists = [
    ...[...plan.phrases, ...inOrder].map(startsOf),
    ...plan.prefixes.map(({ terms }) => terms.flatMap((term) => [...positionsOf(term)]).sort((a, b) => a - b)),
  ];
  const weights = [
    ...plan.phrases.map(worth),
    ...inOrder.map((phrase) => IN_ORDER_SHARE * worth(phrase)),
    ...plan.prefixes.map(({ terms }) => Math.min(...terms.map(rarityOf))),
  ];
  const inMainText = lists.map((list) => list.filter((position) => position < FIELD_SPAN));
  return new Windows(inMainText, weights, width);
}

/** Reads the text only as far as it is asked to. */
function* offsetsOf(text: string, positions: Iterable<number>): Generator<number> {
  let [offset, passed, count] = [0, 0, 0];
  for (const position of positions) {
    offset += offsetOfPosition(text.slice(offset), position - passed);
    passed = position;
    yield offset;
    if (++count === MOST_PLACES) return;
  }
}

/**
 * Of equally good places, the first in running text: the earliest is often in a table of contents. A heading that
 * matches names the right section, so the search ends with that section.
 */
function mostTelling({ text, headings }: StoredDocument, offsets: Iterable<number>): number | undefined {
  let fallback: number | undefined;
  let named: Heading | undefined;
  for (const offset of offsets) {
    const heading = headingAbove(headings, offset);
    if (named && heading !== named) break;
    if (heading && offset < heading.offset + heading.title.length) {
      if (!named) fallback = offset;
      named = heading;
    } else if (isProse(text, offset)) return offset;
    else fallback ??= offset;
  }
  return fallback;
}

function isProse(text: string, offset: number): boolean {
  const before = text.slice(Math.max(0, offset - PROSE_LENGTH), offset);
  const after = text.slice(offset, offset + PROSE_LENGTH);
  const line = before.slice(before.lastIndexOf('\n') + 1) + after.split('\n')[0];
  return line.length >= PROSE_LENGTH || /[.!]$|[。！]/.test(line);
}
