import { CODE_POINT } from './characters.ts';
import type { FoldedText } from './folded-text.ts';
import { scan, type TokenSink } from './scanner.ts';

const SHORTEST_SCAN = 16;
const APOSTROPHE = 0x27;
const IN_WORD = Uint8Array.from({ length: 0x80 }, (_, code) => Number(/[a-z\d]/i.test(String.fromCharCode(code))));
const units = new Uint16Array(1024);
const unitBytes = Buffer.from(units.buffer);

/** Stops at the first token that has the wanted position, or starts with one of the prefixes. */
class Finder implements TokenSink {
  satisfied = false;
  offset: number | undefined;
  readonly #position: number;
  readonly #prefixes: number[][];

  constructor(position: number, prefixes: readonly string[]) {
    this.#position = position;
    this.#prefixes = prefixes.map((prefix) => Array.from(prefix, (character) => character.codePointAt(0) ?? 0));
  }

  word(text: FoldedText, from: number, to: number, position: number): void {
    if (position !== this.#position && (this.#prefixes.length === 0 || !this.#hasPrefix(text, from, to))) return;
    this.offset ??= text.startOf(from);
    this.satisfied = true;
  }

  compound(text: FoldedText, from: number, to: number): void {
    this.word(text, from, to, Number.NaN);
  }

  piece(text: FoldedText, from: number, to: number): void {
    this.word(text, from, to, Number.NaN);
  }

  character(text: FoldedText, at: number, _previous: number, position: number): void {
    this.word(text, at, at + 1, position);
  }

  #hasPrefix({ characters }: FoldedText, from: number, to: number): boolean {
    return this.#prefixes.some(
      (prefix) =>
        prefix.length <= to - from && prefix.every((code, at) => (characters[from + at] & CODE_POINT) === code),
    );
  }
}

/** Where the token at this position starts; 0 if the text is shorter. Reads no further than it must. */
export function offsetOfPosition(text: string, position: number): number {
  const finder = new Finder(position, []);
  const place = { offset: 0, passed: 0 };
  for (let reach = SHORTEST_SCAN; place.offset < text.length; ) {
    const before = place.offset;
    passPlainWords(text, place, position);
    // In a text that is not ASCII, the scans soon grow long.
    reach = place.offset - before > SHORTEST_SCAN ? SHORTEST_SCAN : reach * 2;
    const end = text.indexOf(' ', place.offset + reach) + 1 || text.length;
    place.passed = scan(text.slice(place.offset, end), finder, place.passed);
    if (finder.offset !== undefined) return place.offset + finder.offset;
    place.offset = end;
  }
  return 0;
}

/** Counts words of plain ASCII without folding them, up to a space before the position or before anything less plain. */
function passPlainWords(text: string, place: { offset: number; passed: number }, position: number): void {
  for (;;) {
    const count = unitBytes.write(text.slice(place.offset, place.offset + units.length), 'utf16le') / 2;
    let passed = place.passed;
    let at = 0;
    // Words are too short for a branch at their edges to be predicted.
    for (let last = 0; at < count && passed <= position; at++) {
      const unit = units[at];
      if (unit >= 0x80 || unit === APOSTROPHE) break;
      const isInWord = IN_WORD[unit];
      passed += isInWord & ~last;
      last = isInWord;
    }
    const isStopped = at < units.length;
    for (; at > 0 && units[at - 1] > 0x20; at--) {
      passed -= IN_WORD[units[at - 1]] & ~(at > 1 ? IN_WORD[units[at - 2]] : 0);
    }
    place.offset += at;
    place.passed = passed;
    if (isStopped || at === 0) return;
  }
}

/** Where the first word starts that has one of these folded prefixes. */
export function offsetOfPrefix(text: string, prefixes: readonly string[]): number | undefined {
  const finder = new Finder(-1, prefixes);
  scan(text, finder);
  return finder.offset;
}
