import type { Hit } from './result.ts';

type Snippet = Pick<Hit, 'snippet' | 'highlights'>;

/** In scripts without spaces, each character counts as a word. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[^\s…\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]+/gu;

/** At most `limit` words of a snippet, starting at most `lead` words before its first highlight. */
export function withinWords({ snippet, highlights }: Snippet, limit: number, lead: number): Snippet {
  const words = [...snippet.matchAll(WORD)].map(({ index, 0: word }) => [index, index + word.length]);
  const match = words.findIndex(([, end]) => end > (highlights[0]?.[0] ?? 0));
  const first = Math.max(0, match - Math.min(lead, limit - 1));
  const from = first === 0 ? 0 : words[first][0];
  const to = first + limit < words.length ? words[first + limit - 1][1] : snippet.length;
  const shift = from === 0 ? 0 : 1 - from;
  return {
    snippet: `${from === 0 ? '' : '…'}${snippet.slice(from, to)}${to < snippet.length ? '…' : ''}`,
    highlights: highlights
      .filter(([start]) => start >= from && start < to)
      .map(([start, end]) => [start + shift, Math.min(end, to) + shift]),
  };
}
