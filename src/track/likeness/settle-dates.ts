import { type EditionDate, isPossible, ORDERS, type Order, type Readings, readingsOfPair } from './date-notations.ts';
import { compareDates } from './dates.ts';
import { DATED_FIELDS, type DatedField, isDated, type Traits } from './traits.ts';
import { signatureOf } from './words.ts';

interface Member {
  traits: Traits;
  readings: Readings;
}

/** Editions that would lie further apart than this, on average, have been misread. */
const WIDEST_STEP_YEARS = 2.5;

function readingsOf(traits: Traits, field: DatedField): Readings {
  const label = traits[field];
  if (field === 'folder' && Object.keys(traits.name.stamp).length > 0) return traits.name.stamp;
  if (field !== 'name' || isDated(label)) return label.readings;
  const [a, b] = label.numbers.length === 1 ? (/^(\d\d)(\d\d)$/.exec(label.numbers[0])?.slice(1) ?? []) : label.numbers;
  if (label.numbers.length > 2 || !b || a.length > 2 || b.length !== 2) return {};
  return Object.fromEntries(Object.entries(readingsOfPair(a, b)).filter(([, date]) => isPossible(date)));
}

/** The link's dates that can be read in only one way. */
function firmDates(traits: Traits): EditionDate[] {
  const all = DATED_FIELDS.map((field) => traits[field].readings);
  return all.flatMap(({ ymd, md }) => (ymd && md && compareDates(ymd, md) === 0 ? [ymd] : []));
}

/** How well one order reads a series' dates: each should be possible, not far ahead, and borne out by the link. */
function fitOf(members: Member[], order: Order, thisYear: number): number {
  let [fit, first, last] = [0, Infinity, -Infinity];
  for (const { traits, readings } of members) {
    const date = readings[order];
    if (!date || (date.year ?? 0) > thisYear + 1) continue;
    const firm = firmDates(traits);
    fit += 4;
    if (firm.some(({ year }) => year && date.year && Math.abs(year - date.year) > 1)) fit -= 2;
    if (firm.some(({ month }) => month && month === date.month)) fit += 1;
    if (date.year) [first, last] = [Math.min(first, date.year), Math.max(last, date.year)];
  }
  return fit - (last - first > WIDEST_STEP_YEARS * members.length ? 0.5 : 0);
}

/** Whether the page's dates that can be read only one way put the day or the month first. */
function habitOf(all: readonly Traits[]): Order | undefined {
  const isWhole = (date: EditionDate | undefined): boolean => Boolean(date?.year && date.day);
  let lead = 0;
  for (const { name, text, row } of all)
    for (const { readings } of [name, text, row]) lead += Number(isWhole(readings.dmy)) - Number(isWhole(readings.mdy));
  return lead === 0 ? undefined : lead > 0 ? 'dmy' : 'mdy';
}

/** The orders that fit best, the customary one first. Custom decides alone where it is strong. */
function bestOrders(members: Member[], habit: Order | undefined, thisYear: number): Order[] {
  const fits = ORDERS.map((order) => fitOf(members, order, thisYear));
  const best = ORDERS.filter((_, at) => fits[at] === Math.max(...fits));
  if (habit && best.includes('dmy') && best.includes('mdy'))
    best.splice(best.indexOf(habit === 'dmy' ? 'mdy' : 'dmy'), 1);
  const { url, text, row } = members[0].traits.link;
  const written = `${url} ${text} ${row}`;
  if (best.includes('dmy') && /[а-я]|\.ru\/|\d\d\.\d\d\.\d/i.test(written)) return ['dmy'];
  if (best.includes('ymd') && /[\u3040-\u9fff]|\.(?:jp|cn)\//.test(written)) return ['ymd'];
  const newest = (order: Order): number =>
    members.reduce((year, { readings }) => Math.max(year, readings[order]?.year ?? 0), 0);
  // Of two readings, the one that makes the series long dead is the less likely.
  const recent = Math.max(...best.map(newest));
  return best.filter((order) => newest(order) >= recent - 3 || newest(order) === 0);
}

/** With no years, January follows the December that is listed beside it. */
function wrapMonths(members: Member[], field: DatedField): void {
  const yearless = members.flatMap(({ traits: { dates } }) => (dates[field]?.year ? [] : (dates[field] ?? [])));
  const months = new Set(yearless.map(({ month }) => month ?? 0));
  if (![11, 12].some((month) => months.has(month)) || [4, 5, 6, 7, 8].some((month) => months.has(month))) return;
  for (const date of yearless) if (date.month && date.month <= 3) date.month += 12;
}

/** Fills in `dates`. A series writes its dates one way, so `03.04.25` is read as its neighbours have to be. */
export function settleDates(all: readonly Traits[], now: number): void {
  const thisYear = new Date(now).getUTCFullYear();
  // Where some six-digit numbers are no dates, the others only look like them.
  const withIds = new Set(all.filter(({ name }) => name.id >= 1e5 && name.id < 1e6).map(({ name }) => name.joined));
  for (const traits of all) {
    if (withIds.has(traits.name.joined) && traits.name.sixDigits)
      traits.name = { ...traits.name, readings: {}, id: traits.name.sixDigits };
  }
  const habit = habitOf(all);
  for (const field of DATED_FIELDS.toReversed()) {
    const series = new Map<string, Member[]>();
    for (const traits of all) {
      const readings = readingsOf(traits, field);
      if (Object.keys(readings).length === 0) continue;
      const key = `${signatureOf(traits.name.words)}|${isDated(traits[field])}`;
      if (!series.has(key)) series.set(key, []);
      series.get(key)?.push({ traits, readings });
    }
    for (const members of series.values()) {
      const [order, other] = bestOrders(members, habit, thisYear);
      for (const { traits, readings } of members) {
        const date = { ...(readings[order] ?? Object.values(readings)[0]) };
        const stated =
          field === 'name' && traits.name.sixDigits ? (traits.dates.text ?? traits.dates.row)?.year : undefined;
        if ((date.year ?? 0) > thisYear + 30 || (stated && date.year && Math.abs(stated - date.year) > 1)) continue;
        const year = date.year ?? DATED_FIELDS.map((each) => traits.dates[each]?.year).find(Boolean);
        traits.dates[field] = year ? { ...date, year } : date;
        const otherDate = field === 'name' ? readings[other] : undefined;
        if (otherDate?.year && otherDate.day) traits.otherDate = otherDate;
      }
      wrapMonths(members, field);
    }
  }
}
