import { tokenize, withPieces } from './tokens.ts';
import type { UserDictionary } from './user-dictionary.ts';
import { cutWords, hasKana } from './words.ts';

/** What `searchFilesOf(settings)` in search/search-files.ts gives. Reading the files is not this folder's job. */
interface Files {
  dictionary?: UserDictionary | undefined;
}

/** The text's words as they stand in it, and the terms that the index would hold. */
export function analyzeText(text: string, { dictionary }: Files = {}): { words: string[]; terms: string[] } {
  return {
    words: wordSpans(text, dictionary).map(([from, to]) => text.slice(from, to)),
    terms: withPieces(tokenize(text)).flatMap(({ term, pair }) => (pair ? [pair, term] : [term])),
  };
}

/** The same words with each mark of punctuation between them, so that they join up to the text without its spaces. */
export function segment(text: string, { dictionary }: Files = {}): string[] {
  const pieces: string[] = [];
  let at = 0;
  for (const [from, to] of [...wordSpans(text, dictionary), [text.length, text.length]]) {
    for (const [mark] of text.slice(at, from).matchAll(/(\S)\1*/gu)) pieces.push(mark);
    const word = text.slice(from, to).replace(/\s/g, '');
    if (word) pieces.push(word);
    at = to;
  }
  return pieces;
}

function wordSpans(text: string, dictionary: UserDictionary | undefined): [number, number][] {
  const spans: [number, number][] = [];
  for (const tokens of cutWords(text, tokenize(text), { isJapanese: hasKana(text), dictionary })) {
    // One character may fold to several words, as ㍿ does.
    const from = Math.max(
      spans.at(-1)?.[1] ?? 0,
      tokens.reduce((least, { start }) => Math.min(least, start), text.length),
    );
    const to = tokens.reduce((most, { end }) => Math.max(most, end), 0);
    if (to > from) spans.push([from, to]);
  }
  return spans;
}
