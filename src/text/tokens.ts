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
  const add = (kind: Token['kind'], folded: FoldedText, from: number, to: number, position: number): Token => {
    const spelled = spell(folded.characters, from, Math.min(to, from + LONGEST_WORD));
    const term = kind === 'word' ? rememberedTermOf(spelled) : spelled;
    const token = { kind, text: spelled, term, position, start: folded.startOf(from), end: folded.endOf(to - 1) };
    tokens.push(token);
    return token;
  };
  scan(text, {
    word: (folded, from, to, position) => add('word', folded, from, to, position),
    compound: (folded, from, to, position) => add('compound', folded, from, to, position),
    character(folded, at, previous, position) {
      const token = add('character', folded, at, at + 1, position);
      if (previous) token.pair = spell([previous], 0, 1) + token.text;
      if (folded.characters[at] & TRADITIONAL) token.traditional = true;
    },
  });
  return tokens;
}

/** Those that take a position each, which leaves out compounds. */
export function positioned(tokens: readonly Token[]): Token[] {
  return tokens.filter(({ kind }) => kind !== 'compound');
}
