import type { IndexWord, Match } from '../index/search-index.ts';
import { STOP_WORDS } from '../text/stop-words.ts';
import { type Token, tokenize } from '../text/tokens.ts';
import { planQuery, type QueryPlan } from './query-plan.ts';
import type { SearchParts } from './search-parts.ts';
import { surroundings } from './surroundings.ts';
import { phraseStarts } from './windows.ts';

type Word = Pick<IndexWord, 'word' | 'shown' | 'term'>;

const CANDIDATES = 48;
const PAGES = 20;
/** What a page counts for if it has the word right after the one before it, against 1 for having it anywhere. */
const FOLLOWING = 5;

/** The query with its last word completed, likeliest first. `tokens` end with that word. */
export async function spacedCompletions(
  parts: SearchParts,
  query: string,
  tokens: readonly Token[],
  limit: number,
): Promise<string[]> {
  const typed = tokens.findLast(({ kind }) => kind === 'word') as Token;
  const earlier = query.slice(0, typed.start);
  const plan = await planQuery(earlier, 'all', parts);
  const candidates = await parts.index.complete(typed.text, Math.max(limit * 2, plan ? CANDIDATES : 0));
  if (!plan || candidates.length === 0) return varied(candidates).map(({ shown }) => earlier + shown);

  const previous = tokenize(earlier).findLast(({ kind }) => kind !== 'compound')?.term;
  const beside = await foundBeside(parts, plan, candidates, previous);
  // The word may be rare in the index and yet usual after the earlier ones.
  const near = beside.length < limit && candidates.length >= CANDIDATES ? await wordsNear(parts, plan, typed) : [];
  const rest = candidates.filter(({ word }) => !STOP_WORDS.has(word));
  return [...varied([...beside, ...near]), ...varied(rest)].map(({ shown }) => earlier + shown);
}

/** One form of each word comes before the other forms of any. */
function varied(words: readonly Word[]): Word[] {
  const isFirst = (word: Word): boolean => words.find(({ term }) => term === word.term) === word;
  return [...words.filter(isFirst), ...words.filter((word) => !isFirst(word))];
}

/** The candidates that the earlier words' best pages hold, the most used first. */
async function foundBeside(
  { index }: SearchParts,
  plan: QueryPlan,
  candidates: readonly Word[],
  previous: string | undefined,
): Promise<Word[]> {
  const weights = new Map(plan.terms.map(({ term, weight }) => [term, weight]));
  const own = [...new Set(candidates.map(({ term }) => term))];
  for (const term of previous ? [previous, ...own] : own) weights.set(term, weights.get(term) ?? 0);
  const names = [...weights.keys()];
  const anyCandidate: Match = {
    kind: 'any',
    of: own.map((term) => ({ kind: 'phrase', terms: [{ term, offset: 0 }] })),
  };
  const { hits } = await index.search({
    match: { kind: 'all', of: [plan.match, anyCandidate], without: [] },
    terms: [...weights].map(([term, weight]) => ({ term, weight })),
    sort: 'relevance',
    offset: 0,
    limit: PAGES,
    countUpTo: 0,
  });
  const usesOf = ({ word, term }: Word): number => {
    // A page holds a stop word or an earlier word anyway.
    const anywhere = STOP_WORDS.has(word) || weights.get(term) ? 0 : 1;
    const [at, before] = [names.indexOf(term), names.indexOf(previous ?? term)];
    return hits.reduce((sum, { positions }) => {
      if (positions[at].length === 0) return sum;
      const pair = [before, at].map((place, offset) => ({ positions: positions[place], offset }));
      return sum + (previous && phraseStarts(pair).length > 0 ? FOLLOWING : anywhere);
    }, 0);
  };
  return candidates
    .map((candidate) => ({ ...candidate, uses: usesOf(candidate) }))
    .filter(({ uses }) => uses > 0)
    .sort((a, b) => b.uses - a.uses);
}

/** The words that begin as typed, in the text around the earlier words. */
async function wordsNear(parts: SearchParts, plan: QueryPlan, typed: Token): Promise<Word[]> {
  const texts = await surroundings(parts, plan.match, plan.terms, plan.phrases.at(-1)?.terms ?? []);
  return texts.flatMap((text) =>
    tokenize(text)
      .filter(({ kind, text: word }) => kind === 'word' && word.startsWith(typed.text) && !STOP_WORDS.has(word))
      .filter(({ term }) => !plan.terms.some((other) => other.term === term))
      .map(({ text: word, term, start, end }) => ({ word, term, shown: text.slice(start, end).toLowerCase() })),
  );
}
