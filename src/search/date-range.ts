import { parseDate } from '../extract/dates.ts';

/** In milliseconds, `from` included and `to` not. */
export interface Period {
  from: number;
  to: number;
}

/** The ends of what a `Date` can hold. */
export const ALL_TIME: Period = { from: -8.64e15, to: 8.64e15 };

const LONGEST = 80;
const YEAR_FIRST = [
  /^(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?$/,
  /^(\d{4})(\d\d)(\d\d)?$/,
  /^(\d{4})[年년](?:(\d\d?)[月월](?:(\d\d?)[日号일])?)?$/,
];
const WITH_TIME = /^\d{4}-\d\d-\d\d[t ]\d\d:\d\d(?::[\d.]+)?(?:z|[+-]\d\d:?\d\d)?$/i;
/** `31.12.2024`, `12/31/2024`, `1 May 2024`, `May 1, 2024`. */
const YEAR_LAST = /^(?:\d\d?[-/. ](?:\d\d?|\p{L}+)|\p{L}+ \d\d?,?)[-/. ]\d{4}$/u;

/** The year, month, day or instant that the text names; undefined if it names none, or is ambiguous. */
export function periodOf(text: string, timezone: string): Period | undefined {
  if (WITH_TIME.test(text)) {
    const from = parseDate(text, timezone);
    return from === undefined ? undefined : { from, to: from + 1 };
  }
  const day = YEAR_LAST.test(text) ? parseDate(text, 'UTC') : undefined;
  const spelled = day === undefined ? text : new Date(day).toISOString().slice(0, 10);
  const parts = YEAR_FIRST.map((pattern) => pattern.exec(spelled)).find(Boolean);
  if (!parts) return undefined;
  const [year, month = 1, date = 1] = parts.slice(1).filter(Boolean).map(Number);
  const first = utcDay(year, month, date);
  if (first.getUTCMonth() !== month - 1 || first.getUTCDate() !== date) return undefined;
  const next = parts[3]
    ? utcDay(year, month, date + 1)
    : parts[2]
      ? utcDay(year, month + 1, 1)
      : utcDay(year + 1, 1, 1);
  return { from: midnight(first, timezone), to: midnight(next, timezone) };
}

/** One period, or two with `-`, `..` or `~` between them. Both ends count, and either may be left out. */
export function rangeOf(text: string, timezone: string): Period | undefined {
  if (text.length > LONGEST) return undefined;
  const whole = periodOf(text, timezone);
  if (whole) return whole;
  for (const { 0: separator, index } of text.matchAll(/\.\.|[-–—~〜]/g)) {
    const ends = [text.slice(0, index), text.slice(index + separator.length)].map((end) => end.trim());
    const [first, last] = ends.map((end) => (end === '' || end === '*' ? ALL_TIME : periodOf(end, timezone)));
    if (first && last && first !== last) return { from: first.from, to: last.to };
  }
  return undefined;
}

/** `Date.UTC` would take the year 1 for 1901. */
function utcDay(year: number, month: number, date: number): Date {
  const day = new Date(0);
  day.setUTCFullYear(year, month - 1, date);
  return day;
}

/** Years that have no four digits stand for "ever", where the zone does not matter. */
function midnight(day: Date, timezone: string): number {
  const date = /^\d{4}-\d\d-\d\d/.exec(day.toISOString())?.[0] ?? '';
  return parseDate(date, timezone) ?? day.getTime();
}
