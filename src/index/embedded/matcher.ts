/** Finds a segment's matches in two phases, so that positions are read only for documents that have all else. */
export interface Matcher {
  /** No more documents than this match. */
  readonly most: number;
  /** Whether every document that `advance` returns is a match. */
  readonly isExact: boolean;
  /** The first document at or after the target that may match. Targets never fall. */
  advance(target: number): number;
  /** Whether this document matches. Documents never fall, nor lie below a target. */
  matches(document: number): boolean;
}

/** The first index from `from` on whose value reaches the target, or `to`. Near ones are found soonest. */
export function gallop(rising: Int32Array, from: number, to: number, target: number): number {
  let low = from;
  let high = from;
  for (let step = 1; high < to && rising[high] < target; step *= 2) {
    low = high + 1;
    high = Math.min(to, high + step);
  }
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rising[middle] < target) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The first set bit at or after this one, or -1. */
export function nextBit(bits: Int32Array, from: number): number {
  let word = from >> 5;
  if (word >= bits.length) return -1;
  let rest = bits[word] & (-1 << from);
  while (rest === 0) {
    if (++word === bits.length) return -1;
    rest = bits[word];
  }
  return word * 32 + 31 - Math.clz32(rest & -rest);
}
