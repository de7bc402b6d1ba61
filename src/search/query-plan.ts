import type { Settings } from '../config/settings.ts';
import type { Match, SearchIndex } from '../index/search-index.ts';
import { exactWord, type Phrase, type QueryWord } from '../text/query-words.ts';
import { TRADITIONAL_MARK } from '../text/terms.ts';
import { tokenize } from '../text/tokens.ts';
import { hasKana } from '../text/words.ts';
import { MOST_TOKENS, Planner } from './planner.ts';
import { distinct, type StandIn } from './query-parts.ts';
import { type Clause, parseQuery } from './query-syntax.ts';

export interface QueryPlan {
  match: Match;
  terms: { term: string; weight: number }[];
  /** What to highlight. All their terms are among `terms`. */
  phrases: Phrase[];
  /** Words that start with one of these are highlighted too. `terms` are those of the commonest such words. */
  prefixes: { prefix: string; terms: string[] }[];
  /** A short query's plain words in a row, stop words too: the name of a page, perhaps. Its terms are in `terms`. */
  name: Phrase | undefined;
  /** The Han characters, and whether each was typed in its traditional form. */
  hanForms: Map<string, boolean>;
  /** Most of it is in a script that takes a position for each character. */
  isUnspaced: boolean;
}

const MOST_NAME_TERMS = 8;

/** Undefined if the query asks for nothing, or only says what it does not want. */
export async function planQuery(
  query: string,
  mode: 'any' | 'all',
  { settings, index }: { settings: Settings; index: SearchIndex },
): Promise<QueryPlan | undefined> {
  const clauses = parseQuery(query);
  const hasFiles = settings.search.synonyms !== undefined || settings.search.dictionary !== undefined;
  const files = hasFiles ? (await import('./search-files.ts')).searchFilesOf(settings) : {};
  const planner = new Planner({ ...files, mode, isJapanese: hasKana(query), timezone: settings.timezone, index });
  const whole = await planner.group(clauses);
  if (!whole || whole.need === 'excluded') return undefined;
  const typed = whole.words.filter((word) => 'role' in word);
  const standIns = whole.words.filter((word) => 'share' in word);
  const weights = new Map<string, number>();
  for (const [term, weight] of [...typed.flatMap(({ terms }) => terms), ...(await standInTerms(standIns, index))]) {
    weights.set(term, Math.max(weight, weights.get(term) ?? 0));
  }
  const synonyms = standIns.flatMap(({ word, prefix }) => (prefix === undefined ? [word] : []));
  const phrases = distinct([...typed, ...synonyms].flatMap(({ forms }) => forms));
  const tokens = typed.flatMap((word) => word.tokens);
  const characters = tokens.filter(({ kind }) => kind === 'character');
  const han = characters.filter(({ term }) => /\p{sc=Han}/u.test(term));
  if (han.length > 0) weights.set(TRADITIONAL_MARK, 0);
  const name = nameIn(clauses);
  for (const { term } of [...phrases, name].flatMap((phrase) => phrase?.terms ?? [])) {
    weights.set(term, weights.get(term) ?? 0);
  }
  return {
    match: whole.match,
    terms: [...weights].map(([term, weight]) => ({ term, weight })),
    phrases,
    prefixes: prefixesOf(standIns),
    name,
    hanForms: new Map(han.map(({ term, traditional }) => [term, traditional === true])),
    isUnspaced: characters.length * 2 > tokens.length,
  };
}

/** Left to its own rarity, an unusual synonym would outscore the common word that was typed. */
async function standInTerms(standIns: StandIn[], index: SearchIndex): Promise<QueryWord['terms']> {
  if (standIns.length === 0) return [];
  const names = [
    ...new Set(standIns.flatMap(({ word, measure }) => [...word.terms, ...measure]).map(([term]) => term)),
  ];
  const { rarities } = await index.search({
    match: { kind: 'any', of: [] },
    terms: names.map((term) => ({ term, weight: 1 })),
    sort: 'relevance',
    offset: 0,
    limit: 0,
    countUpTo: 0,
  });
  const rarityOf = new Map(names.map((term, at) => [term, rarities[at]]));
  const worth = (terms: QueryWord['terms']): number =>
    terms.reduce((sum, [term, weight]) => sum + weight * (rarityOf.get(term) ?? 0), 0);
  return standIns.flatMap(({ word, measure, share }) => {
    const scale = share * Math.min(1, worth(measure) / worth(word.terms) || 1);
    return word.terms.map(([term, weight]): [string, number] => [term, weight * scale]);
  });
}

function prefixesOf(standIns: StandIn[]): QueryPlan['prefixes'] {
  return [...new Set(standIns.flatMap(({ prefix }) => prefix ?? []))].map((prefix) => ({
    prefix,
    terms: standIns.filter((standIn) => standIn.prefix === prefix).map(({ word }) => word.terms[0][0]),
  }));
}

function nameIn(clauses: Clause[]): Phrase | undefined {
  const words = clauses.map(({ sign, expression }) => (sign !== '-' && 'text' in expression ? expression.text : ''));
  const [name] = exactWord(tokenize(words.join(' ')).slice(0, MOST_TOKENS)).forms;
  return name.terms.length > 1 && name.terms.length <= MOST_NAME_TERMS ? name : undefined;
}
