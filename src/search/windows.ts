import { FIELD_BITS, FIELD_SPAN, FIELDS } from '../index/fields.ts';
import { type Positions, placeOf } from './positions.ts';

/** Sums of the same weights in another order differ by less than this share. */
const NOISE = 1e-9;

/** By slice. All zero between calls. */
let bounds = new Float64Array(4096);
let changes = new Float64Array(64);

/**
 * Stretches of `width` positions, each worth the weights of the lists that have a position in it. Their starts are
 * cut into slices of the same width. One pass bounds every slice, and only the promising ones are looked into, so a
 * long page's positions are never merged or sorted.
 */
export class Windows {
  /** The weight of the best. */
  readonly best: number = 0;
  readonly #lists: Positions[] = [];
  readonly #weights: number[] = [];
  readonly #width: number;
  /** The slices that may hold a best window. */
  readonly #promising: number[] = [];

  constructor(lists: readonly Positions[], weights: readonly number[], width: number) {
    this.#width = width;
    for (let index = 0; index < lists.length; index++) {
      if (weights[index] === 0 || lists[index].length === 0) continue;
      this.#lists.push(lists[index]);
      this.#weights.push(weights[index]);
    }
    if (changes.length <= width) changes = new Float64Array(width + 1);
    const slices = this.#boundSlices();
    if (slices.length === 0) return;
    const likeliest = slices.reduce((best, slice) => (bounds[slice] > bounds[best] ? slice : best));
    let best = this.#bestIn(likeliest).weight;
    for (const slice of slices) {
      if (bounds[slice] > best * (1 + NOISE) && slice !== likeliest) best = Math.max(best, this.#bestIn(slice).weight);
      if (bounds[slice] >= best * (1 - NOISE)) this.#promising.push(slice);
      bounds[slice] = 0;
    }
    this.best = best;
  }

  /** Where best windows have their first position: the earliest of all, then some of the later ones, rising. */
  *starts(): Generator<number> {
    let last = -1;
    for (const slice of this.#promising.sort((a, b) => this.#startOf(a) - this.#startOf(b))) {
      const { weight, start } = this.#bestIn(slice);
      if (weight < this.best * (1 - NOISE)) continue;
      const first = Math.min(...this.#lists.map((list) => list[placeOf(list, start)] ?? Infinity));
      if (first > last) yield first;
      last = first;
    }
  }

  /** Fills `bounds`, and returns the slices that have one. The fields' slices take turns, which keeps their numbers low. */
  #boundSlices(): number[] {
    const slices: number[] = [];
    const width = this.#width;
    for (let index = 0; index < this.#lists.length; index++) {
      const list = this.#lists[index];
      const weight = this.#weights[index];
      let last = -1;
      for (let at = 0; at < list.length; at++) {
        const slice = (((list[at] & (FIELD_SPAN - 1)) / width) | 0) * FIELDS.length + (list[at] >> FIELD_BITS);
        if (slice === last) continue;
        if (slice >= bounds.length) growBounds(slice * 2);
        // A window that starts in the slice before reaches into this one.
        const before = slice - FIELDS.length;
        if (before >= 0 && before !== last) {
          if (bounds[before] === 0) slices.push(before);
          bounds[before] += weight;
        }
        if (bounds[slice] === 0) slices.push(slice);
        bounds[slice] += weight;
        last = slice;
      }
    }
    return slices;
  }

  #startOf(slice: number): number {
    return (slice % FIELDS.length) * FIELD_SPAN + Math.floor(slice / FIELDS.length) * this.#width;
  }

  #bestIn(slice: number): { weight: number; start: number } {
    const width = this.#width;
    const from = this.#startOf(slice);
    changes.fill(0, 0, width + 1);
    for (let index = 0; index < this.#lists.length; index++) {
      const list = this.#lists[index];
      // Each position counts for the starts that reach it, and that no earlier one has counted for.
      for (let at = placeOf(list, from), done = 0; at < list.length && done < width; at++) {
        const reach = list[at] - from + 1;
        if (reach >= 2 * width) break;
        changes[Math.max(done, reach - width)] += this.#weights[index];
        done = Math.min(reach, width);
        changes[done] -= this.#weights[index];
      }
    }
    const best = { weight: 0, start: from };
    for (let at = 0, weight = 0; at < width; at++) {
      weight += changes[at];
      if (weight <= best.weight * (1 + NOISE)) continue;
      best.weight = weight;
      best.start = from + at;
    }
    return best;
  }
}

function growBounds(length: number): void {
  const grown = new Float64Array(length);
  grown.set(bounds);
  bounds = grown;
}
