import { foldedKeyword } from '../keywords.ts';
import type { IndexQuery, IndexResult } from '../search-index.ts';
import type { Segment } from './segment.ts';

type Facet = { value: string; count: number };

/** Counts matches by their keywords and dates, a segment at a time. */
export class FacetCounter {
  readonly #query: IndexQuery;
  readonly #fields: string[];
  /** For each field, by folded value. */
  readonly #values: Map<string, Facet>[];
  readonly #dates: Float64Array;

  constructor(query: IndexQuery) {
    this.#query = query;
    this.#fields = query.facets?.map(({ field }) => field) ?? [];
    this.#values = this.#fields.map(() => new Map());
    this.#dates = new Float64Array(Math.max(0, (query.dateFacet?.length ?? 0) - 1));
  }

  /** Each of the documents stands for `weight` matches. */
  add(segment: Segment, documents: readonly number[], weight: number): void {
    if (documents.length === 0) return;
    if (this.#fields.length > 0) this.#addKeywords(segment, documents, weight);
    if (this.#query.dateFacet) this.#addDates(segment, documents, weight, this.#query.dateFacet);
  }

  result(): Pick<IndexResult, 'facets' | 'dateCounts'> {
    const { facets, dateFacet } = this.#query;
    const commonest = (at: number, limit: number): Facet[] =>
      [...this.#values[at].values()].sort((a, b) => b.count - a.count || (a.value < b.value ? -1 : 1)).slice(0, limit);
    return {
      ...(facets && {
        facets: Object.fromEntries(facets.map(({ field, limit }, at) => [field, commonest(at, limit)])),
      }),
      ...(dateFacet && { dateCounts: [...this.#dates] }),
    };
  }

  #addKeywords(segment: Segment, documents: readonly number[], weight: number): void {
    const offsets = segment.column('keywords');
    const counts = new Map<number, number>();
    for (const document of documents) counts.set(offsets[document], (counts.get(offsets[document]) ?? 0) + weight);
    const sets = segment.keywordSets();
    for (const [offset, count] of counts) {
      sets.values(offset, this.#fields).forEach((values, at) => {
        for (const [folded, value] of new Map(values.map((spelled) => [foldedKeyword(spelled), spelled]))) {
          const facet = this.#values[at].get(folded) ?? { value, count: 0 };
          // The spelling must not depend on the order of the segments.
          if (value < facet.value) facet.value = value;
          facet.count += count;
          this.#values[at].set(folded, facet);
        }
      });
    }
  }

  #addDates(segment: Segment, documents: readonly number[], weight: number, edges: readonly number[]): void {
    const dates = segment.column('date');
    for (const document of documents) {
      const date = dates[document];
      if (date === -Infinity || !(date >= edges[0] && date < edges[edges.length - 1])) continue;
      let low = 0;
      for (let high = edges.length - 1; high - low > 1; ) {
        const middle = (low + high) >> 1;
        if (edges[middle] <= date) low = middle;
        else high = middle;
      }
      this.#dates[low] += weight;
    }
  }
}
