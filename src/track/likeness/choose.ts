import { spellDate } from './dates.ts';
import { doubtAbout } from './doubts.ts';
import { comparePeriods, dateOf } from './edition.ts';
import { withLineage } from './lineage.ts';
import { rank, type Scored } from './ranking.ts';
import { type Run, runsOf, succeeds } from './succession.ts';
import { weighedByTime } from './timeline.ts';
import type { Candidate, Choice, LinkPage, Profile, TrackSettings } from './types.ts';

/** Below this a link is not worth a person's look. */
const WORTH_SHOWING = 0.25;
const MOST_CANDIDATES = 5;
const MOST_RUNS = 200;

export const LOST: Choice = { state: 'lost', link: null, confidence: 0, editionDate: null, candidates: [] };

const rounded = (score: number): number => Math.round(score * 100) / 100;

function candidateOf({ traits, score, reasons }: Scored, more: string[]): Candidate {
  const date = spellDate(dateOf(traits) ?? {});
  const { url, text } = traits.link;
  return { url, text, score: rounded(score), reasons: [...reasons, ...(date ? [`dated ${date}`] : []), ...more] };
}

/** The likeliest run, or the one that took over from it. */
function currentRun(runs: Run[], threshold: number): Run {
  const heirs = runs.slice(1).filter((run) => run.newest.score >= threshold && succeeds(run, runs[0]));
  // An heir's own sibling may be newer than it, but is then less alike.
  const isHeir = (run: Run, current: Run): boolean =>
    succeeds(run, current) ||
    (run.score >= current.score - 0.1 && (comparePeriods(run.newest.traits, current.newest.traits) ?? 0) > 0);
  return heirs.reduce((current, run) => (current === runs[0] || isHeir(run, current) ? run : current), runs[0]);
}

/** The current edition among a page's links. `broken` are links that proved not to be files. */
export function choose(
  profile: Profile,
  page: LinkPage,
  settings: TrackSettings,
  now: number,
  broken: ReadonlySet<string> = new Set(),
): Choice {
  const { threshold } = settings;
  const { last, links } = rank(profile, page, settings.stopWords, now);
  const likely = withLineage(links, last, threshold).filter(({ score }) => score >= Math.min(WORTH_SHOWING, threshold));
  const working = likely.filter(({ traits }) => !broken.has(traits.link.url));
  const runs = weighedByTime(runsOf(working.length > 0 ? working : likely).slice(0, MOST_RUNS), last, threshold);
  if (runs.length === 0) return LOST;

  const run = currentRun(runs, threshold);
  const best = run.newest;
  const isConfirmed = profile.known.at(-1)?.how === 'confirmed' && last.link.url === best.traits.link.url;
  const dead = likely.filter(({ traits }) => broken.has(traits.link.url));
  const doubt = doubtAbout(best, { runs, run, last, dead, threshold, isConfirmed });
  const others = [...runs.map(({ newest }) => newest), ...runs.flatMap(({ editions }) => editions), ...dead];
  const shown = new Set([best, ...(doubt?.rival ? [doubt.rival] : []), ...others]);
  const verdict = doubt
    ? [doubt.reason]
    : run.editions.length > 1
      ? [`the newest of ${run.editions.length} editions`]
      : [];
  const candidates = [...shown]
    .slice(0, MOST_CANDIDATES)
    .map((each) =>
      candidateOf(each, each === best ? verdict : broken.has(each.traits.link.url) ? ['it is not a file'] : []),
    );
  if (doubt)
    return { ...LOST, state: 'unsure', confidence: rounded(Math.min(best.score, threshold * 0.9)), candidates };
  const editionDate = spellDate(dateOf(best.traits) ?? {});
  return { state: 'locked', link: best.traits.link, confidence: rounded(best.score), editionDate, candidates };
}
