import { parseDate } from '../extract/dates.ts';
import type { IndexQuery, IndexResult } from '../index/search-index.ts';
import type { Facet, SearchResult } from './result.ts';

const MOST_VALUES = 100;
const FIRST_YEAR = 1900;
const YEARS_AHEAD = 10;

const edgesByZone = new Map<string, number[]>();

/** When each year begins. Outside UTC that takes milliseconds to work out, so it is kept. */
function yearEdges(timezone: string): number[] {
  const count = new Date().getUTCFullYear() + YEARS_AHEAD + 2 - FIRST_YEAR;
  let edges = edgesByZone.get(timezone);
  if (edges?.length !== count) {
    edges = Array.from({ length: count }, (_, at) => parseDate(`${FIRST_YEAR + at}-01-01`, timezone) as number);
    edgesByZone.set(timezone, edges);
  }
  return edges;
}

/** What the index is asked for these facets. */
export function facetRequest(names: readonly Facet[], timezone: string): Pick<IndexQuery, 'facets' | 'dateFacet'> {
  const fields = names.filter((name) => name !== 'date');
  return {
    facets: fields.length > 0 ? fields.map((field) => ({ field, limit: MOST_VALUES })) : undefined,
    dateFacet: names.includes('date') ? yearEdges(timezone) : undefined,
  };
}

/** Every facet that was asked for is there, even when nothing was found. */
export function facetsOf(
  names: readonly Facet[],
  found: IndexResult | undefined,
): Pick<SearchResult, 'facets' | 'facetsExact'> {
  if (names.length === 0) return {};
  const years = (found?.dateCounts ?? [])
    .map((count, at) => ({ value: String(FIRST_YEAR + at), count }))
    .filter(({ count }) => count > 0)
    .reverse()
    .sort((a, b) => b.count - a.count);
  return {
    facets: Object.fromEntries(names.map((name) => [name, name === 'date' ? years : (found?.facets?.[name] ?? [])])),
    facetsExact: found?.facetsExact ?? true,
  };
}
