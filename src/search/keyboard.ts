import { LONGEST_WORD } from '../text/terms.ts';

/** The same keys in the US and the Russian layout, without Shift and with it. */
const LATIN = '`qwertyuiop[]asdfghjkl;\'zxcvbnm,.~QWERTYUIOP{}ASDFGHJKL:"ZXCVBNM<>';
const RUSSIAN = 'ёйцукенгшщзхъфывапролджэячсмитьбюЁЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮ';

/** Keys that give a Russian letter. A quote or a colon before or after a word is more likely the query's own. */
const EDGE_KEY = /[a-z`~[\]{};',.<>]/i;
const KEY = /[a-z`~[\]{};',.<>]|[:"](?=[a-z])/i;

export interface Span {
  from: number;
  to: number;
}

/** What the same keys give in the other layout, if that is a word of one script. */
export function inOtherLayout(text: string): string | undefined {
  if (text.length > LONGEST_WORD) return undefined;
  const [typed, meant] = /[a-z]/i.test(text) ? [LATIN, RUSSIAN] : [RUSSIAN, LATIN];
  const keys = [...text].map((character) => typed.indexOf(character));
  if (keys.includes(-1)) return undefined;
  const other = keys.map((key) => meant[key]).join('');
  return /^(?:[a-z]+(?:['.][a-z]+)*|[а-яё]+)$/i.test(other) ? other : undefined;
}

/**
 * The stretches around a word that may be one word in the other layout, longest first. `j,]trn` is объект and
 * `[kt,` is хлеб, but the comma of `ghbdtn,` is a comma.
 */
export function keyRuns(query: string, word: Span): Span[] {
  let { from, to } = word;
  if (!/[a-z]/i.test(query[from])) return [{ from, to }];
  while (from > 0 && EDGE_KEY.test(query[from - 1])) from--;
  while (to - from <= LONGEST_WORD && KEY.exec(query.slice(to, to + 2))?.index === 0) to++;
  const isCapital = /(?:^|\s)[:"]$/.test(query.slice(Math.max(0, from - 2), from)) && !query.includes('"', from);
  const starts = isCapital ? [from - 1, from] : [from];
  const ends = /[a-z]/i.test(query[to - 1]) ? [to] : [to, to - 1];
  return starts.flatMap((start) => ends.map((end) => ({ from: start, to: end })));
}
