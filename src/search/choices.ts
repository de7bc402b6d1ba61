import { UsageError } from '../config/errors.ts';
import type { Settings } from '../config/settings.ts';
import { FACETS, type Facet, type SearchOptions } from './result.ts';

/** A search's options, checked and with their defaults. */
export interface Choices {
  limit: number;
  offset: number;
  sort: 'relevance' | 'date';
  match: 'any' | 'all';
  facets: Facet[];
  perSite: number | undefined;
  explain: boolean;
}

export function choicesOf(
  options: SearchOptions,
  { pageSize, maxPageSize }: Settings['search'],
  fields: readonly string[],
): Choices {
  const { limit = pageSize, offset = 0, sort = 'relevance', match, facets = [], perSite, explain = false } = options;
  checkCount('limit', limit, 0);
  checkCount('offset', offset, 0);
  if (perSite !== undefined) checkCount('perSite', perSite, 1);
  checkChoice('sort', sort, ['relevance', 'date']);
  if (match !== undefined) checkChoice('match', match, ['any', 'all']);
  checkChoice('explain', explain, [true, false]);
  if (!Array.isArray(facets)) throw new UsageError(`facets must be a list of names, not ${shown(facets)}.`);
  for (const facet of facets) checkChoice('facets', facet, [...FACETS, ...fields]);
  return {
    limit: Math.min(limit, maxPageSize),
    offset,
    sort,
    // In date order nothing lifts the pages that hold every word.
    match: match ?? (sort === 'date' ? 'all' : 'any'),
    facets: [...new Set(facets)],
    perSite,
    explain,
  };
}

/** The names in a comma list. A search refuses those that are no facets. */
export function facetsIn(list: string): Facet[] {
  return list
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean) as Facet[];
}

export function checkText(name: string, text: string): void {
  if (typeof text !== 'string') throw new UsageError(`The ${name} must be a string.`);
}

export function checkCount(name: string, value: number, lowest: number): void {
  if (Number.isInteger(value) && value >= lowest) return;
  throw new UsageError(`${name} must be a whole number from ${lowest} up, not ${shown(value)}.`);
}

function checkChoice<T>(name: string, value: T, choices: readonly T[]): void {
  if (choices.includes(value)) return;
  throw new UsageError(`${name} must be ${choices.slice(0, -1).join(', ')} or ${choices.at(-1)}, not ${shown(value)}.`);
}

function shown(value: unknown): string {
  return typeof value === 'string' ? JSON.stringify(value.slice(0, 40)) : String(value);
}
