import { inOtherKana } from '../text/spellings.ts';
import { tokenize } from '../text/tokens.ts';
import { checkCount, checkText } from './choices.ts';
import { filtersInUse } from './filters.ts';
import { inOtherLayout, keyRuns } from './keyboard.ts';
import { wordsToCorrect } from './query-syntax.ts';
import type { Suggestions, SuggestOptions } from './result.ts';
import { countOf, type SearchParts } from './search-parts.ts';
import { spacedCompletions } from './spaced-completions.ts';
import { unspacedCompletions } from './unspaced-completions.ts';

const DEFAULT_LIMIT = 8;
const HIGHEST_LIMIT = 50;
/** Nobody types on at the end of a longer text. */
const LONGEST_QUERY = 200;
const MOST_MISSES = 16;

export async function suggest(parts: SearchParts, query: string, options: SuggestOptions = {}): Promise<Suggestions> {
  const { limit: wanted = DEFAULT_LIMIT } = options;
  checkText('query', query);
  checkCount('limit', wanted, 0);
  const limit = Math.min(wanted, HIGHEST_LIMIT);
  if (limit === 0 || query.length > LONGEST_QUERY) return { query, suggestions: [] };
  for (const reading of readingsOf(query)) {
    const suggestions = await completionsOf(parts, reading, limit);
    if (suggestions.length > 0) return { query, suggestions };
  }
  return { query, suggestions: [] };
}

/**
 * The query as it was typed; with its last hiragana as the katakana that an input method would make of them; with its
 * last word in the other keyboard layout; and with all its words so.
 */
function* readingsOf(query: string): Generator<string> {
  yield query;
  if (/[ぁ-ゖー]{2}$/.test(query)) yield query.replace(/[ぁ-ゖー]+$/, inOtherKana);
  const starts = wordsToCorrect(query).flatMap(({ text, from }) =>
    tokenize(text).map(({ start, end }) => ({ from: from + start, to: from + end })),
  );
  let reading = query;
  let done = query.length;
  for (const word of starts.reverse()) {
    if (word.from >= done) continue;
    const [run] = keyRuns(query, word);
    const other = inOtherLayout(query.slice(run.from, run.to));
    const isLast = done === query.length;
    if (isLast && (!other || run.to < query.length)) return;
    if (other) reading = reading.slice(0, run.from) + other + reading.slice(run.to);
    done = run.from;
    if (isLast) yield reading;
  }
  if (starts.length > 1) yield reading;
}

async function completionsOf(parts: SearchParts, query: string, limit: number): Promise<string[]> {
  const last = wordsToCorrect(query, filtersInUse(parts.plugins)).at(-1);
  if (!last) return [];
  const tokens = tokenize(query.slice(last.from)).map((token) => ({
    ...token,
    start: last.from + token.start,
    end: last.from + token.end,
  }));
  const final = tokens.at(-1);
  if (final?.end !== query.length || final.end > last.to) return [];
  const complete = final.kind === 'character' ? unspacedCompletions : spacedCompletions;
  const suggestions: string[] = [];
  let misses = 0;
  for (const completion of new Set(await complete(parts, query, tokens, limit))) {
    if ((await countOf(parts, completion, 'all')) > 0) suggestions.push(completion);
    else misses++;
    if (suggestions.length === limit || misses === MOST_MISSES) break;
  }
  return suggestions;
}
