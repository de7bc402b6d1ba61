import { type EditionDate, isPossible, MONTHS, NOTATIONS, ORDERS, type Readings } from './date-notations.ts';

interface Mention {
  start: number;
  end: number;
  readings: Readings;
}

interface Undated {
  rest: string;
  readings: Readings;
}

/** Stands where something was taken out, so that the rest keeps its place and nothing joins across it. */
export const MASK = '\ue000';
const RANGE = /^\W{0,3}(?:[-–—~〜_至]|to|through|по|до|から|and|и|及び)\W{0,3}$/;
/** Weekdays, times of day and the first day of a span, which change with the edition and do not order it. */
const DATE_TRIMMINGS = new RegExp(
  [
    '(?<![a-zа-я])(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|понедельник|вторник|сред[ау]|четверг|пятниц[ау]|суббот[ау]|воскресенье)(?![a-zа-я])',
    '\\([月火水木金土日]\\)|[月火水木金土日]曜日?|(?:星期|周)[一二三四五六日]',
    '(?:午[前後])?\\d\\d?[時时](?:\\d\\d?分)?|(?<![\\dt:])\\d\\d?:\\d\\d(?: ?[ap]\\.?m)?|(?<!\\d)\\d\\d? ?[ap]m(?![a-z])',
    `(?<!\\d[-_.]?)\\d\\d?(?:st|nd|rd|th)?(?=[-_ ]?(?:[-–—]|to|по)[-_ ]?\\d\\d?(?:st|nd|rd|th)?[-_ ]?(?:${MONTHS.join('|')})(?![a-zа-я]))`,
  ].join('|'),
  'g',
);
const HAN_DIGITS = '〇一二三四五六七八九';

/** 二〇二四年 as 2024年 and 十二月 as 12月. */
export function withDigits(text: string): string {
  return text.replace(/[〇零一二三四五六七八九十]{1,4}(?=[年月日季期批回版周週次]|四半期)/g, (numeral) => {
    const digits = [...numeral].map((sign) => (sign === '十' ? '+' : Math.max(0, HAN_DIGITS.indexOf(sign)))).join('');
    const [tens, units] = digits.split('+');
    return units === undefined ? digits : String(10 * Number(tens || 1) + Number(units));
  });
}

/** Negative if `a` is earlier, and 0 if they agree as far as both go. Undefined if only one has a year. */
export function compareDates(a: EditionDate, b: EditionDate): number | undefined {
  if ((a.year === undefined) !== (b.year === undefined)) return undefined;
  const by = (x?: number, y?: number): number => (x === undefined || y === undefined ? 0 : x - y);
  return by(a.year, b.year) || by(a.month, b.month) || by(a.day, b.day);
}

/** The first date that is named, or the end of the range that it starts. Later ones tend to be days of upload. */
function firstDate(text: string, mentions: Mention[], parts: EditionDate[]): EditionDate {
  let earlier: EditionDate = {};
  let date: EditionDate = {};
  for (const [at, part] of parts.entries()) {
    if (Object.keys(part).some((field) => field in date)) {
      if (!RANGE.test(text.slice(mentions[at - 1].end, mentions[at].start) || '-')) break;
      [earlier, date] = [date, {}];
    }
    Object.assign(date, part);
  }
  if (earlier.year === undefined) return date;
  date.year ??= earlier.year;
  return (compareDates(earlier, date) ?? 0) > 0 ? earlier : date;
}

/** Japan's fiscal year is named by its start and runs to March. A school year is read as its end, and starts in autumn. */
function yearShift(text: string): number {
  if (/年度 ?[1-3]月/.test(text)) return 1;
  return /(?<!\p{L})(?:autumn|fall(?!\p{L})|осен|osen)/u.test(text) && /\d\d[-–/](?:20)?\d\d/.test(text) ? -1 : 0;
}

/** Takes the dates out of a lower-case text. `readings` is empty if there was none. */
export function takeDates(text: string): Undated {
  const mentions: Mention[] = [];
  let rest = text.replace(DATE_TRIMMINGS, (match) => MASK.repeat(match.length));
  for (const [notation, read] of NOTATIONS) {
    rest = rest.replace(notation, (match: string, ...more: unknown[]) => {
      const all = Object.entries(read(...(more.slice(0, -2) as string[])));
      const possible = all.filter(([, date]) => isPossible(date));
      if (possible.length === 0) return match;
      const start = more.at(-2) as number;
      mentions.push({ start, end: start + match.length, readings: Object.fromEntries(possible) });
      return MASK.repeat(match.length);
    });
  }
  mentions.sort((a, b) => a.start - b.start);
  const readings: Readings = {};
  for (const order of ORDERS) {
    if (!mentions[0]?.readings[order]) continue;
    const parts = mentions.map((mention) => mention.readings[order] ?? Object.values(mention.readings)[0]);
    const date = firstDate(text, mentions, parts);
    readings[order] = date.year ? { ...date, year: date.year + yearShift(text) } : date;
  }
  return { rest, readings };
}

/** A number before a dated name may be its month again, to sort by, or the short year that was uploaded on that date. */
export function withLeadingNumber({ rest, readings }: Undated): Undated {
  const [lead] = /^\d\d?(?![-_.]?\d)/.exec(rest) ?? [];
  const { year, month } = readings.ymd ?? {};
  if (!lead || !year || !month) return { rest, readings };
  const masked = MASK.repeat(lead.length) + rest.slice(lead.length);
  if (Number(lead) === month && /^.\ue000/.test(rest.slice(lead.length))) return { rest: masked, readings };
  const own = 2000 + Number(lead);
  if (own < 2015 || own > year + 1 || own < year - 1) return { rest, readings };
  return { rest: masked, readings: Object.fromEntries(ORDERS.map((order) => [order, { ...readings.ymd, year: own }])) };
}

/** `2026`, `2026-11` or `2026-11-01`. */
export function spellDate({ year, month, day }: EditionDate): string | null {
  if (year === undefined) return null;
  const parts = month === undefined ? [year] : day === undefined ? [year, month] : [year, month, day];
  return parts.map((part) => String(part).padStart(2, '0')).join('-');
}
