// Turns Nutch's configuration into Freshet's settings, and accounts for every property that the user set.
import { UsageError } from '../config/errors.ts';
import { distance, nearestKey } from '../config/nearest.ts';
import { type NutchSources, readConf } from './folder.ts';
import { ACCESS } from './mapping/access.ts';
import { CREDENTIALS } from './mapping/credentials.ts';
import { FETCHING } from './mapping/fetching.ts';
import { LINKS } from './mapping/links.ts';
import { NO_EFFECT, reasonFor } from './mapping/no-effect.ts';
import { PLUGINS } from './mapping/plugins.ts';
import { SCHEDULE } from './mapping/schedule.ts';
import { SEARCHING } from './mapping/searching.ts';
import { type Mapping, type Translated, Translation } from './mapping/translation.ts';
import { URLS } from './mapping/urls.ts';
import type { Version } from './version.ts';

/** The links' mappings look at the rules that those of URLs have made. */
export const MAPPINGS: Mapping[] = [
  ...FETCHING,
  ...ACCESS,
  ...CREDENTIALS,
  ...SCHEDULE,
  ...URLS,
  ...LINKS,
  ...SEARCHING,
  ...PLUGINS,
];

const KNOWN = [...MAPPINGS.flatMap(({ names }) => names), ...NO_EFFECT.flatMap(([names]) => names.split(' '))].filter(
  (name) => !name.endsWith('*'),
);
const MOST_TYPOS = 2;

export interface NutchSettings {
  version: Version | undefined;
  assignments: Translated[];
  /** A line for each thing that has no effect, or another than the user may expect. */
  notes: string[];
}

function meantBy(name: string): string | undefined {
  if (KNOWN.includes(name)) return undefined;
  const typos = (known: string): number => distance(name.slice(0, 80).toLowerCase(), known.toLowerCase());
  return [...KNOWN, nearestKey(name)]
    .filter((known) => typos(known) <= MOST_TYPOS)
    .sort((a, b) => typos(a) - typos(b))[0];
}

function accountForTheRest(t: Translation): void {
  const { stockNames } = t.properties;
  for (const { name, layer } of t.properties.all()) {
    if (layer === 'stock' || t.accounted.has(name) || t.properties.referenced.has(name)) continue;
    const mapping = MAPPINGS.find(({ names }) => names.includes(name));
    const meant = stockNames.has(name) ? undefined : meantBy(name);
    const reason = mapping ? (mapping.otherwise ?? 'another property decides that') : reasonFor(name);
    if (layer === 'flag' && (meant || !(reason || stockNames.has(name))))
      throw new UsageError(`unknown setting ${name} (--set); the nearest is ${meant ?? nearestKey(name)}`);
    t.remark(
      name,
      `has no effect: ${meant ? `it may be a slip for ${meant}` : (reason ?? 'Freshet does not know this property')}`,
    );
  }
}

function pointOutStockLimits(t: Translation): void {
  const surprises = {
    'http.content.limit': t.settings.get('extract.skipCut')?.raw
      ? 'a longer page or document is skipped'
      : 'a longer page is cut, and a longer PDF cannot be read',
    'db.max.outlinks.per.page': "a page's further links are not followed",
  };
  for (const [name, effect] of Object.entries(surprises)) {
    const value = t.isOwn(name) ? undefined : t.number(name);
    if (value !== undefined && value >= 0) t.remark(name, `is ${value}: ${effect}; -1 lifts the limit`);
  }
}

export function translateNutch(sources: NutchSources): NutchSettings {
  const t = new Translation(readConf(sources));
  for (const mapping of MAPPINGS) mapping.apply(t);
  pointOutStockLimits(t);
  accountForTheRest(t);
  const notes = [...new Set(t.remarks.map(({ where, message }) => `${where}: ${message}`))];
  return { version: t.version, assignments: [...t.settings.values()], notes };
}
