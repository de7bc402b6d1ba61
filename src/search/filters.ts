import type { PluginSet } from '../config/plugin-set.ts';
import { addedFields } from '../crawl/read/indexing-filter.ts';
import { siteMatch } from '../index/keywords.ts';
import type { Match } from '../index/search-index.ts';
import { normalizeUrl } from '../url/normalize.ts';
import { ALL_TIME, type Period, periodOf, rangeOf } from './date-range.ts';

const keyword = (field: string, value: string): Match => ({ kind: 'keyword', field, value });
const dated = (period: Period | undefined): Match | undefined => period && { kind: 'date', ...period };

/** By the name before the colon. A filter gives undefined if its value cannot be read. */
export type Filters = ReadonlyMap<string, Filter>;
type Filter = (value: string, timezone: string) => Match | undefined;

const FILTERS: Filters = new Map<string, Filter>([
  ['site', siteMatch],
  ['host', (value) => keyword('site', URL.parse(`http://${value}`)?.hostname ?? value)],
  ['lang', (value) => keyword('lang', value.split(/[-_]/)[0])],
  ['type', (value) => keyword('type', value.replace(/^\./, ''))],
  ['tag', (value) => keyword('tag', value)],
  ['feed', feedMatch],
  ['after', (value, timezone) => fromStart(value, timezone, 'from')],
  ['before', (value, timezone) => fromStart(value, timezone, 'to')],
  ['date', (value, timezone) => dated(rangeOf(value, timezone))],
]);

/** The filters that share a built-in id with another. */
const KIN: Record<string, string> = { host: 'site', after: 'date', before: 'date' };

/** The built-in filters that are not excluded, and one for each field that plugins add. */
export function filtersInUse(plugins?: PluginSet): Filters {
  if (!plugins) return FILTERS;
  const builtIn = [...FILTERS].filter(([name]) => !plugins.excluded.has(`query-${KIN[name] ?? name}`));
  const added = addedFields(plugins).map((name): [string, Filter] => [name, (value) => keyword(name, value)]);
  return new Map([...builtIn, ...added]);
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
