import type { IndexHit, IndexWord, Match } from '../index/search-index.ts';
import { STOP_WORDS } from '../text/stop-words.ts';
import { positioned, type Token, tokenize } from '../text/tokens.ts';
import { followersAt } from './followers.ts';
import { phraseStarts } from './positions.ts';
import { planQuery, type QueryPlan } from './query-plan.ts';
import type { SearchParts } from './search-parts.ts';
import { surroundings } from './surroundings.ts';

type Word = Pick<IndexWord, 'word' | 'shown' | 'term'>;

interface Use extends Word {
  /** Where pages have it right after the word before. */
  places: { hit: IndexHit; position: number }[];
  /** The pages that have it anywhere. */
  pages: number;
}

const CANDIDATES = 48;
const PAGES = 20;

/** The query with its last word or identifier completed, likeliest first. `tokens` end with that. */
export async function spacedCompletions(
  parts: SearchParts,
  query: string,
  tokens: readonly Token[],
  limit: number,
): Promise<string[]> {
  // An identifier comes after the words in it, and is tried first.
  for (const typed of tokens.filter(({ end }) => end === query.length).reverse()) {
    const earlier = query.slice(0, typed.start);
    const words = await wordsFor(parts, earlier, typed, limit);
    if (words.length > 0) return words.map(({ shown }) => earlier + shown);
  }
  return [];
}

async function wordsFor(parts: SearchParts, earlier: string, typed: Token, limit: number): Promise<Word[]> {
  const plan = await planQuery(earlier, 'all', parts);
  const candidates = await parts.index.complete(typed.text, Math.max(limit * 2, CANDIDATES));
  const content = candidates.filter(({ word }) => !STOP_WORDS.has(word));
  if (!plan || candidates.length === 0) return varied(content.length > 0 ? content : candidates);

  const previous = positioned(tokenize(earlier)).at(-1)?.term;
  const isAttached = /[\p{L}\p{N}][-_.]$/u.test(earlier);
  const uses = await usesBeside(parts, plan, candidates, previous);
  const followed = uses.filter(({ places }) => places.length > 0).sort((a, b) => b.places.length - a.places.length);
  const following = await asWritten(parts, followed.slice(0, limit), typed, isAttached);
  if (isAttached) return following;
  // A page holds a stop word or an earlier word anyway.
  const isNew = ({ word, term }: Word): boolean => !STOP_WORDS.has(word) && !plan.places.has(term);
  const beside = uses.filter((use) => use.pages > 0 && isNew(use)).sort((a, b) => b.pages - a.pages);
  // The word may be rare in the index and yet usual after the earlier ones.
  const near = beside.length < limit && candidates.length >= CANDIDATES ? await wordsNear(parts, plan, typed) : [];
  return varied([...following, ...beside, ...near.filter(isNew), ...content]);
}

/** One form of each word comes before the other forms of any. */
function varied(words: readonly Word[]): Word[] {
  const isFirst = (word: Word): boolean => words.find(({ term }) => term === word.term) === word;
  return [...words.filter(isFirst), ...words.filter((word) => !isFirst(word))];
}

/** How the earlier words' best pages use each candidate. One form stands for all that have its stem. */
async function usesBeside(
  { index }: SearchParts,
  plan: QueryPlan,
  candidates: readonly Word[],
  previous: string | undefined,
): Promise<Use[]> {
  const words = candidates.filter((word) => candidates.find(({ term }) => term === word.term) === word);
  const asked = new Set([...words.map(({ term }) => term), ...(previous ? [previous] : [])]);
  const added = [...asked].filter((term) => !plan.places.has(term));
  const terms = [...plan.terms, ...added.map((term) => ({ term, weight: 0 }))];
  const names = terms.map(({ term }) => term);
  const of = words.map(({ term }): Match => ({ kind: 'phrase', terms: [{ term, offset: 0 }] }));
  const { hits } = await index.search({
    match: { kind: 'all', of: [plan.match, { kind: 'any', of }], without: [] },
    terms,
    sort: 'relevance',
    offset: 0,
    limit: PAGES,
    countUpTo: 0,
  });
  return words.map((word) => {
    const holders = hits.filter(({ positions }) => positions[names.indexOf(word.term)].length > 0);
    const pair = previous && { terms: [previous, word.term].map((term, offset) => ({ term, offset })) };
    const places = holders.flatMap((hit) => {
      const starts = pair ? phraseStarts(pair, (term) => hit.positions[names.indexOf(term)], 1) : [];
      return starts.map((position) => ({ hit, position }));
    });
    return { ...word, places, pages: holders.length };
  });
}

/** Each word in the form that follows the one before it: настройка сервера, not настройка сервер. */
async function asWritten({ load }: SearchParts, uses: Use[], typed: Token, isAttached: boolean): Promise<Word[]> {
  const followers = await followersAt(
    load,
    uses.map(({ places }) => places[0]),
  );
  return uses.flatMap((use, at) => {
    const follower = followers[at];
    if (isAttached && !follower?.isAttached) return [];
    return follower?.word.startsWith(typed.text) ? { ...use, ...follower } : use;
  });
}

/** The words that begin as typed, in the text around the earlier words. */
async function wordsNear(parts: SearchParts, plan: QueryPlan, typed: Token): Promise<Word[]> {
  const texts = await surroundings(parts, plan.match, plan.terms, plan.phrases.at(-1)?.terms ?? []);
  return texts.flatMap((text) =>
    tokenize(text)
      .filter(({ kind, text: word }) => kind === 'word' && word.startsWith(typed.text))
      .map(({ text: word, term, start, end }) => ({ word, term, shown: text.slice(start, end).toLowerCase() })),
  );
}
