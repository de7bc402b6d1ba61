import { FIELD_SPAN, FIELDS } from '../index/fields.ts';
import type { IndexHit } from '../index/search-index.ts';
import type { LoadDocuments } from '../store/stored-document.ts';
import { offsetOfPosition } from '../text/offsets.ts';
import { positioned, tokenize } from '../text/tokens.ts';

/** Two words and what is between them fit in this. */
const READ = 160;

export interface Follower {
  /** Folded. */
  word: string;
  shown: string;
  /** No space parts it from the word before. */
  isAttached: boolean;
}

/** The word after each of these places, as its page has it. The index knows only its stem there. */
export async function followersAt(
  load: LoadDocuments,
  places: readonly { hit: IndexHit; position: number }[],
): Promise<(Follower | undefined)[]> {
  const documents = await load([...new Set(places.map(({ hit }) => hit.id))]);
  return places.map(({ hit, position }) => {
    const field = FIELDS[Math.floor(position / FIELD_SPAN)];
    const whole = field === 'text' || field === 'title' ? documents.get(hit.id)?.[field] : undefined;
    if (!whole) return undefined;
    const from = offsetOfPosition(whole, position % FIELD_SPAN);
    const text = whole.slice(from, from + READ);
    const [first, second] = positioned(tokenize(text));
    if (!second) return undefined;
    return {
      word: second.text,
      shown: text.slice(second.start, second.end).toLowerCase(),
      isAttached: !/\s/.test(text.slice(first.end, second.start)),
    };
  });
}
