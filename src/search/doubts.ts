import type { IndexHit, IndexResult } from '../index/search-index.ts';
import { STOP_WORDS } from '../text/stop-words.ts';
import { tokenize } from '../text/tokens.ts';
import { filtersInUse } from './filters.ts';
import type { Span } from './keyboard.ts';
import { positionsIn, type QueryPlan } from './query-plan.ts';
import { wordsToCorrect } from './query-syntax.ts';
import { countOf, type SearchParts } from './search-parts.ts';

/** A word of the query, and where it stands there. */
export interface TypedWord extends Span {
  /** Folded. */
  word: string;
  term: string;
}

export interface Doubt extends TypedWord {
  /** The pages that it finds, in any inflection. */
  count: number;
}

const MOST_WORDS = 32;
/** A word in more pages than this is taken as meant. */
const RARE = 2;

/** The searched words that are made of letters alone, and are no part of a number such as `ERR-4012`. */
export function spelledWords(query: string, { plugins }: SearchParts): TypedWord[] {
  const words = wordsToCorrect(query, filtersInUse(plugins)).flatMap(({ text, from }) =>
    /\d/.test(text) && !/[^\0-\u052f]/.test(text)
      ? []
      : tokenize(text)
          .filter((token) => token.kind === 'word' && isSpelled(token.text))
          .map(({ text: word, term, start, end }) => ({ word, term, from: from + start, to: from + end })),
  );
  return words.slice(0, MOST_WORDS);
}

export function isSpelled(word: string): boolean {
  return !/[\d_+#.]/.test(word);
}

/** The words that may be mistyped. The hits vouch for most words, so the index is seldom asked. */
export async function doubtsAbout(
  parts: SearchParts,
  query: string,
  plan: QueryPlan,
  { hits, rarities }: IndexResult,
): Promise<Doubt[]> {
  const holds = (hit: IndexHit, { term }: TypedWord): boolean => positionsIn(hit, plan)(term).length > 0;
  const words = spelledWords(query, parts).filter(({ word }) => !STOP_WORDS.has(word));
  // However rare a word is, a page that holds it with the others shows that it was meant.
  if (words.length > 1 && hits.some((hit) => words.every((word) => holds(hit, word)))) return [];
  const rarityOf = ({ term }: TypedWord): number => rarities[plan.places.get(term) ?? -1] ?? Infinity;
  const vouched = words.filter((word) => hits.filter((hit) => holds(hit, word)).length > RARE);
  const rarestVouched = Math.max(...vouched.map(rarityOf));
  const doubts: Doubt[] = [];
  for (const word of words.filter((own) => rarityOf(own) > rarestVouched)) {
    const count = await countOf(parts, query.slice(word.from, word.to), 'all', RARE + 1);
    if (count <= RARE) doubts.push({ ...word, count });
  }
  return doubts;
}
