import {
  CODE_POINT,
  COMBINING,
  compose,
  expansionOf,
  type Folded,
  foldAscii,
  foldCharacter,
  INVISIBLE,
  KIND_SHIFT,
  SEVERAL,
  UNSPACED,
} from './characters.ts';

const STRETCH = 2048;
const LONGEST_STRETCH = 2 * STRETCH;
/** The most characters that one folds to (U+FDFA). */
const LONGEST_EXPANSION = 18;
/** Zeros after the last character let the scanner look ahead unchecked. */
const PADDING = 4;
const CAPACITY = (LONGEST_STRETCH + 1) * LONGEST_EXPANSION + PADDING;
const ASCII = Int32Array.from({ length: 0x80 }, (_, code) => foldAscii(code));

/** A stretch of a text, folded, that knows where each character came from. Its buffers are used over and over. */
export class FoldedText {
  readonly characters = new Int32Array(CAPACITY);
  readonly #offsets = new Int32Array(CAPACITY);
  readonly #units = new Uint16Array(LONGEST_STRETCH);
  readonly #unitBytes = Buffer.from(this.#units.buffer);
  length = 0;

  /** Folds the next stretch, which starts at `from`, and returns its end. */
  fill(text: string, from: number): number {
    const { characters } = this;
    const offsets = this.#offsets;
    const end = endOfStretch(text, from);
    // One copy spares asking, for each character, which of V8's many kinds of string this is.
    const count = this.#unitBytes.write(text.slice(from, end), 'utf16le') / 2;
    const units = this.#units;
    let length = 0;
    let at = 0;
    while (at < count) {
      const start = from + at;
      let code = units[at++];
      if (code < 0x80) {
        offsets[length] = start;
        characters[length++] = ASCII[code];
        continue;
      }
      if (code >= 0xd800 && code < 0xdc00) {
        code = text.codePointAt(start) ?? code;
        if (code > 0xffff) at++;
      }
      const folded = foldCharacter(code);
      const kind = folded >> KIND_SHIFT;
      if (kind < INVISIBLE) {
        offsets[length] = start;
        characters[length++] = folded;
      } else if (kind === COMBINING && length > 0) {
        characters[length - 1] = compose(characters[length - 1], code) || characters[length - 1];
      } else if (kind === SEVERAL) {
        for (const part of expansionOf(code)) {
          offsets[length] = start;
          characters[length++] = part;
        }
      }
    }
    offsets[length] = from + at;
    characters.fill(0, length, length + PADDING);
    this.length = length;
    return from + at;
  }

  /** Where the character at this index starts in the original text. */
  startOf(index: number): number {
    return this.#offsets[index];
  }

  /** Where it ends there, its accents included. */
  endOf(index: number): number {
    let next = index + 1;
    while (this.#offsets[next] === this.#offsets[index]) next++;
    return this.#offsets[next];
  }
}

export function spell(characters: ArrayLike<Folded>, from: number, to: number): string {
  let text = '';
  for (let at = from; at < to; at++) text += String.fromCodePoint(characters[at] & CODE_POINT);
  return text;
}

/** Stretches end between words, unless there is no such place for thousands of characters. */
function endOfStretch(text: string, from: number): number {
  const limit = Math.min(text.length, from + LONGEST_STRETCH);
  for (let at = from + STRETCH; at < limit; at++) {
    const code = text.charCodeAt(at);
    if (code <= 0x20 || code === 0x2c || foldCharacter(code) >> KIND_SHIFT === UNSPACED) return at;
  }
  return limit;
}
