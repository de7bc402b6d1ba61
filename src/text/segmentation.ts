import { createRequire } from 'node:module';
import type { Jieba } from '@node-rs/jieba';

/** `Intl.Segmenter` takes quadratic time, so it gets long runs in pieces. */
const LONGEST_PIECE = 256;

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
  if (isJapanese || !isHan) return cutByUnicode(written);
  const chinese = cutChinese(text);
  if (!chinese.includes(1)) return chinese;
  // Japanese without kana looks like Chinese, and falls apart in a Chinese dictionary.
  const other = cutByUnicode(written);
  return other.length < chinese.length ? other : chinese;
}

function cutChinese(text: string): number[] {
  if (!jieba) {
    const require = createRequire(import.meta.url);
    const library: { Jieba: typeof Jieba } = require('@node-rs/jieba');
    jieba = library.Jieba.withDict(require('@node-rs/jieba/dict').dict);
  }
  return jieba.cut(text, false).map((word) => [...word].length);
}

function cutByUnicode(characters: readonly string[]): number[] {
  segmenter ??= new Intl.Segmenter('ja', { granularity: 'word' });
  const words: string[] = [];
  for (let from = 0; from < characters.length; from += LONGEST_PIECE) {
    for (const { segment } of segmenter.segment(characters.slice(from, from + LONGEST_PIECE).join(''))) {
      if (isKatakanaScrap(words.at(-1) ?? '', segment)) words[words.length - 1] += segment;
      else words.push(segment);
    }
  }
  return words.map((word) => [...word].length);
}

/** A loan word that the dictionary lacks comes out in bits that mean nothing alone. */
function isKatakanaScrap(before: string, word: string): boolean {
  return Math.min(before.length, word.length) <= 2 && before !== '' && /^[\p{sc=Katakana}ー]+$/u.test(before + word);
}
