import type { Match, MatchField, SearchIndex } from '../index/search-index.ts';
import { exactWord } from '../text/query-words.ts';
import { positioned, type Token } from '../text/tokens.ts';
import { anyOf, matchOf, type Part, type StandIn } from './query-parts.ts';

/** The commonest completions score a page. The others find it too. */
const SCORED_COMPLETIONS = 24;
/** Up to this many, `ERR-40*` needs the completion right after `ERR`. Past it, anywhere in the page. */
const PLACED_COMPLETIONS = 64;
const LONGEST_PLACED_LEAD = 6;
/** Of a longer word's score against that of the prefix as a whole word. */
const LONGER_WORD_SHARE = 0.8;

/** The tokens in a row, the last of them being the start of a word. */
export async function prefixPart(all: Token[], field: MatchField | undefined, index: SearchIndex): Promise<Part> {
  const tokens = positioned(all);
  const last = tokens[tokens.length - 1];
  if (last.kind === 'character') {
    const word = exactWord(tokens);
    return { need: 'plain', match: matchOf(word, field), words: [word] };
  }
  const lead = tokens.slice(0, -1);
  const prefix = last.text;
  const completions = await index.complete(prefix, lead.length > 0 ? PLACED_COMPLETIONS + 1 : SCORED_COMPLETIONS);
  const terms = [...new Set(completions.map(({ term }) => term))];
  const standIns = [...new Set([...terms.slice(0, SCORED_COMPLETIONS), last.term])].map(
    (term): StandIn => ({
      word: exactWord([{ ...last, term }]),
      measure: [[terms[0] ?? term, 1]],
      share: term === last.term ? 1 : LONGER_WORD_SHARE,
      prefix,
    }),
  );
  const match: Match = { kind: 'prefix', prefix, ...(field && { field }) };
  if (lead.length === 0) return { need: 'plain', match, words: standIns };
  const leading = exactWord(lead);
  const isPlaced = completions.length <= PLACED_COMPLETIONS && lead.length <= LONGEST_PLACED_LEAD;
  const placed = isPlaced ? terms.map((term) => exactWord([...lead, { ...last, term }])) : [leading];
  const of = [anyOf(placed.map((word) => matchOf(word, field))), match];
  return { need: 'plain', match: { kind: 'all', of, without: [] }, words: [leading, ...standIns] };
}
