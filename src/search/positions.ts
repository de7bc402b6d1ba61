import type { Phrase } from '../text/query-words.ts';

/** Rising positions. */
export type Positions = ArrayLike<number>;

/** Where a phrase starts, at most `most` times. */
export function phraseStarts(
  { terms }: Pick<Phrase, 'terms'>,
  positionsOf: (term: string) => Positions,
  most = Infinity,
): number[] {
  const lists = terms.map(({ term }) => positionsOf(term));
  const rarest = lists.reduce((least, list, index) => (list.length < lists[least].length ? index : least), 0);
  const starts: number[] = [];
  for (let at = 0; at < lists[rarest].length && starts.length < most; at++) {
    const start = lists[rarest][at] - terms[rarest].offset;
    let index = 0;
    while (index < lists.length && (index === rarest || includes(lists[index], start + terms[index].offset))) index++;
    if (index === lists.length) starts.push(start);
  }
  return starts;
}

/** The index of the first position that is at least this one. */
export function placeOf(list: Positions, position: number): number {
  let low = 0;
  for (let high = list.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (list[middle] < position) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function includes(list: Positions, position: number): boolean {
  const place = placeOf(list, position);
  return place < list.length && list[place] === position;
}
