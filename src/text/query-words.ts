import { stemmings } from './russian.ts';
import { compoundParts, isForeignName } from './segmentation.ts';
import { inOtherKana, otherSpellings } from './spellings.ts';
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
  /** The word with the stems of its other forms, which score no higher than its own. */
  otherStems?: Token[];
  /** Of a compound in an unspaced script. A page that has all of them, anywhere, also holds the word. */
  parts?: Phrase[];
  /** Beside other words, a particle scores but finds nothing, and a stop word does neither. */
  role: 'content' | 'particle' | 'stop';
  tokens: Token[];
}

const SEAM = /(?<=\p{L})(?=\d)|(?<=\d)(?=\p{L})|(?<=\p{Ll})(?=\p{Lu})/gu;
/** Where English puts a hyphen or none, as the writer likes: e-mail, non-linear, Wi-Fi. */
const OPTIONAL_HYPHEN =
  /^(?:anti|auto|co|de|e|inter|meta|micro|mid|multi|non|off|post|pre|pseudo|quasi|re|semi|sub)(?=[a-z]{3,}$)|^[a-z]{2,}(?=(?:up|in|out|off|fi)$)/;
const OTHER_SPELLING_WEIGHT = 0.3;
/** A word's pieces mostly mean something else (re-port), so they find pages but hardly score them. */
const PIECE_WEIGHT = 0.1;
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
  return { ...spelledWord(text, tokens, true), role: 'content' };
}

/** The words of a text as a person would count them, each with the spellings that stand for it. */
export function looseWords(text: string, tokens: Token[], options: CutOptions): QueryWord[] {
  const words: QueryWord[] = [];
  const cut = cutWords(text, tokens, options);
  cut.forEach((own, index) => {
    const bridge = own[0].pair;
    const word = spelledWord(text, own, !bridge && !cut[index + 1]?.[0].pair);
    if (bridge && words.at(-1)?.role !== 'stop') word.terms.push([bridge, BRIDGE_WEIGHT]);
    const texts = own.map((token) => token.text);
    if (own.every(({ kind }) => kind === 'character') && word.role === 'content' && !options.dictionary?.get(texts)) {
      const parts = compoundParts(texts.join(''), options.isJapanese);
      if (parts.length > 1) word.parts = parts.map((part) => phraseOf(tokenize(part)));
    }
    if (index > 0) addJoined(words[index - 1], word);
    words.push(word);
  });
  if (options.isJapanese) addKatakana(words);
  return words;
}

/** `iPhone 15` finds iPhone15, and `3.5 mm` finds 3.5mm. */
function addJoined(first: QueryWord, second: QueryWord): void {
  if (first.role !== 'content' || second.role !== 'content') return;
  const [left, right] = [first, second].map(({ tokens }) => positioned(tokens).map((token) => token.text));
  const [last, next] = [left[left.length - 1], right[0]];
  if (!/^(?:[a-zа-я]+ \d+|\d+ [a-zа-я]{1,3})$/.test(`${last} ${next}`)) return;
  const parts = [...left.slice(0, -1), last + next, ...right.slice(1)];
  for (const word of [first, second]) addSpelling(word, parts, OTHER_SPELLING_WEIGHT);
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
  if (STOP_WORDS.has(parts.join("'")) && !isAbbreviation && tokens.length === parts.length) {
    // A capital within a sentence may be part of a name: The Who.
    word.role = tokens[0].start > 0 && /^\p{Lu}\p{Ll}/u.test(written) ? 'particle' : 'stop';
    return word;
  }
  if (tokens.length === 1) addOtherForms(word, tokens[0]);
  // USA finds U.S.A.
  if (/^[A-Z]{2,4}$/.test(written) && !STOP_WORDS.has(parts[0])) addSpelling(word, [...parts[0]], PIECE_WEIGHT);
  // Wi-Fi finds wifi and 1,000 finds 1000, but 1.5 and 1-5 are not 15.
  if (parts.length > 1 && tokens.length === parts.length && !/\d[^\d,]\d/.test(written)) {
    addSpelling(word, [parts.join('')], 1);
  }
  // ERR4012 finds ERR-4012 and WiFi finds Wi-Fi, and the v of a version is optional.
  const parted = written.replace(SEAM, ' ');
  const pieces = parted === written ? parts : positioned(tokenize(parted)).map((token) => token.text);
  if (/^v?\d+\.\d/i.test(written)) {
    const [first, ...rest] = parts;
    addSpelling(word, [first.startsWith('v') ? first.slice(1) : `v${first}`, ...rest], OTHER_SPELLING_WEIGHT);
  } else if (pieces.length > parts.length && pieces.length <= parts.length + 3) {
    addSpelling(word, pieces, OTHER_SPELLING_WEIGHT);
  }
  return word;
}

function addOtherForms(word: QueryWord, token: Token): void {
  word.otherStems = stemmings([token]).slice(1).flat();
  word.forms.push(...word.otherStems.map((other) => phraseOf([other])));
  const head = OPTIONAL_HYPHEN.exec(token.text)?.[0];
  if (!head) return;
  const tail = token.text.slice(head.length);
  word.forms.push(phraseOf(tokenize(`${head}-${tail}`)));
  word.terms.push([termOf(head.length > tail.length ? head : tail), PIECE_WEIGHT]);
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
  const spellings = otherSpellings(text, isAlone);
  // Without its pairs, ジョンレノン also finds ジョン・レノン, and 검색엔진 finds 검색 엔진.
  const partable = isForeignName(text) ? [text] : [text, ...spellings].filter((own) => /^[가-힣]{4,}$/.test(own));
  for (const own of partable) {
    word.forms.push({ terms: [...own].map((term, offset) => ({ term, offset })), length: own.length });
  }
  for (const spelling of spellings) addUnspacedSpelling(word, spelling);
  return word;
}

function addUnspacedSpelling(word: QueryWord, spelling: string): void {
  const form = phraseOf(tokenize(spelling));
  word.forms.push(form);
  for (const { term } of form.terms) word.terms.push([term, OTHER_SPELLING_WEIGHT]);
}

/** A loan word typed in hiragana is cut into bits, each of which then stands for the whole: ばいおりん, バイオリン. */
function addKatakana(words: QueryWord[]): void {
  for (let from = 0, to = 1; from < words.length; from = to++) {
    while (words[to]?.tokens[0].pair) to++;
    const run = words.slice(from, to);
    const text = run.flatMap(({ tokens }) => tokens.map((token) => token.text)).join('');
    if (run.length === 1 || !/^[ぁ-ゖー]{3,12}$/.test(text)) continue;
    for (const word of run) addUnspacedSpelling(word, inOtherKana(text));
  }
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
