import { createRequire } from 'node:module';
import type { Jieba } from '@node-rs/jieba';
import { PARTICLES } from './stop-words.ts';

/** `Intl.Segmenter` takes quadratic time, so it gets long runs in pieces. */
const LONGEST_PIECE = 256;

/** jieba has 一个 and 这种 as words, though any number goes with any measure word. */
const BEFORE_MEASURE_WORD = /(?<=^[一二两三四五六七八九十每这那该各此])(?=[个种位名条座次只件张本家部项类所]$)/;

let jieba: Jieba | undefined;
let segmenter: Intl.Segmenter | undefined;

/**
 * Cuts a run of unspaced characters into words, and returns their lengths in characters. `written` holds the
 * characters as they were typed, and `folded` the same in simplified form.
 */
export function wordLengths(written: readonly string[], folded: readonly string[], isJapanese: boolean): number[] {
  const text = folded.join('');
  const isHan = /^\p{sc=Han}+$/u.test(text);
  if ((isHan && folded.length <= 2) || /^\p{sc=Hangul}+$/u.test(text)) return [folded.length];
  if (isJapanese || !isHan) return cutByUnicode(written).map(lengthOf);
  const chinese = chineseCutter().cut(text, false);
  const scraps = chinese.filter(isScrap).length;
  // Japanese without kana looks like Chinese, and falls apart in a Chinese dictionary.
  const other = scraps > 1 ? cutByUnicode(written) : chinese;
  const isBetter = other.length < chinese.length && other.filter(isScrap).length < scraps - 1;
  return (isBetter ? other : chinese).flatMap((word) => word.split(BEFORE_MEASURE_WORD)).map(lengthOf);
}

/** The words of two or more characters that a folded word is made of, or just the word: 国际 and 贸易 for 国际贸易. */
export function compoundParts(word: string, isJapanese: boolean): string[] {
  if (/^[\p{sc=Katakana}ー]{4,}$/u.test(word)) {
    const pieces = unicodeWords(word);
    return pieces.every((piece) => piece.length > 1) ? pieces : [word];
  }
  if (isJapanese || !/^\p{sc=Han}{4,16}$/u.test(word)) return [word];
  const known = chineseCutter()
    .cutForSearch(word, false)
    .filter((part) => lengthOf(part) > 1 && part !== word);
  return coverOf(word, [...new Set(known)].reverse()) ?? [word];
}

/** Katakana that the dictionary knows only in bits: most often a foreign name. */
export function isForeignName(word: string): boolean {
  return /^[\p{sc=Katakana}ー]{5,}$/u.test(word) && unicodeWords(word).some((piece) => piece.length === 1);
}

function coverOf(text: string, words: readonly string[]): string[] | undefined {
  if (text === '') return [];
  for (const word of words) {
    const rest = text.startsWith(word) && coverOf(text.slice(word.length), words);
    if (rest) return [word, ...rest];
  }
  return undefined;
}

function isScrap(word: string): boolean {
  return lengthOf(word) === 1 && !PARTICLES.has(word);
}

function lengthOf(word: string): number {
  return [...word].length;
}

function chineseCutter(): Jieba {
  if (!jieba) {
    const require = createRequire(import.meta.url);
    const library: { Jieba: typeof Jieba } = require('@node-rs/jieba');
    jieba = library.Jieba.withDict(require('@node-rs/jieba/dict').dict);
  }
  return jieba;
}

function unicodeWords(text: string): string[] {
  segmenter ??= new Intl.Segmenter('ja', { granularity: 'word' });
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

function cutByUnicode(characters: readonly string[]): string[] {
  const words: string[] = [];
  for (let from = 0; from < characters.length; from += LONGEST_PIECE) {
    for (const segment of unicodeWords(characters.slice(from, from + LONGEST_PIECE).join(''))) {
      if (isKanaScrap(words.at(-1) ?? '', segment)) words[words.length - 1] += segment;
      else words.push(segment);
    }
  }
  return words;
}

/** A loan word that the dictionary lacks comes out in bits that mean nothing alone. */
function isKanaScrap(before: string, word: string): boolean {
  if (word.startsWith('ー') && /[ぁ-ー]$/.test(before)) return true;
  return Math.min(before.length, word.length) <= 2 && before !== '' && /^[\p{sc=Katakana}ー]+$/u.test(before + word);
}
