import { createRequire } from 'node:module';
import { stem as stemEnglish } from 'porter2';

/** Raise it whenever a text's terms or positions change: indexes made with another are rebuilt. */
export const ANALYSIS_VERSION = 2;

/** Longer words are known by their beginning. */
export const LONGEST_WORD = 64;

/** Stands at the position of each character that was folded from its traditional form. No text yields it otherwise. */
export const TRADITIONAL_MARK = '~traditional';

interface Stemmer {
  stem(word: string): string;
}

let russian: Stemmer | undefined;

/** The term for a folded word. Its script chooses the stemmer, so no language has to be guessed. */
export function termOf(word: string): string {
  if (/^[a-z]+$/.test(word)) return stemEnglish(word);
  if (!/^[а-я]+$/.test(word)) return word;
  russian ??= createRequire(import.meta.url)('snowball-stemmers').newStemmer('russian') as Stemmer;
  return russian.stem(word) || word;
}
