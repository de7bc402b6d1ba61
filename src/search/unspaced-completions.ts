import type { Match } from '../index/search-index.ts';
import { PARTICLES, STOP_WORDS } from '../text/stop-words.ts';
import { type Token, tokenize } from '../text/tokens.ts';
import { type Analyzer, analyzerFor } from './analysis.ts';
import { planQuery } from './query-plan.ts';
import type { SearchParts } from './search-parts.ts';
import { surroundings } from './surroundings.ts';

/** The characters on each side that segmentation gets to see. */
const CONTEXT = 12;
const PLACES_A_TEXT = 3;
/** What a place counts for if the typed word is whole there and another is added, against 1 for finishing a word. */
const NEXT_WORD = 0.4;
/** One character is as often a word of the sentence as a suffix (仮想化), so two places must agree on it. */
const NEXT_CHARACTER = NEXT_WORD / 2;

/**
 * The query with its last characters completed to whole words, likeliest first. The index has no such words, so they
 * come from the text around the best matches.
 */
export async function unspacedCompletions(
  parts: SearchParts,
  query: string,
  tokens: readonly Token[],
): Promise<string[]> {
  const run = tokens.slice(tokens.findLastIndex(({ pair }) => pair === undefined));
  const analyze = await analyzerFor(parts.settings);
  const starts = wordSpans(query.slice(run[0].start), analyze).map(({ from }) => run[0].start + from);
  // Half a word is often cut in two, and the words before it show which one is meant.
  for (const start of starts.slice(-3)) {
    const typed = run.filter((token) => token.start >= start);
    const completions = await completionsOf(parts, query, typed, analyze);
    if (completions.length > 0) return completions.map((completion) => query.slice(0, start) + completion);
  }
  return [];
}

async function completionsOf(parts: SearchParts, query: string, typed: Token[], analyze: Analyzer): Promise<string[]> {
  const [earlier, text] = [query.slice(0, typed[0].start), query.slice(typed[0].start)];
  const [plan, others] = await Promise.all([planQuery(`"${text}"`, 'all', parts), planQuery(earlier, 'all', parts)]);
  if (!plan) return [];
  const match: Match = { kind: 'all', of: others ? [plan.match, others.match] : [plan.match], without: [] };
  const votes = new Map<string, number>();
  for (const passage of await surroundings(parts, match, plan.terms, plan.phrases[0]?.terms ?? [])) {
    for (const [completion, vote] of new Map(completionsIn(passage, typed, analyze))) {
      votes.set(completion, (votes.get(completion) ?? 0) + vote);
    }
  }
  // The form of the characters that was typed comes first.
  const isAsTyped = (completion: string): number => Number(completion.startsWith(text));
  return [...votes]
    .filter(([, vote]) => vote >= NEXT_WORD)
    .sort(([a, one], [b, other]) => isAsTyped(b) - isAsTyped(a) || other - one)
    .map(([word]) => word);
}

function completionsIn(passage: string, typed: readonly Token[], analyze: Analyzer): [string, number][] {
  const tokens = tokenize(passage);
  const places = [...tokens.keys()].filter((at) =>
    typed.every(({ text, pair }, offset) =>
      offset === 0 ? tokens[at].text === text : tokens[at + offset]?.pair === pair,
    ),
  );
  return places.slice(0, PLACES_A_TEXT).flatMap((at): [string, number][] => {
    const first = tokens[Math.max(0, at - CONTEXT)].start;
    const around = passage.slice(first, tokens[Math.min(tokens.length - 1, at + typed.length + CONTEXT)].end);
    const [start, end] = [tokens[at].start - first, tokens[at + typed.length - 1].end - first];
    const words = wordSpans(around, analyze);
    // The 京 of 东京 begins no word.
    if (!words.some(({ from }) => from === start)) return [];
    const [last, next] = words.filter(({ to }) => to >= end);
    if (!last) return [];
    const finished: [string, number] = [around.slice(start, last.to), 1];
    const goesOn = last.to === end && next?.from === end && isContent(around.slice(next.from, next.to));
    return goesOn
      ? [finished, [around.slice(start, next.to), next.to - end > 1 ? NEXT_WORD : NEXT_CHARACTER]]
      : [finished];
  });
}

function isContent(word: string): boolean {
  const tokens = tokenize(word);
  const folded = tokens.map(({ text }) => text).join('');
  return (
    tokens[0]?.kind === 'character' && !PARTICLES.has(folded) && !STOP_WORDS.has(folded) && !/^[ぁ-ゖ]+$/.test(folded)
  );
}

function wordSpans(text: string, analyze: Analyzer): { from: number; to: number }[] {
  let to = 0;
  return analyze(text).words.flatMap((word) => {
    const from = text.indexOf(word, to);
    if (from < 0) return [];
    to = from + word.length;
    return [{ from, to }];
  });
}
