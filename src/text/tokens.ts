import { TRADITIONAL } from './characters.ts';
import { type FoldedText, spell } from './folded-text.ts';
import { scan } from './scanner.ts';
import { LONGEST_WORD, termOf } from './terms.ts';

export interface Token {
  kind: 'word' | 'compound' | 'character';
  /** Folded, but not stemmed. */
  text: string;
  term: string;
  position: number;
  /** UTF-16 offsets into the original text. */
  start: number;
  end: number;
  /** For a character that touches the one before it: the two as a term. It belongs at the earlier position. */
  pair?: string;
  traditional?: true;
  /** `iPhone` in `iPhone15`. They find a page, but a query does not ask for them. */
  pieces?: Token[];
}

const REMEMBERED_TERMS = 20_000;
const remembered = new Map<string, string>();

/** Stemming, of Russian above all, would be most of a snippet's cost. */
export function rememberedTermOf(word: string): string {
  let term = remembered.get(word);
  if (term === undefined) {
    if (remembered.size === REMEMBERED_TERMS) remembered.clear();
    term = termOf(word);
    remembered.set(word, term);
  }
  return term;
}

/** The tokens of a short text, such as a query or a snippet. Indexing goes through `Vocabulary` instead. */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  const add: typeof tokenAt = (kind, folded, from, to, position) => {
    const token = tokenAt(kind, folded, from, to, position);
    tokens.push(token);
    return token;
  };
  scan(text, {
    word: (folded, from, to, position) => add('word', folded, from, to, position),
    compound: (folded, from, to, position) => add('compound', folded, from, to, position),
    piece(folded, from, to, position) {
      const word = tokens[tokens.length - 1];
      word.pieces = [...(word.pieces ?? []), tokenAt('word', folded, from, to, position)];
    },
    character(folded, at, previous, position) {
      const token = add('character', folded, at, at + 1, position);
      if (previous) token.pair = spell([previous], 0, 1) + token.text;
      if (folded.characters[at] & TRADITIONAL) token.traditional = true;
    },
  });
  return tokens;
}

function tokenAt(kind: Token['kind'], folded: FoldedText, from: number, to: number, position: number): Token {
  const text = spell(folded.characters, from, Math.min(to, from + LONGEST_WORD));
  const term = kind === 'word' ? rememberedTermOf(text) : text;
  return { kind, text, term, position, start: folded.startOf(from), end: folded.endOf(to - 1) };
}

/** Each token followed by its pieces: all that the index holds of a text. */
export function withPieces(tokens: readonly Token[]): Token[] {
  return tokens.flatMap((token) => (token.pieces ? [token, ...token.pieces] : token));
}

/** Those that take a position each, which leaves out compounds. */
export function positioned(tokens: readonly Token[]): Token[] {
  return tokens.filter(({ kind }) => kind !== 'compound');
}
