import { CODE_POINT } from './characters.ts';
import type { FoldedText } from './folded-text.ts';
import { scan, type TokenSink } from './scanner.ts';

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
  scan(text, finder);
  return finder.offset ?? 0;
}

/** Where the first word starts that has one of these folded prefixes. */
export function offsetOfPrefix(text: string, prefixes: readonly string[]): number | undefined {
  const finder = new Finder(-1, prefixes);
  scan(text, finder);
  return finder.offset;
}
