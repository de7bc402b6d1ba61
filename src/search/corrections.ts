import type { SearchIndex } from '../index/search-index.ts';
import { STOP_WORDS } from '../text/stop-words.ts';
import { tokenize } from '../text/tokens.ts';
import { type Doubt, isSpelled, type TypedWord } from './doubts.ts';
import { inOtherLayout, keyRuns, type Span } from './keyboard.ts';
import { countOf, type SearchParts } from './search-parts.ts';
import { editCost, editsAllowed, inCaseOf, SLIP_COSTS } from './slips.ts';

/** A text to put in place of a stretch of the query. */
export interface Correction extends Span {
  text: string;
  /** The pages that hold it. */
  count: number;
  /** See `SLIP_COSTS`. */
  cost: number;
}

const NEIGHBOURS = 40;
const COUNTED = 20;
/** A word that pages do hold gives way only to one that is this many times as common. */
const MUCH_COMMONER = 30;
const LONGEST_SPLIT = 24;

export const unlikeliness = ({ cost, count }: Correction): number => cost - Math.log(count);

/** The word as its keys would have written it in the other layout, if pages hold that. */
export async function layoutCorrection(parts: SearchParts, query: string, word: Span): Promise<Correction | undefined> {
  for (const run of keyRuns(query, word)) {
    const text = inOtherLayout(query.slice(run.from, run.to));
    if (!text) continue;
    // Spares loading the other language's stemmer where no word begins so.
    const beginning = text
      .toLowerCase()
      .replaceAll('ё', 'е')
      .replace(/['.].*/, '');
    if (
      (await parts.index.complete(beginning.slice(0, Math.max(2, Math.min(4, beginning.length - 2))), 1)).length === 0
    )
      continue;
    const count = await countOf(parts, text.toLowerCase(), 'all', COUNTED);
    // A few keys make a word by chance about as often as by a wrong layout.
    if (count > 0) return { ...run, text, count, cost: text.length > 3 ? SLIP_COSTS.layout : SLIP_COSTS.joined };
  }
  return undefined;
}

/** What a word may have been meant as, other than the very same keys in the other layout. */
export async function typingCorrections(
  parts: SearchParts,
  query: string,
  doubt: Doubt,
  words: readonly TypedWord[],
): Promise<Correction[]> {
  if (doubt.count > 0) {
    const near = doubt.word.length > 3 ? await neighbours(parts, query, doubt, doubt.word, 1) : [];
    return near.filter(({ count }) => count >= doubt.count * MUCH_COMMONER);
  }
  const edits = editsAllowed(doubt.word);
  const all = [
    ...(edits === 0 ? [] : await neighbours(parts, query, doubt, doubt.word, edits)),
    ...(await joinings(parts, query, doubt, words)),
    ...(await splits(parts, query, doubt)),
  ];
  return all.length > 0 ? all : mistypedInOtherLayout(parts, query, doubt);
}

/** It holds the thread while it reads much of the dictionary. */
async function similar(
  { index, giveWay }: SearchParts,
  ...asked: Parameters<SearchIndex['similar']>
): ReturnType<SearchIndex['similar']> {
  await giveWay?.();
  return index.similar(...asked);
}

async function neighbours(
  parts: SearchParts,
  query: string,
  { from, to }: Span,
  word: string,
  edits: 1 | 2,
): Promise<Correction[]> {
  return (await similar(parts, word, edits, NEIGHBOURS))
    .filter((other) => other.distance > 0 && isSpelled(other.word))
    .map((other) => ({
      from,
      to,
      text: inCaseOf(query.slice(from, to), other.shown),
      count: other.count,
      cost: editCost(word, other.word, other.distance),
    }));
}

async function mistypedInOtherLayout(parts: SearchParts, query: string, doubt: Doubt): Promise<Correction[]> {
  const [run] = keyRuns(query, doubt);
  const other = inOtherLayout(query.slice(run.from, run.to));
  if (!other || other.length < 5) return [];
  return neighbours(parts, query, run, other.toLowerCase().replaceAll('ё', 'е'), 1);
}

/** `marma lade` */
async function joinings(
  parts: SearchParts,
  query: string,
  doubt: Doubt,
  words: readonly TypedWord[],
): Promise<Correction[]> {
  const found: Correction[] = [];
  for (const other of words) {
    const [first, second] = other.from < doubt.from ? [other, doubt] : [doubt, other];
    if (second.from !== first.to + 1 || query[first.to] !== ' ') continue;
    const text = query.slice(first.from, first.to) + query.slice(second.from, second.to);
    // Not by its stem, or "pumpe d" would be "pumped" wherever there is a pump.
    const [word] = await similar(parts, first.word + second.word, 1, 1);
    if (word?.distance !== 0) continue;
    found.push({ from: first.from, to: second.to, text, count: word.count, cost: SLIP_COSTS.joined });
  }
  return found;
}

/** `heatpump`, if pages have the two words in a row. */
async function splits({ index }: SearchParts, query: string, { from, to }: Doubt): Promise<Correction[]> {
  const found: Correction[] = [];
  for (let cut = from + 2; cut <= to - 3 && to - from <= LONGEST_SPLIT; cut++) {
    const text = `${query.slice(from, cut)} ${query.slice(cut, to)}`;
    const tokens = tokenize(text);
    // Any text has some stop word beside some word: there is no "for mat" in format.
    if (tokens.some((token) => STOP_WORDS.has(token.text))) continue;
    const terms = tokens.map(({ term }, offset) => ({ term, offset }));
    const counting = { terms: [], sort: 'relevance', offset: 0, limit: 0, countUpTo: COUNTED } as const;
    const { total } = await index.search({ ...counting, match: { kind: 'phrase', terms } });
    if (total > 0) found.push({ from, to, text, count: total, cost: SLIP_COSTS.split });
  }
  return found;
}
