import { comparePeriods, dateOf } from './edition.ts';
import { type Scored, WORTH_TELLING_APART } from './ranking.ts';
import { resemblance } from './resemblance.ts';
import { type Run, runsOf } from './succession.ts';
import { isDated, type Traits } from './traits.ts';

/** Only just enough to be locked on to, so that any rival raises a doubt. */
const MARGIN = 0.02;
/** The share of the threshold that is enough to be asked about. */
const WORTH_ASKING = 0.8;
const MOST_EDITIONS = 60;

const order = (a: Scored, b: Scored): number | undefined => comparePeriods(a.traits, b.traits);
const yearOf = ({ traits }: Scored): number => dateOf(traits)?.year ?? Number.NaN;

function sharePeriod(a: Run, b: Run): boolean {
  const theirs = b.editions.slice(0, MOST_EDITIONS);
  return a.editions.slice(0, MOST_EDITIONS).some((one) => theirs.some((other) => order(one, other) === 0));
}

/** A yearly file's name may waver back and forth. Files of other days in between are as likely another body's. */
function continues(run: Run, own: Run): boolean {
  const { name } = run.newest.traits;
  // Version numbers are a program's own, and do not place it after another program.
  if (name.version.length > 0 && !isDated(name)) return false;
  if (!dateOf(run.newest.traits) || (order(run.newest, own.newest) ?? 0) <= 0) return false;
  const isYearly = [run, own].every(({ newest }) => !dateOf(newest.traits)?.month);
  return (order(run.oldest, own.newest) ?? 0) > 0 || (isYearly && !sharePeriod(run, own));
}

/**
 * On a page that keeps its history, a series whose name is typed anew for each edition looks as if it had ended.
 * This raises the later files that resemble it, provided that they follow each other and none stands beside another.
 */
export function withLineage(links: Scored[], last: Traits, threshold: number): Scored[] {
  const [own, ...others] = runsOf(links.filter(({ score, isSibling }) => score >= WORTH_TELLING_APART && !isSibling));
  if (!own || own.score < threshold) return links;
  const line = [last, own.newest.traits];
  const raised = new Map<Scored, number>();
  const heirs: Run[] = [];
  const later = others.filter((run) => continues(run, own)).sort((a, b) => order(a.oldest, b.oldest) ?? 0);
  for (const run of later) {
    const ways = line.map((traits) => resemblance(traits, run.newest.traits));
    if (!ways.some(Boolean)) continue;
    if (heirs.some((heir) => heir.newest.traits.type === run.newest.traits.type && sharePeriod(heir, run)))
      return links;
    const hasHistory = own.editions.length + run.editions.length + heirs.length > 2;
    const isLongAfter = yearOf(run.newest) > yearOf(own.newest);
    const isBorneOut = ways.includes('retyped') ? hasHistory || isLongAfter : hasHistory && isLongAfter;
    const isSure = isBorneOut || run.score >= threshold;
    if (!isSure && !isLongAfter) continue;
    heirs.push(run);
    if (isSure) line.push(run.newest.traits);
    for (const each of run.editions) raised.set(each, isSure ? threshold + MARGIN : threshold * WORTH_ASKING);
  }
  return links
    .map((each) => {
      const score = raised.get(each) ?? 0;
      if (score === 0) return each;
      const isHeir = score >= threshold;
      if (score <= each.score) return { ...each, isHeir };
      return { ...each, score, isHeir, reasons: [...each.reasons, 'it goes on where the known name ends'] };
    })
    .sort((a, b) => b.score - a.score);
}
