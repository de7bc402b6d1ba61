import { type Declared, interval, type Seconds, setting } from '../declaration.ts';
import * as kind from '../kinds.ts';

export interface ScheduleSettings {
  mode: 'adaptive' | 'fixed';
  interval: Seconds;
  min: Seconds;
  max: Seconds;
  grow: number;
  shrink: number;
  sync: number;
  eagerHubs: boolean;
}

// biome-ignore format: a line for each setting reads as a table
export const SCHEDULE = {
  mode: setting(kind.oneOf('adaptive', 'fixed'), 'adaptive', 'Whether pages that change are visited sooner, or all at one interval.'),
  interval: setting(interval, '1d', "The time to a page's second visit, and to every visit in fixed mode."),
  min: setting(interval, '1h', 'The shortest adaptive interval.'),
  max: setting(interval, '14d', 'The longest adaptive interval.'),
  grow: setting(kind.decimal(0, 10), 0.4, 'The share by which the interval grows when a page has not changed.'),
  shrink: setting(kind.decimal(0, 1), 0.2, 'The share by which the interval shrinks when a page has changed.'),
  eagerHubs: setting(kind.flag, true, 'Whether seeds, sitemaps and folders start at the shortest adaptive interval, and stay below schedule.interval.'),
  sync: setting(kind.decimal(0, 1), 0.3, "Brings a visit forward by this share of the time since the page's last change. 0 turns that off."),
} satisfies Declared<ScheduleSettings>;
