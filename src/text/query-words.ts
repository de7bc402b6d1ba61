import { wordLengths } from './segmentation.ts';
import { PARTICLES, STOP_WORDS } from './stop-words.ts';
import { termOf } from './terms.ts';
import { type Token, tokenize } from './tokens.ts';

/** Terms at fixed distances. Offsets rise from 0; `length` is the number of positions covered. */
export interface Phrase {
  terms: { term: string; offset: number }[];
  length: number;
}

export interface QueryWord {
  /** A page holds the word if it holds one of these. The first is the nearest to what was typed. */
  forms: Phrase[];
  /** The terms that score it, with their weights. */
  terms: [string, number][];
  /** Beside other words, a particle scores but finds nothing, and a stop word does neither. */
  role: 'content' | 'particle' | 'stop';
  tokens: Token[];
}

/** What ties words into one, with no space: `ERR-4012`, `Node.js`, `max_wal_size`, `don't`, `1,000`. */
const CONNECTOR = /^(?:[-‐‑.'’@_]+|::)$/;
const KOREAN_ENDING =
  /(?<=..)(?:에서는|에서|에게|으로|부터|까지|입니다|합니다|하는|하기|하다|[은는이가을를의에와과도로])$/u;
const OTHER_KANA_WEIGHT = 0.3;
/** A kana alone is only a sound, where a Han character has a meaning. */
const ONE_KANA_WEIGHT = 0.5;
/** For the pair that spans two words. */
const BRIDGE_WEIGHT = 0.5;

/** The text's first tokens as one strict sequence, or nothing if it has none. */
export function exactWords(text: string, mostTokens: number): QueryWord | undefined {
  const tokens = tokenize(text).slice(0, mostTokens);
  if (tokens.length === 0) return undefined;
  return { forms: [phraseOf(tokens)], terms: scoringTerms(tokens), role: 'content', tokens };
}

/** The words of a text as a person would count them, each with the spellings that stand for it. */
export function looseWords(text: string, isJapanese: boolean, mostTokens: number): QueryWord[] {
  return runsOf(text, tokenize(text).slice(0, mostTokens)).flatMap((run) =>
    run[0].kind === 'character' ? unspacedWords(text, run, isJapanese) : [spacedWord(text, run)],
  );
}

function runsOf(text: string, tokens: Token[]): Token[][] {
  const runs: Token[][] = [];
  let last: Token | undefined;
  for (const token of tokens) {
    if (last && continues(text, last, token)) runs[runs.length - 1].push(token);
    else runs.push([token]);
    if (token.kind !== 'compound') last = token;
  }
  return runs;
}

function continues(text: string, last: Token, token: Token): boolean {
  if (token.kind === 'compound' || token.pair !== undefined) return true;
  if (token.kind === 'character' || last.kind === 'character') return false;
  const between = text.slice(last.end, token.start).normalize('NFKC');
  return CONNECTOR.test(between) || (between === ',' && /^\d+$/.test(last.text) && /^\d{3}$/.test(token.text));
}

function spacedWord(text: string, tokens: Token[]): QueryWord {
  const parts = tokens.filter(({ kind }) => kind === 'word').map((token) => token.text);
  const written = text.slice(tokens[0].start, Math.max(...tokens.map(({ end }) => end)));
  // Capitals tell WHO and IT from who and it, but AND, OR and NOT are meant as operators.
  const isAbbreviation = /^(?!(?:AND|OR|NOT)$)\p{Lu}{2,}$/u.test(written);
  const isStop = STOP_WORDS.has(parts.join("'")) && !isAbbreviation && tokens.length === parts.length;
  const word: QueryWord = {
    forms: [phraseOf(tokens)],
    terms: scoringTerms(tokens),
    role: isStop ? 'stop' : 'content',
    tokens,
  };
  // Wi-Fi finds wifi and 1,000 finds 1000, but 1.5 and 1-5 are not 15.
  if (parts.length > 1 && tokens.length === parts.length && !/\d[^\d,]\d/.test(written)) {
    const term = termOf(parts.join(''));
    word.forms.push({ terms: [{ term, offset: 0 }], length: 1 });
    word.terms.push([term, 1]);
  }
  return word;
}

function unspacedWords(text: string, run: Token[], isJapanese: boolean): QueryWord[] {
  const written = run.map((token) => {
    const original = text.slice(token.start, token.end);
    return token.traditional && original.length === 1 ? original : token.text;
  });
  const folded = run.map((token) => token.text);
  const words: QueryWord[] = [];
  let from = 0;
  for (const length of wordLengths(written, folded, isJapanese)) {
    const word = unspacedWord(run.slice(from, from + length));
    const bridge = run[from].pair;
    if (bridge && words.at(-1)?.role !== 'stop') word.terms.push([bridge, BRIDGE_WEIGHT]);
    words.push(word);
    from += length;
  }
  return words;
}

function unspacedWord(tokens: Token[]): QueryWord {
  const text = tokens.map((token) => token.text).join('');
  const isParticle = PARTICLES.has(text) || /^\p{sc=Hiragana}$/u.test(text);
  const role = STOP_WORDS.has(text) ? 'stop' : isParticle ? 'particle' : 'content';
  const word: QueryWord = { forms: [phraseOf(tokens)], terms: scoringTerms(tokens), role, tokens };
  // サーバー is also written サーバ, and a Korean word carries its particle with it.
  const stem = text.replace(/(?<=[\p{sc=Katakana}ー]{3})ー$/u, '').replace(KOREAN_ENDING, '');
  if (stem !== text) word.forms.push(phraseOf(tokens.slice(0, [...stem].length)));
  // Shorter words would turn up inside unrelated ones: タイ in したい.
  if (role === 'content' && /^(?:[ぁ-ゖ]{3,}|[ァ-ヴ]{3,})$/.test(text)) {
    const other = tokenize(text.replace(/./g, inOtherKana));
    word.forms.push(phraseOf(other));
    for (const { pair } of other) if (pair) word.terms.push([pair, OTHER_KANA_WEIGHT]);
  }
  return word;
}

function inOtherKana(character: string): string {
  const code = character.charCodeAt(0);
  return String.fromCharCode(code < 0x30a0 ? code + 0x60 : code - 0x60);
}

/** Touching characters are found by their pairs, which makes any substring findable. */
function phraseOf(all: Token[]): Phrase {
  const tokens = all.filter(({ kind }) => kind !== 'compound');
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
