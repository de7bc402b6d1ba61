import type { EditionDate } from './date-notations.ts';
import { compareDates } from './dates.ts';
import { DATED_FIELDS, type DatedField, isDated, type Traits } from './traits.ts';

function compareLists(a: readonly number[], b: readonly number[]): number | undefined {
  if (a.length === 0 || b.length === 0) return undefined;
  for (let at = 0; at < Math.max(a.length, b.length); at++)
    if ((a[at] ?? 0) !== (b[at] ?? 0)) return (a[at] ?? 0) - (b[at] ?? 0);
  return 0;
}

const versionOf = ({ name, text, folder }: Traits): number[] =>
  [name, text, folder].find(({ version }) => version.length > 0)?.version ?? [];

const issueOf = ({ name, text, row }: Traits): number[] =>
  [name, text, row].find(({ issue }) => issue.length > 0)?.issue ?? [];

/** The date that the link states outright, the most telling place first. */
export function dateOf({ name, dates }: Traits): EditionDate | undefined {
  const stated = [isDated(name) ? dates.name : undefined, dates.text, dates.row, dates.heading, dates.folder];
  return stated.find((date) => date?.year);
}

function byDates(a: EditionDate | undefined, b: EditionDate | undefined): number | undefined {
  return a && b ? compareDates(a, b) : undefined;
}

/** The first that tells them apart; else 0 if any could be compared at all. */
function firstOf(orders: (number | undefined)[]): number | undefined {
  return orders.find(Boolean) ?? (orders.includes(0) ? 0 : undefined);
}

/** Positive if `a` covers a later period or version than `b`, 0 if the same, undefined if nothing tells. */
export function comparePeriods(a: Traits, b: Traits): number | undefined {
  const by = (field: DatedField): number | undefined => byDates(a.dates[field], b.dates[field]);
  const inNames = isDated(a.name) && isDated(b.name) ? by('name') : undefined;
  // A name with a year counts its versions afresh each year.
  const inYears = isDated(a.name) !== isDated(b.name) ? by('text') : undefined;
  const stated = firstOf([inNames, inYears, compareLists(versionOf(a), versionOf(b)), by('text')]);
  const byIssue = compareLists(issueOf(a), issueOf(b));
  if (stated || (stated === 0 && dateOf(a)?.month && dateOf(b)?.month)) return stated || (byIssue ?? 0);
  const around = firstOf([by('row'), by('heading'), by('folder')]);
  return firstOf(stated === 0 ? [byIssue, around, 0] : [around, byIssue]) ?? byDates(dateOf(a), dateOf(b));
}

/** Files with one telling name and the same words are ordered by their folders: by a short year, or an upload's number. */
function byUpload(a: Traits, b: Traits): number | undefined {
  const isOneFile = DATED_FIELDS.every((part) => a[part].joined === b[part].joined);
  if (!isOneFile || a.name.joined.length + a.text.joined.length < 8) return undefined;
  const [ours, theirs] = [a, b].map(({ link }) => Number(/\/[a-z]+([12]\d)\/[^/]*$/i.exec(link.url)?.[1]));
  if (a.text.joined && ours - theirs) return ours - theirs;
  if (a.name.joined.length < 8) return undefined;
  return (a.folder.id && b.folder.id && a.folder.id - b.folder.id) || undefined;
}

/** The same for two links of one series, in which a counter, a later upload or a revision also makes an edition newer. */
export function compareEditions(a: Traits, b: Traits): number | undefined {
  const sameCount = a.name.numbers.length === b.name.numbers.length;
  return firstOf([
    comparePeriods(a, b),
    byDates(a.dates.name, b.dates.name),
    sameCount ? compareLists(a.name.numbers.map(Number), b.name.numbers.map(Number)) : undefined,
    byDates(a.dates.row, b.dates.row),
    byDates(a.dates.folder, b.dates.folder),
    a.name.revision - b.name.revision || a.text.revision - b.text.revision || undefined,
    byUpload(a, b),
  ]);
}

/** Whether `a` is plainly from before `b`. Bare months and small counters start again each year, so they do not show it. */
export function isOlder(a: Traits, b: Traits): boolean {
  const isRenamed = a.name.joined !== b.name.joined;
  if (((isRenamed ? comparePeriods : compareEditions)(a, b) ?? 0) >= 0) return false;
  if (isRenamed && (byDates(a.otherDate ?? a.dates.name, b.otherDate ?? b.dates.name) ?? 0) > 0) return false;
  const hasYears = [a, b].every((each) => dateOf(each) ?? each.dates.name?.year);
  return hasYears || versionOf(b).length > 0 || (!b.dates.name && Number(b.name.numbers[0]) > 12);
}

/** Whether reading their dates the other way round would put them in the other order. */
export function dependsOnReading(a: Traits, b: Traits): boolean {
  const other = byDates(a.otherDate, b.otherDate) ?? 0;
  return other * (byDates(a.dates.name, b.dates.name) ?? 0) < 0;
}
