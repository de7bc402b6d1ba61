import type { Match, MatchField } from '../index/search-index.ts';
import type { Phrase, QueryWord } from '../text/query-words.ts';

/** A word that was not typed, but stands for one that was: a synonym, or a prefix's completion. */
export interface StandIn {
  word: QueryWord;
  /** However rare it is, it scores at most `share` of what these terms would. */
  measure: QueryWord['terms'];
  share: number;
  /** For a completion, which is highlighted by this and not by its stem. */
  prefix?: string;
}

/** A clause, with what it asks of a page and the words that score it. */
export interface Part {
  /** Beside a required part plain ones only add to the score; beside a filter one of them is still needed. */
  need: 'required' | 'plain' | 'filter' | 'excluded';
  match: Match;
  words: (QueryWord | StandIn)[];
  /** A stop word or particle, which counts only if there is nothing better. */
  isWeak?: boolean;
}

/** The parts of a group as one. */
export function combine(all: Part[], mode: 'any' | 'all'): Part | undefined {
  if (all.length === 0) return undefined;
  const hasContent = all.some(({ words, isWeak }) => words.length > 0 && !isWeak) || all.some(isStrongPlain);
  const parts = all.filter(({ isWeak }) => !(isWeak && hasContent));
  const matchesOf = (wanted: Part['need']): Match[] =>
    distinct(parts.filter(({ need }) => need === wanted).map(({ match }) => match));
  const [required, plain, without] = [matchesOf('required'), matchesOf('plain'), matchesOf('excluded')];
  const of = [...required, ...matchesOf('filter')];
  if (mode === 'all') of.push(...plain);
  else if (required.length === 0 && plain.length > 0) of.push(anyOf(plain));
  if (of.length === 0) return { need: 'excluded', match: anyOf(without), words: [] };
  // A particle that was passed over still scores, but is not highlighted.
  const particles = all
    .flatMap((part) => (part.isWeak && hasContent ? part.words : []))
    .flatMap((word) => ('role' in word && word.role === 'particle' ? [{ ...word, forms: [] }] : []));
  const isOnlyPlain = required.length + without.length === 0 && !parts.some(({ need }) => need === 'filter');
  return {
    need: required.length > 0 ? 'required' : plain.length > 0 ? 'plain' : 'filter',
    match: of.length === 1 && without.length === 0 ? of[0] : { kind: 'all', of, without },
    words: [...parts.flatMap(({ words }) => words), ...particles],
    isWeak: !hasContent && isOnlyPlain,
  };
}

/** A prefix that nothing completes has no words, but is asked for all the same. */
function isStrongPlain({ need, isWeak }: Part): boolean {
  return need === 'required' || (need === 'plain' && !isWeak);
}

/** Alternatives are as strict as the loosest of them. */
export function alternatives(parts: Part[]): Part | undefined {
  if (parts.length <= 1) return parts[0];
  const has = (wanted: Part['need']): boolean => parts.some(({ need }) => need === wanted);
  const options = parts.map(
    ({ need, match }): Match => (need === 'excluded' ? { kind: 'all', of: [], without: [match] } : match),
  );
  return {
    need: has('plain') ? 'plain' : has('required') ? 'required' : 'filter',
    match: anyOf(options),
    words: parts.flatMap(({ words }) => words),
  };
}

export function matchOf({ forms, parts }: QueryWord, field: MatchField | undefined): Match {
  const inRow = ({ terms }: Phrase): Match => ({ kind: 'phrase', terms, ...(field && { field }) });
  const inParts: Match[] = parts ? [{ kind: 'all', of: parts.map(inRow), without: [] }] : [];
  return anyOf([...forms.map(inRow), ...inParts]);
}

export function distinct<T>(values: T[]): T[] {
  return values.length < 2 ? values : [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];
}

export function anyOf(options: Match[]): Match {
  return options.length === 1 ? options[0] : { kind: 'any', of: options };
}
