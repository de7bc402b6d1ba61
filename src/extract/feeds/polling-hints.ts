import { attributeOf, childNamed, childrenNamed, textWithin, type XmlElement } from '../xml/element.ts';
import type { Cloud, Feed } from './feed.ts';
import { compact, countOf } from './values.ts';
import { dateAt, textAt } from './xml-fields.ts';

type Hints = Pick<Feed, 'ttl' | 'skipHours' | 'skipDays' | 'updates' | 'cloud'>;

const DAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'];
const PERIODS = new Map([
  ['hourly', 3600],
  ['daily', 86_400],
  ['weekly', 7 * 86_400],
  ['monthly', 30 * 86_400],
  ['yearly', 365 * 86_400],
]);

function listed(channel: XmlElement | undefined, list: string, name: string): string[] {
  return childrenNamed(childNamed(channel, list), name).map((entry) => textWithin(entry).trim().toLowerCase());
}

function skipHoursOf(channel: XmlElement | undefined): number[] {
  const stated = listed(channel, 'skiphours', 'hour').map(countOf);
  // RSS 0.91 counts from 1 to 24.
  return [...Array(24).keys()].filter((hour) => stated.includes(hour) || (hour === 0 && stated.includes(24)));
}

function skipDaysOf(channel: XmlElement | undefined): number[] {
  const stated = listed(channel, 'skipdays', 'day').map((day) => DAYS.indexOf(day.slice(0, 3)));
  return [...DAYS.keys()].filter((day) => stated.includes(day));
}

function updatesOf(channel: XmlElement | undefined, timezone: string): Feed['updates'] {
  const [period, frequency] = [textAt(channel, 'sy:updateperiod'), textAt(channel, 'sy:updatefrequency')];
  const seconds = PERIODS.get(period?.toLowerCase() ?? 'daily');
  if (seconds === undefined || (period ?? frequency) === undefined) return undefined;
  const every = Math.ceil(seconds / (countOf(frequency) || 1));
  const base = dateAt(channel, ['sy:updatebase'], timezone);
  return base ? { every, base } : { every };
}

function cloudOf(cloud: XmlElement | undefined): Cloud | undefined {
  const domain = attributeOf(cloud, 'domain');
  const port = countOf(attributeOf(cloud, 'port')) || 80;
  if (domain === undefined || port > 65_535) return undefined;
  return {
    domain,
    port,
    path: (attributeOf(cloud, 'path') ?? '').replace(/^\/?/, '/'),
    registerProcedure: attributeOf(cloud, 'registerprocedure') ?? '',
    protocol: attributeOf(cloud, 'protocol')?.toLowerCase() ?? 'http-post',
  };
}

/** What a channel says of when and how to look for news. */
export function pollingHints(channel: XmlElement | undefined, timezone: string): Hints {
  return compact<Hints>({
    ttl: countOf(textAt(channel, 'ttl')),
    skipHours: skipHoursOf(channel),
    skipDays: skipDaysOf(channel),
    updates: updatesOf(channel, timezone),
    cloud: cloudOf(childNamed(channel, 'cloud')),
  });
}
