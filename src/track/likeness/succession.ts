import { compareEditions, comparePeriods } from './edition.ts';
import type { Scored } from './ranking.ts';
import { seriesKey } from './traits.ts';

/** The editions on a page under one name and title. */
export interface Run {
  editions: Scored[];
  newest: Scored;
  oldest: Scored;
  score: number;
}

/** Editions whose scores are this near differ only in details. */
const SAME_RUN = 0.75;

function runOf(editions: Scored[]): Run {
  const extreme = (sign: number): Scored =>
    editions.reduce((best, each) => (sign * (compareEditions(each.traits, best.traits) ?? 0) > 0 ? each : best));
  return { editions, newest: extreme(1), oldest: extreme(-1), score: editions[0].score };
}

/** Groups links, which come the likeliest first, and keeps that order. */
export function runsOf(links: readonly Scored[]): Run[] {
  const groups = new Map<string, Scored[]>();
  for (const link of links) {
    let key = seriesKey(link.traits);
    if (link.score < SAME_RUN * (groups.get(key)?.[0].score ?? 0)) key += '|apart';
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(link);
  }
  return [...groups.values()].map(runOf);
}

/** A renamed series begins where the old name ends. A sibling is published alongside it. */
export function succeeds(later: Run, earlier: Run): boolean {
  const isReworded = later.newest.traits.name.joined === earlier.newest.traits.name.joined;
  const compare = isReworded && later.newest.score >= 0.8 ? compareEditions : comparePeriods;
  if ((compare(later.newest.traits, earlier.newest.traits) ?? 0) <= 0) return false;
  // Names that waver from month to month hardly ever share a period, as siblings do.
  const [ours, theirs] = [later.editions.slice(0, 40), earlier.editions.slice(0, 200)];
  const shared = ours.filter((one) => theirs.some((other) => compare(one.traits, other.traits) === 0));
  return shared.length * 4 < Math.min(ours.length, theirs.length);
}
