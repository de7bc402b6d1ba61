import { messageOf } from '../../config/errors.ts';
import { callPlugin, entriesAt, isUsed, PluginError, type PluginSet } from '../../config/plugin-set.ts';
import type { Seconds, Settings } from '../../config/settings.ts';
import { type Change, nextVisit, type Rhythm } from './schedule.ts';

const LONGEST: Seconds = 3650 * 86_400;

interface Visit {
  url: string;
  /** Since the visit before. `unknown` on the first. */
  change: Change;
  /** In seconds: the interval that led to this visit. */
  lastInterval: number | undefined;
  /** In seconds: the next one, as the schedules before this one have it. */
  interval: number;
}

/** Gives the seconds until a page's next visit, or nothing to leave them as they are. */
export type FetchSchedule = (visit: Visit) => number | undefined;

/** The built-in schedule's answer, and then each plugin's in turn. One that fails changes nothing. */
export function scheduledVisit(
  { url, last, change, now }: { url: string; last: Rhythm | undefined; change: Change; now: number },
  rule: Settings['schedule'],
  plugins: PluginSet | undefined,
): Rhythm & { dueAt: number } {
  let next = nextVisit(last, change, now, isUsed('schedule-basic', plugins) ? rule : { ...rule, mode: 'fixed' });
  for (const { id, part } of entriesAt<FetchSchedule>('schedule', plugins)) {
    try {
      const visit = { url, change, lastInterval: last?.interval, interval: next.interval };
      const given = callPlugin(id, plugins, () => part(visit));
      if (given === undefined) continue;
      if (typeof given !== 'number' || !(given > 0))
        throw new PluginError(id, 'its schedule must give seconds above 0');
      const interval = Math.min(Math.max(1, given), LONGEST);
      next = { ...next, interval, dueAt: now + Math.round(interval * 1000) };
    } catch (error) {
      plugins?.warn(`${messageOf(error)} The page keeps its usual schedule.`);
    }
  }
  return next;
}
