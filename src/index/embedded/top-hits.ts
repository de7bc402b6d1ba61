export interface Candidate {
  /** What the hits are sorted by: the score, or the date. */
  key: number;
  id: number;
  /** The segment's place in the snapshot, and the document's number in it. */
  segment: number;
  document: number;
}

function byRank(a: Candidate, b: Candidate): number {
  if (a.key === b.key) return a.id - b.id;
  return a.key > b.key ? -1 : 1;
}

/** The best candidates so far, in a heap with the worst on top. */
export class TopHits {
  /** A candidate with a lower key is not admitted. */
  threshold = -Infinity;
  readonly #size: number;
  readonly #heap: Candidate[] = [];

  constructor(size: number) {
    this.#size = Math.max(1, size);
  }

  get isFull(): boolean {
    return this.#heap.length === this.#size;
  }

  admits(key: number, id: number): boolean {
    return key > this.threshold || !this.isFull || (key === this.threshold && id < this.#heap[0].id);
  }

  /** For a candidate that it admits. */
  add(candidate: Candidate): void {
    const heap = this.#heap;
    if (!this.isFull) {
      heap.push(candidate);
      // Worst first is a valid heap.
      if (this.isFull) this.threshold = heap.sort((a, b) => byRank(b, a))[0].key;
      return;
    }
    let at = 0;
    for (let child = 1; child < heap.length; child = at * 2 + 1) {
      if (child + 1 < heap.length && byRank(heap[child + 1], heap[child]) > 0) child++;
      if (byRank(heap[child], candidate) < 0) break;
      heap[at] = heap[child];
      at = child;
    }
    heap[at] = candidate;
    this.threshold = heap[0].key;
  }

  /** Best first. */
  ranked(): Candidate[] {
    return this.#heap.toSorted(byRank);
  }
}
