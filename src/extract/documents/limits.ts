// Each holds for one file together with all that is packed in it.
export const MAX_UNPACKED_BYTES = 256 * 2 ** 20;
export const MAX_MEMBERS = 1000;
export const MAX_NESTING = 3;
export const MAX_CELLS = 5_000_000;
export const MAX_CHARACTERS = 5_000_000;
export const MAX_HEADINGS = 10_000;

/** What is left of the limits. */
export class Allowance {
  bytes: number = MAX_UNPACKED_BYTES;
  members: number = MAX_MEMBERS;
  cells: number = MAX_CELLS;
}
