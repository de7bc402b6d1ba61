import { tokenize } from '../text/tokens.ts';
import { type Correction, layoutCorrection, typingCorrections, unlikeliness } from './corrections.ts';
import { type Doubt, spelledWords, type TypedWord } from './doubts.ts';
import type { Span } from './keyboard.ts';
import { planQuery } from './query-plan.ts';
import { countOf, type SearchParts } from './search-parts.ts';
import { isPlainSlip } from './slips.ts';

/** Looking for a word's neighbours is the costly part. */
const MOST_MISTYPED = 5;
const CHOICES_A_WORD = 6;
const MOST_TRIED = 12;
/** A correction this much less likely than the best is too far-fetched, whatever it finds. */
const FARTHEST = 9;
const SHORTEST_SENTENCE = 4;
const WITNESSES = 3;

const overlap = (a: Span, b: Span): boolean => a.from < b.to && b.from < a.to;

/** The query with its doubtful words replaced by the index's own, if that finds something. */
export async function correct(
  parts: SearchParts,
  query: string,
  doubts: readonly Doubt[],
  mode: 'any' | 'all',
): Promise<string | undefined> {
  const words = spelledWords(query, parts);
  const missing = doubts.filter(({ count }) => count === 0);
  const switched = await switchedWords(parts, query, missing, words);
  const choices: Correction[][] = [];
  let mistyped = 0;
  for (const doubt of [...missing, ...doubts.filter(({ count }) => count > 0)]) {
    if (choices.some(([best]) => overlap(best, doubt))) continue;
    const own = switched.filter((correction) => overlap(correction, doubt));
    // Several words in the wrong layout are no accident.
    const isSettled = own.length > 0 && switched.length > 1;
    if (!isSettled && mistyped++ < MOST_MISTYPED) own.push(...(await typingCorrections(parts, query, doubt, words)));
    if (own.length > 0) choices.push(own.sort((a, b) => unlikeliness(a) - unlikeliness(b)).slice(0, CHOICES_A_WORD));
  }
  const tried = likeliest(choices).map((corrections) => {
    const isSwitched = corrections.some((correction) => switched.includes(correction));
    return isSwitched ? [...corrections, ...switched] : corrections;
  });
  for (const corrections of tried) {
    const text = applied(query, corrections);
    if ((await countOf(parts, text, 'all')) > 0) return text;
  }
  if (mode === 'all') return undefined;
  // No page holds every word. Then nothing speaks against a rare word, but a missing one is still worth mending.
  const needed = tried.map((corrections) =>
    corrections.filter((own) => switched.includes(own) || missing.some((word) => overlap(word, own))),
  );
  const likely = words.length < SHORTEST_SENTENCE ? needed : await fitting(parts, query, needed);
  for (const corrections of likely) {
    const text = applied(query, corrections);
    if (text !== query && (await countOf(parts, text, 'any')) > 0) return text;
  }
  return undefined;
}

/**
 * A sentence often has a correct word that no page holds. So a correction must be a plain slip, or stand in one of the
 * pages that the rest of the sentence finds.
 */
async function fitting(parts: SearchParts, query: string, ways: Correction[][]): Promise<Correction[][]> {
  const termsOf = ({ text }: Correction): string[] => tokenize(text).map(({ term }) => term);
  const unsure = ways.flat().filter(({ from, to, cost }) => !isPlainSlip(query.slice(from, to), cost));
  const plan = unsure.length > 0 ? await planQuery(query, 'any', parts) : undefined;
  if (!plan) return ways;
  const asked = [...new Set(unsure.flatMap(termsOf))].filter((term) => !plan.places.has(term));
  const terms = [...plan.terms, ...asked.map((term) => ({ term, weight: 0 }))];
  const witnesses = { sort: 'relevance', offset: 0, limit: WITNESSES, countUpTo: 0 } as const;
  const { hits } = await parts.index.search({ ...witnesses, match: plan.match, terms });
  const held = new Set(terms.flatMap(({ term }, at) => (hits.some((hit) => hit.positions[at].length > 0) ? term : [])));
  const fits = (own: Correction): boolean => !unsure.includes(own) || termsOf(own).every((term) => held.has(term));
  return ways.map((corrections) => corrections.filter(fits));
}

/** The words that were typed in the wrong layout. Once a missing word was, short and rare ones may have been too. */
async function switchedWords(
  parts: SearchParts,
  query: string,
  missing: readonly Doubt[],
  words: readonly TypedWord[],
): Promise<Correction[]> {
  const switched: Correction[] = [];
  const isDone = (word: Span): boolean => switched.some((correction) => overlap(correction, word));
  for (const word of missing) {
    const correction = isDone(word) ? undefined : await layoutCorrection(parts, query, word);
    if (correction && correction.text.length > 1) switched.push(correction);
  }
  if (switched.length === 0) return switched;
  const isLatin = ({ from, to }: Span): boolean => /[a-z]/i.test(query.slice(from, to));
  for (const word of words) {
    if (isDone(word) || isLatin(word) !== isLatin(switched[0])) continue;
    const correction = await layoutCorrection(parts, query, word);
    if (!correction) continue;
    if (word.word.length <= 2 || correction.count > (await countOf(parts, word.word, 'all', correction.count)))
      switched.push(correction);
  }
  return switched;
}

/** The likeliest ways to take one correction for each word. */
function likeliest(choices: readonly Correction[][]): Correction[][] {
  if (choices.length === 0) return [];
  let ways = [{ corrections: [] as Correction[], cost: 0 }];
  for (const own of choices) {
    ways = ways
      .flatMap(({ corrections, cost }) =>
        own.map((next) => ({ corrections: [...corrections, next], cost: cost + unlikeliness(next) })),
      )
      .sort((a, b) => a.cost - b.cost)
      .slice(0, MOST_TRIED);
  }
  return ways.filter(({ cost }) => cost <= ways[0].cost + FARTHEST).map(({ corrections }) => corrections);
}

/** Of two corrections that overlap, the one that is listed first is made. */
function applied(query: string, corrections: readonly Correction[]): string {
  const made: Correction[] = [];
  for (const correction of corrections) if (!made.some((other) => overlap(other, correction))) made.push(correction);
  return made
    .sort((a, b) => b.from - a.from)
    .reduce((text, { from, to, text: own }) => text.slice(0, from) + own + text.slice(to), query);
}
