import { comparePeriods } from './edition.ts';
import type { Scored } from './ranking.ts';
import { type Run, runsOf, succeeds } from './succession.ts';
import { isDated, type Traits } from './traits.ts';
import { signatureOf } from './words.ts';

const ALONGSIDE = 0.6;
/** The share of its doubt that a link is spared for being the only one that can be the next edition. */
const ONLY_HEIR = 0.32;
const LEAST_BY_TEXT = 0.48;
const CLEAR_LEAD = 0.1;

/** Under its own name it came out both by the time of our edition and at another, so it is no new name for ours. */
function ranAlongside({ editions, newest }: Run, last: Traits): boolean {
  if (newest.isHeir || (newest.traits.name.joined === last.name.joined && !newest.isContradicted)) return false;
  const orders = new Set(editions.map(({ traits }) => Math.sign(comparePeriods(traits, last) ?? Number.NaN)));
  return orders.has(1) && (orders.has(0) || (orders.has(-1) && newest.isContradicted === true));
}

/** Version numbers are a program's own, and do not place it after another program. */
const beginsAfter = ({ oldest }: Run, { newest }: Run): boolean =>
  (oldest.traits.name.version.length === 0 || isDated(oldest.traits.name)) &&
  (comparePeriods(oldest.traits, newest.traits) ?? 0) > 0;

function rescored({ editions }: Run, change: (score: number) => number, reason: string): Scored[] {
  return editions.map((each) => ({ ...each, score: change(each.score), reasons: [...each.reasons, reason] }));
}

/**
 * The one run that can be the next edition and has nothing against it. It needs a second witness: either the old name
 * is listed and ends where this begins, or the link has the old one's words.
 */
function onlyHeir(runs: Run[], last: Traits, threshold: number): Run | undefined {
  const own = runs[0]?.score >= threshold ? runs[0] : undefined;
  const [heir, next] = runs.filter((run) => {
    if (run.newest.isContradicted) return false;
    const order = comparePeriods(run.newest.traits, last) ?? 0;
    return own ? order > 0 && beginsAfter(run, own) : order >= 0;
  });
  if (!heir || (next && next.score > heir.score - CLEAR_LEAD && !succeeds(heir, next))) return undefined;
  const hasSameText = last.titleFrom === 'text' && signatureOf(last.title) === signatureOf(heir.newest.traits.title);
  return own || (hasSameText && heir.newest.score >= LEAST_BY_TEXT) ? heir : undefined;
}

/** Corrects likeness, which sees two links at a time, by when each run of the page came out. */
export function weighedByTime(runs: Run[], last: Traits, threshold: number): Run[] {
  const siblings = new Set(runs.filter((run) => run.score < 0.9 && ranAlongside(run, last)));
  const heir = onlyHeir(
    runs.filter((run) => !siblings.has(run)),
    last,
    threshold,
  );
  const links = runs.flatMap((run) => {
    if (siblings.has(run))
      return rescored(run, (score) => score * ALONGSIDE, 'it was published alongside the known edition');
    if (run !== heir || run.newest.score >= threshold) return run.editions;
    return rescored(run, (score) => score + (1 - score) * ONLY_HEIR, 'no other link can be the next edition');
  });
  return runsOf(links.sort((a, b) => b.score - a.score));
}
