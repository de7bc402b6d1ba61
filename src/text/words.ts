import type { Lexicon } from './lexicon.ts';
import { wordLengths } from './segmentation.ts';
import { positioned, type Token } from './tokens.ts';
import type { UserDictionary } from './user-dictionary.ts';

export interface CutOptions {
  isJapanese: boolean;
  dictionary?: UserDictionary | undefined;
  /** Sequences of terms that should start and end with a word, though they may be several. */
  hints?: Lexicon<unknown> | undefined;
}

/** What ties words into one, with no space: `ERR-4012`, `Node.js`, `max_wal_size`, `don't`, `1,000`. */
const CONNECTOR = /^(?:[-‐‑.'’@_]+|::)$/;
/** Two characters often meet by chance, at the end of one word and the start of the next. */
const SURE_LENGTH = 3;

export function hasKana(text: string): boolean {
  return /[\u3041-\u3096\u30a1-\u30fa\uff66-\uff9d]/.test(text);
}

/** Groups a text's tokens into words as a person would count them. */
export function cutWords(text: string, all: Token[], { isJapanese, dictionary, hints }: CutOptions): Token[][] {
  const tokens = positioned(all);
  const starts = new Set<number>();
  const cutRun = (from: number, to: number): number[] => unspacedLengths(text, tokens.slice(from, to), isJapanese);
  for (let from = 0, to = 1; from < tokens.length; from = to++) {
    while (to < tokens.length && continues(text, tokens[to - 1], tokens[to])) to++;
    let at = from;
    for (const length of tokens[from].kind === 'character' ? cutRun(from, to) : [to - from]) {
      const isBanned = dictionary?.get(tokens.slice(at, at + length).map((token) => token.text)) === 0;
      for (const part of isBanned && length > 1 ? fewestParts(at, at + length, cutRun) : [length]) {
        starts.add(at);
        at += part;
      }
    }
  }
  starts.add(tokens.length);
  if (hints) markHints(tokens, hints, starts);
  if (dictionary) markUserWords(text, tokens, dictionary, starts);
  const words: Token[][] = [];
  let index = 0;
  for (const token of all) {
    if (token.kind !== 'compound' && starts.has(index++)) words.push([]);
    words[words.length - 1].push(token);
  }
  return words;
}

function continues(text: string, last: Token, token: Token): boolean {
  if (token.pair !== undefined) return true;
  if (token.kind === 'character' || last.kind === 'character') return false;
  const between = text.slice(last.end, token.start).normalize('NFKC');
  // AT&T and I/O, but not Tom&Jerry or input/output.
  if (between === '&' || between === '/') return Math.min(last.text.length, token.text.length) === 1;
  return CONNECTOR.test(between) || (between === ',' && /^\d+$/.test(last.text) && /^\d{3}$/.test(token.text));
}

function unspacedLengths(text: string, run: Token[], isJapanese: boolean): number[] {
  const written = run.map((token) => {
    const original = text.slice(token.start, token.end);
    return token.traditional && original.length === 1 ? original : token.text;
  });
  const folded = run.map((token) => token.text);
  return wordLengths(written, folded, isJapanese);
}

/** The best way to cut in two what the segmenter takes for one word. */
function fewestParts(from: number, to: number, cut: (from: number, to: number) => number[]): number[] {
  const cost = (lengths: number[]): number => lengths.length + lengths.filter((length) => length === 1).length;
  const ways = Array.from({ length: to - from - 1 }, (_, at) => [...cut(from, to - at - 1), ...cut(to - at - 1, to)]);
  return ways.reduce((best, way) => (cost(way) < cost(best) ? way : best));
}

function markHints(tokens: Token[], hints: Lexicon<unknown>, starts: Set<number>): void {
  const terms = tokens.map(({ term }) => term);
  for (let from = 0; from < tokens.length; from++) {
    const to = tokens[from].kind === 'character' ? hints.startingAt(terms, from)[0]?.to : undefined;
    if (to === undefined || to - from < SURE_LENGTH || tokens[to - 1].kind !== 'character') continue;
    starts.add(from).add(to);
    from = to - 1;
  }
}

/** Where the user's words overlap, the longer wins, and then the more frequent. */
function markUserWords(text: string, tokens: Token[], dictionary: UserDictionary, starts: Set<number>): void {
  const texts = tokens.map((token) => token.text);
  const found = tokens
    .flatMap((_, from) => dictionary.startingAt(texts, from).map(({ to, value }) => ({ from, to, frequency: value })))
    .filter(({ from, to, frequency }) => {
      const isSure = to - from >= SURE_LENGTH || starts.has(from) || starts.has(to);
      return frequency > 0 && isSure && !/[\s,，、。]/.test(text.slice(tokens[from].start, tokens[to - 1].end));
    })
    .sort((a, b) => b.to - b.from - (a.to - a.from) || b.frequency - a.frequency);
  const taken = new Uint8Array(tokens.length);
  for (const { from, to } of found) {
    if (taken.subarray(from, to).includes(1)) continue;
    taken.fill(1, from, to);
    for (let at = from + 1; at < to; at++) starts.delete(at);
    starts.add(from).add(to);
  }
}
