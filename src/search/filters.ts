import { siteMatch } from '../index/keywords.ts';
import type { Match } from '../index/search-index.ts';
import { normalizeUrl } from '../url/normalize.ts';
import { ALL_TIME, type Period, periodOf, rangeOf } from './date-range.ts';

const keyword = (field: string, value: string): Match => ({ kind: 'keyword', field, value });
const dated = (period: Period | undefined): Match | undefined => period && { kind: 'date', ...period };

const FILTERS = new Map<string, (value: string, timezone: string) => Match | undefined>([
  ['site', siteMatch],
  ['lang', (value) => keyword('lang', value.split(/[-_]/)[0])],
  ['type', (value) => keyword('type', value.replace(/^\./, ''))],
  ['tag', (value) => keyword('tag', value)],
  ['feed', feedMatch],
  ['after', (value, timezone) => fromStart(value, timezone, 'from')],
  ['before', (value, timezone) => fromStart(value, timezone, 'to')],
  ['date', (value, timezone) => dated(rangeOf(value, timezone))],
]);

export function isFilter(name: string): boolean {
  return FILTERS.has(name);
}

/** Undefined if the value cannot be read. */
export function filterMatch(name: string, value: string, timezone: string): Match | undefined {
  return FILTERS.get(name)?.(value, timezone);
}

/** All time on one side of a period's start. */
function fromStart(value: string, timezone: string, end: keyof Period): Match | undefined {
  const period = periodOf(value, timezone);
  return dated(period && { ...ALL_TIME, [end]: period.from });
}

function feedMatch(value: string): Match {
  const addresses = value.includes('://') ? [value] : [`https://${value}`, `http://${value}`];
  const spellings = new Set([value, ...addresses.flatMap((address) => normalizeUrl(address) ?? [])]);
  return { kind: 'any', of: [...spellings].map((spelling) => keyword('feed', spelling)) };
}
