import { CODE_POINT, DIGIT, EMOJI, type Folded, KIND_SHIFT, LETTER, SEPARATOR, UNSPACED } from './characters.ts';
import { FoldedText } from './folded-text.ts';
import { LONGEST_WORD } from './terms.ts';

/** Takes a text's tokens as indexes into its folded form, which is valid only during the call. */
export interface TokenSink {
  word(text: FoldedText, from: number, to: number, position: number): void;
  /** An identifier or version as a whole. It follows the words in it, and has the position of the first. */
  compound(text: FoldedText, from: number, to: number, position: number): void;
  /** The name or the number in a word such as `iPhone15`. It follows that word, and has its position. */
  piece?(text: FoldedText, from: number, to: number, position: number): void;
  /** A character of an unspaced script. `previous` is the one that it touches on the left, or 0. */
  character(text: FoldedText, at: number, previous: Folded, position: number): void;
  /** Set to end the scan early. Some more tokens may still arrive. */
  readonly satisfied?: boolean;
}

const separator = (character: string): Folded => (SEPARATOR << KIND_SHIFT) | character.charCodeAt(0);
const UNDERSCORE = separator('_');
const DOT = separator('.');
const PLUS = separator('+');
const HASH = separator('#');
const APOSTROPHE = separator("'");

// Imported constants are loaded anew at each use; these are compiled into the loop.
const FIRST_LETTER = LETTER << KIND_SHIFT;
const FIRST_UNSPACED = UNSPACED << KIND_SHIFT;
const FIRST_DIGIT = DIGIT << KIND_SHIFT;

/** Shorter pieces say nothing alone: mp3, x86, 2nd. */
const SHORTEST_PIECE = 3;

const folded = new FoldedText();

/** Each word and each unspaced character takes one position. Returns the next free one. Sinks must not call it. */
export function scan(text: string, sink: TokenSink, firstPosition = 0): number {
  const { characters } = folded;
  let position = firstPosition;
  let previous = 0;
  for (let offset = 0; offset < text.length && !sink.satisfied; ) {
    offset = folded.fill(text, offset);
    for (let at = 0; at < folded.length; ) {
      const character = characters[at];
      if (character < FIRST_LETTER && character !== UNDERSCORE) {
        previous = 0;
        at++;
        continue;
      }
      const kind = character >> KIND_SHIFT;
      if (kind === UNSPACED) {
        sink.character(folded, at++, previous, position++);
        previous = character;
        continue;
      }
      previous = 0;
      if (kind === EMOJI) sink.word(folded, at, ++at, position++);
      else {
        const start = at;
        const first = position;
        let isCompound = false;
        for (;;) {
          const from = at;
          at = endOfRun(characters, at);
          const seam = at;
          while (isAlphanumeric(characters[at])) at++;
          if (at > from) {
            const signs = signsAfter(characters, from, at);
            // C++ is not C, but Notepad++ is also Notepad.
            const isName = at - from === 1;
            sink.word(folded, from, isName ? at + signs : at, position++);
            if (seam < at) offerPieces(sink, from, seam, at, position - 1);
            at += signs;
            if (signs > 0) {
              isCompound ||= !isName;
              break;
            }
          }
          if (!continuesCompound(characters, at)) break;
          isCompound = true;
          at++;
        }
        if (isCompound && position > first) sink.compound(folded, start, at, first);
        if (isPossessive(characters, at)) at += 2;
      }
    }
  }
  return position;
}

/** Where the letters end that start here, or the digits. */
function endOfRun(characters: Int32Array, from: number): number {
  let at = from;
  while (characters[at] >= FIRST_LETTER && characters[at] < FIRST_DIGIT) at++;
  if (at === from) while (characters[at] >= FIRST_DIGIT && characters[at] < FIRST_UNSPACED) at++;
  return at;
}

/** A word may have one more run after its pieces, as `iPhone15Pro` does. With more it is a hash or a code. */
function offerPieces(sink: TokenSink, from: number, seam: number, to: number, position: number): void {
  const end = endOfRun(folded.characters, seam);
  if (to - from > LONGEST_WORD || endOfRun(folded.characters, end) < to) return;
  if (seam - from >= SHORTEST_PIECE) sink.piece?.(folded, from, seam, position);
  if (end - seam >= SHORTEST_PIECE) sink.piece?.(folded, seam, end, position);
}

function isAlphanumeric(character: Folded): boolean {
  return character >= FIRST_LETTER && character < FIRST_UNSPACED;
}

/** The length of the `++` or `#` that belongs to this word. */
function signsAfter(characters: Int32Array, from: number, to: number): number {
  const next = characters[to];
  if ((next !== PLUS && next !== HASH) || characters[to - 1] >> KIND_SHIFT !== LETTER) return 0;
  if (next === PLUS) return characters[to + 1] === PLUS && characters[to + 2] >> KIND_SHIFT !== LETTER ? 2 : 0;
  return to - from === 1 && characters[to + 1] >> KIND_SHIFT !== LETTER ? 1 : 0;
}

function continuesCompound(characters: Int32Array, at: number): boolean {
  if (characters[at] === UNDERSCORE) return true;
  return (
    characters[at] === DOT && characters[at - 1] >> KIND_SHIFT === DIGIT && characters[at + 1] >> KIND_SHIFT === DIGIT
  );
}

function isPossessive(characters: Int32Array, at: number): boolean {
  return (
    characters[at] === APOSTROPHE && (characters[at + 1] & CODE_POINT) === 0x73 && !isAlphanumeric(characters[at + 2])
  );
}
