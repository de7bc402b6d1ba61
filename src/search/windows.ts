export interface Window {
  /** The summed weights of the lists that have a position in it. */
  weight: number;
  first: number;
  last: number;
}

/** Lists are told apart by the low part of one number, which sorts faster than a pair. */
const MOST_LISTS = 4096;

/** The earliest stretch of under `width` positions that holds the greatest weight, cut down to what it needs. */
export function bestWindow(lists: readonly ArrayLike<number>[], weights: readonly number[], width: number): Window {
  let total = 0;
  let possible = 0;
  lists.forEach((list, index) => {
    if (weights[index] === 0 || list.length === 0) return;
    total += list.length;
    possible += weights[index];
  });
  const events = new Float64Array(total);
  let filled = 0;
  lists.forEach((list, index) => {
    if (weights[index] === 0) return;
    for (let at = 0; at < list.length; at++) events[filled++] = list[at] * MOST_LISTS + index;
  });
  events.sort();
  const positionAt = (event: number): number => Math.floor(events[event] / MOST_LISTS);
  const listAt = (event: number): number => events[event] & (MOST_LISTS - 1);
  const counts = new Int32Array(lists.length);
  const best: Window = { weight: 0, first: 0, last: 0 };
  const noise = possible * 1e-9;
  let weight = 0;
  for (let left = 0, right = 0; right < total && best.weight < possible - noise; right++) {
    const last = positionAt(right);
    if (counts[listAt(right)]++ === 0) weight += weights[listAt(right)];
    for (; positionAt(left) <= last - width || counts[listAt(left)] > 1; left++) {
      if (--counts[listAt(left)] === 0) weight -= weights[listAt(left)];
    }
    if (weight > best.weight + noise) Object.assign(best, { weight, first: positionAt(left), last });
  }
  return best;
}

/** Where a phrase starts, given each of its terms' offset and rising positions. */
export function phraseStarts(terms: readonly { positions: ArrayLike<number>; offset: number }[]): number[] {
  const [rarest, ...others] = terms.toSorted((a, b) => a.positions.length - b.positions.length);
  let starts = Array.from(rarest.positions, (position) => position - rarest.offset);
  for (const { positions, offset } of others) starts = starts.filter((start) => includes(positions, start + offset));
  return starts;
}

export function includes(rising: ArrayLike<number>, value: number): boolean {
  let low = 0;
  for (let high = rising.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (rising[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low < rising.length && rising[low] === value;
}
