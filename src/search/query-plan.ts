import { siteMatch } from '../index/keywords.ts';
import type { Match } from '../index/search-index.ts';
import { exactWords, looseWords, type Phrase, type QueryWord } from '../text/query-words.ts';
import { TRADITIONAL_MARK } from '../text/terms.ts';
import { type Clause, type Expression, parseQuery } from './query-syntax.ts';

export interface QueryPlan {
  match: Match;
  terms: { term: string; weight: number }[];
  /** What to highlight. All their terms are among `terms`. */
  phrases: Phrase[];
  /** A short query's plain words in a row, stop words too: the name of a page, perhaps. Its terms are in `terms`. */
  name: Phrase | undefined;
  /** The Han characters, and whether each was typed in its traditional form. */
  hanForms: Map<string, boolean>;
  /** Most of it is in a script that takes a position for each character. */
  isUnspaced: boolean;
}

const keyword = (field: string, value: string): Match => ({ kind: 'keyword', field, value });

const FILTERS = new Map<string, (value: string) => Match>([
  ['site', siteMatch],
  ['lang', (value) => keyword('lang', value.split(/[-_]/)[0])],
  ['type', (value) => keyword('type', value.replace(/^\./, ''))],
  ['tag', (value) => keyword('tag', value)],
]);

/** Words, characters and filters past this many are ignored, which bounds a query's cost. */
const MOST_TOKENS = 300;
const MOST_NAME_TERMS = 8;

/** A clause, with what it asks of a page and the words that score it. */
interface Part {
  /** Beside a required part plain ones only add to the score; beside a filter one of them is still needed. */
  need: 'required' | 'plain' | 'filter' | 'excluded';
  match: Match;
  words: QueryWord[];
  /** A stop word or particle, which counts only if there is nothing better. */
  isWeak?: boolean;
}

/** Undefined if the query asks for nothing, or only says what it does not want. */
export function planQuery(query: string, mode: 'any' | 'all'): QueryPlan | undefined {
  const clauses = parseQuery(query, (name) => FILTERS.has(name));
  const whole = new Planner(mode, /[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(query)).group(clauses);
  if (!whole || whole.need === 'excluded') return undefined;
  const weights = new Map<string, number>();
  for (const [term, weight] of whole.words.flatMap(({ terms }) => terms)) {
    weights.set(term, Math.max(weight, weights.get(term) ?? 0));
  }
  const phrases = distinct(whole.words.flatMap(({ forms }) => forms));
  const tokens = whole.words.flatMap((word) => word.tokens);
  const han = tokens.filter(({ term }) => /\p{sc=Han}/u.test(term));
  if (han.length > 0) weights.set(TRADITIONAL_MARK, 0);
  const name = nameIn(clauses);
  for (const { term } of [...phrases, name].flatMap((phrase) => phrase?.terms ?? [])) {
    weights.set(term, weights.get(term) ?? 0);
  }
  return {
    match: whole.match,
    terms: [...weights].map(([term, weight]) => ({ term, weight })),
    phrases,
    name,
    hanForms: new Map(han.map(({ term, traditional }) => [term, traditional === true])),
    isUnspaced: tokens.filter(({ kind }) => kind === 'character').length * 2 > tokens.length,
  };
}

function nameIn(clauses: Clause[]): Phrase | undefined {
  const words = clauses.map(({ sign, expression }) => (sign !== '-' && 'text' in expression ? expression.text : ''));
  const name = exactWords(words.join(' '), MOST_TOKENS)?.forms[0];
  return name && name.terms.length > 1 && name.terms.length <= MOST_NAME_TERMS ? name : undefined;
}

class Planner {
  readonly #mode: 'any' | 'all';
  readonly #isJapanese: boolean;
  #room = MOST_TOKENS;

  constructor(mode: 'any' | 'all', isJapanese: boolean) {
    this.#mode = mode;
    this.#isJapanese = isJapanese;
  }

  group(clauses: Clause[]): Part | undefined {
    return this.#combine(clauses.flatMap((clause) => this.#clause(clause)));
  }

  #combine(all: Part[]): Part | undefined {
    if (all.length === 0) return undefined;
    const hasContent = all.some(({ need, isWeak }) => need === 'required' || (need === 'plain' && !isWeak));
    const parts = all.filter(({ isWeak }) => !(isWeak && hasContent));
    const matchesOf = (wanted: Part['need']): Match[] =>
      distinct(parts.filter(({ need }) => need === wanted).map(({ match }) => match));
    const [required, plain, without] = [matchesOf('required'), matchesOf('plain'), matchesOf('excluded')];
    const of = [...required, ...matchesOf('filter')];
    if (this.#mode === 'all') of.push(...plain);
    else if (required.length === 0 && plain.length > 0) of.push(anyOf(plain));
    if (of.length === 0) return { need: 'excluded', match: anyOf(without), words: [] };
    // A particle that was passed over still scores, but is not highlighted.
    const particles = all
      .flatMap((part) => (part.isWeak && hasContent ? part.words : []))
      .flatMap((word) => (word.role === 'particle' ? [{ ...word, forms: [] }] : []));
    return {
      need: required.length > 0 ? 'required' : plain.length > 0 ? 'plain' : 'filter',
      match: of.length === 1 && without.length === 0 ? of[0] : { kind: 'all', of, without },
      words: [...parts.flatMap(({ words }) => words), ...particles],
      isWeak: !hasContent && of.length + without.length === 1 && plain.length > 0,
    };
  }

  #clause({ sign, expression }: Clause): Part[] {
    if (this.#room <= 0) return [];
    if (sign === '' && expression.kind === 'words') return this.#looseWords(expression.text);
    const part = this.#expression(expression);
    if (!part || sign === '') return part ? [part] : [];
    if (sign === '-') return [{ need: part.need === 'excluded' ? 'filter' : 'excluded', match: part.match, words: [] }];
    return [{ ...part, need: part.need === 'plain' ? 'required' : part.need, isWeak: false }];
  }

  #expression(expression: Expression): Part | undefined {
    switch (expression.kind) {
      case 'words':
      case 'phrase': {
        const word = exactWords(expression.text, this.#room);
        this.#room -= word?.tokens.length ?? 0;
        return word && { need: 'required', match: matchOf(word), words: [word] };
      }
      case 'field': {
        this.#room--;
        const match = FILTERS.get(expression.name)?.(expression.value);
        return match && { need: 'filter', match, words: [] };
      }
      case 'group':
        return this.group(expression.clauses);
      case 'or':
        return alternatives(expression.clauses.flatMap((clause) => this.group([clause]) ?? []));
    }
  }

  #looseWords(text: string): Part[] {
    return looseWords(text, this.#isJapanese, this.#room).map((word) => {
      this.#room -= word.tokens.length;
      return { need: 'plain', match: matchOf(word), words: [word], isWeak: word.role !== 'content' };
    });
  }
}

/** Alternatives are as strict as the loosest of them. */
function alternatives(parts: Part[]): Part | undefined {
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

function matchOf(word: QueryWord): Match {
  return anyOf(word.forms.map(({ terms }) => ({ kind: 'phrase', terms })));
}

function distinct<T>(values: T[]): T[] {
  return [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];
}

function anyOf(options: Match[]): Match {
  return options.length === 1 ? options[0] : { kind: 'any', of: options };
}
