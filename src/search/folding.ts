import type { IndexHit, IndexQuery, Match, SearchIndex } from '../index/search-index.ts';

const FIRST_ROUND = 50;
const LARGEST_ROUND = 3200;
const MOST_ROUNDS = 40;

const siteIs = (value: string): Match => ({ kind: 'keyword', field: 'site', value });

/** The first hits of each site, in the order in which they are offered. Files have no site, and all stay. */
export class Folding {
  readonly kept: IndexHit[] = [];
  readonly #perSite: number;
  readonly #lifted: number;
  readonly #index: SearchIndex;
  readonly #query: IndexQuery;
  readonly #seen = new Set<number>();
  readonly #seenBySite = new Map<string, number>();

  /** `query` groups its hits by site, and `first` is the start of its order, with `lifted` hits from further down. */
  constructor(index: SearchIndex, query: IndexQuery, perSite: number, first: readonly IndexHit[], lifted: number) {
    this.#lifted = lifted;
    this.#index = index;
    this.#query = query;
    this.#perSite = perSite;
    this.#offer(first);
  }

  /**
   * Reads on until this many hits are kept. Each round leaves out the sites that have overflowed, so a site with
   * thousands of hits costs one round. The rounds do not depend on `count`, so every page sees the same list.
   */
  async extendTo(count: number): Promise<void> {
    let limit = FIRST_ROUND;
    for (let round = 0; round < MOST_ROUNDS && this.kept.length < count; round++) {
      const without = [...this.#seenBySite.keys()].filter((site) => this.#overflow(site) > 0).map(siteIs);
      const before = this.kept.length;
      const { hits } = await this.#index.search({
        ...this.#query,
        match: { kind: 'all', of: [this.#query.match], without },
        offset: Math.max(0, before - without.length * this.#perSite - this.#lifted),
        limit: limit + this.#lifted,
        countUpTo: 0,
      });
      this.#offer(hits);
      if (hits.length < limit + this.#lifted) return;
      if ((this.kept.length - before) * 8 >= limit) limit = Math.min(limit * 2, LARGEST_ROUND);
    }
  }

  /** How many matches are left out, for each site among these hits. */
  async leftOut(hits: readonly IndexHit[]): Promise<Map<string, number>> {
    const sites = [...new Set(hits.flatMap(({ group }) => group ?? []))];
    if (sites.length === 0) return new Map();
    const { facets } = await this.#index.search({
      match: { kind: 'all', of: [this.#query.match, { kind: 'any', of: sites.map(siteIs) }], without: [] },
      terms: [],
      sort: 'relevance',
      offset: 0,
      limit: 0,
      countUpTo: this.#query.countUpTo,
      facets: [{ field: 'site', limit: sites.length }],
    });
    const counts = new Map(facets?.site.map(({ value, count }) => [value, count]));
    // An estimate can miss a small site.
    return new Map(
      sites.map((site) => [site, Math.max((counts.get(site) ?? 0) - this.#perSite, this.#overflow(site))]),
    );
  }

  #overflow(site: string): number {
    return Math.max(0, (this.#seenBySite.get(site) ?? 0) - this.#perSite);
  }

  #offer(hits: readonly IndexHit[]): void {
    for (const hit of hits) {
      // The index may have changed between two rounds.
      if (this.#seen.has(hit.id)) continue;
      this.#seen.add(hit.id);
      if (hit.group !== undefined) this.#seenBySite.set(hit.group, (this.#seenBySite.get(hit.group) ?? 0) + 1);
      if (hit.group === undefined || this.#overflow(hit.group) === 0) this.kept.push(hit);
    }
  }
}
