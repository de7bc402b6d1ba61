/** Each Chinese or Japanese character counts as a word. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+/gu;

/** The texts as far as the word that uses up `limit`, counting on from one to the next. */
export function firstWords(texts: readonly string[], limit: number): string[] {
  let left = limit;
  return texts.map((text) => {
    for (const { 0: word, index } of text.matchAll(WORD)) {
      if (/[\p{L}\p{N}]/u.test(word) && --left < 0) return text.slice(0, index).trimEnd();
    }
    return text;
  });
}

export function firstCharacters(text: string, extraText: string, limit: number): string[] {
  return [text.slice(0, limit), extraText.slice(0, Math.max(0, limit - text.length))].map((part) =>
    part.toWellFormed(),
  );
}
