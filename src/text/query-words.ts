import { otherSpellings } from './spellings.ts';
import { PARTICLES, STOP_WORDS } from './stop-words.ts';
import { termOf } from './terms.ts';
import { positioned, type Token, tokenize } from './tokens.ts';
import { type CutOptions, cutWords } from './words.ts';

/** Terms at fixed distances. Offsets rise from 0; `length` is the number of positions covered. */
export interface Phrase {
  terms: { term: string; offset: number }[];
  length: number;
}

export interface QueryWord {
  /** A page holds the word if it holds one of these. The first is what was typed. */
  forms: Phrase[];
  /** The terms that score it, with their weights. */
  terms: [string, number][];
  /** Beside other words, a particle scores but finds nothing, and a stop word does neither. */
  role: 'content' | 'particle' | 'stop';
  tokens: Token[];
}

const OTHER_SPELLING_WEIGHT = 0.3;
/** A kana alone is only a sound, where a Han character has a meaning. */
const ONE_KANA_WEIGHT = 0.5;
/** For the pair that spans two words. */
const BRIDGE_WEIGHT = 0.5;

/** The tokens as one strict sequence. */
export function exactWord(tokens: Token[]): QueryWord {
  return { forms: [phraseOf(tokens)], terms: scoringTerms(tokens), role: 'content', tokens };
}

/** The text's tokens as one sequence, with the spellings that stand for it. */
export function wholeWord(text: string, tokens: Token[]): QueryWord {
  const word = spelledWord(text, tokens, true);
  word.role = 'content';
  return word;
}

/** The words of a text as a person would count them, each with the spellings that stand for it. */
export function looseWords(text: string, tokens: Token[], options: CutOptions): QueryWord[] {
  const words: QueryWord[] = [];
  const cut = cutWords(text, tokens, options);
  cut.forEach((own, index) => {
    const bridge = own[0].pair;
    const word = spelledWord(text, own, !bridge && !cut[index + 1]?.[0].pair);
    if (bridge && words.at(-1)?.role !== 'stop') word.terms.push([bridge, BRIDGE_WEIGHT]);
    words.push(word);
  });
  return words;
}

function spelledWord(text: string, tokens: Token[], isAlone: boolean): QueryWord {
  const characters = tokens.filter(({ kind }) => kind === 'character').length;
  if (characters === 0) return spacedWord(text, tokens);
  return characters === tokens.length ? unspacedWord(tokens, isAlone) : exactWord(tokens);
}

function spacedWord(text: string, tokens: Token[]): QueryWord {
  const parts = positioned(tokens).map((token) => token.text);
  const written = text.slice(tokens[0].start, Math.max(...tokens.map(({ end }) => end)));
  const word = exactWord(tokens);
  // Capitals tell WHO and IT from who and it, but AND, OR and NOT are meant as operators.
  const isAbbreviation = /^(?!(?:AND|OR|NOT)$)\p{Lu}{2,}$/u.test(written);
  if (STOP_WORDS.has(parts.join("'")) && !isAbbreviation && tokens.length === parts.length) word.role = 'stop';
  // Wi-Fi finds wifi and 1,000 finds 1000, but 1.5 and 1-5 are not 15.
  if (parts.length > 1 && tokens.length === parts.length && !/\d[^\d,]\d/.test(written)) {
    addSpelling(word, [parts.join('')], 1);
  }
  // ERR4012 finds ERR-4012, and the v of a version is optional.
  const pieces = parts.flatMap((part) => part.split(/(?<=[a-zа-я])(?=\d)|(?<=\d)(?=[a-zа-я])/));
  if (/^v?\d+\.\d/i.test(written)) {
    const [first, ...rest] = parts;
    addSpelling(word, [first.startsWith('v') ? first.slice(1) : `v${first}`, ...rest], OTHER_SPELLING_WEIGHT);
  } else if (pieces.length > parts.length && pieces.length <= parts.length + 3) {
    addSpelling(word, pieces, OTHER_SPELLING_WEIGHT);
  }
  return word;
}

function addSpelling(word: QueryWord, parts: string[], weight: number): void {
  const terms = parts.map((part, offset) => ({ term: termOf(part), offset }));
  word.forms.push({ terms, length: terms.length });
  for (const { term } of terms) word.terms.push([term, weight]);
}

function unspacedWord(tokens: Token[], isAlone: boolean): QueryWord {
  const text = tokens.map((token) => token.text).join('');
  const word = exactWord(tokens);
  if (STOP_WORDS.has(text)) word.role = 'stop';
  else if (PARTICLES.has(text) || /^[ぁ-ゖ]$/.test(text)) word.role = 'particle';
  if (word.role !== 'content') return word;
  for (const spelling of otherSpellings(text, isAlone)) {
    const form = phraseOf(tokenize(spelling));
    word.forms.push(form);
    for (const { term } of form.terms) word.terms.push([term, OTHER_SPELLING_WEIGHT]);
  }
  return word;
}

/** Touching characters are found by their pairs, which makes any substring findable. */
function phraseOf(all: Token[]): Phrase {
  const tokens = positioned(all);
  const terms: Phrase['terms'] = [];
  tokens.forEach((token, offset) => {
    const pair = tokens[offset + 1]?.pair;
    if (pair) terms.push({ term: pair, offset });
    else if (offset === 0 || !token.pair) terms.push({ term: token.term, offset });
  });
  return { terms, length: tokens.length };
}

function scoringTerms(tokens: Token[]): [string, number][] {
  return tokens.flatMap(({ term, pair }, index) => {
    const own: [string, number] = [term, /^[ぁ-ヿ]$/.test(term) ? ONE_KANA_WEIGHT : 1];
    return pair && index > 0 ? [own, [pair, 1]] : [own];
  });
}
