import { comparePeriods } from './edition.ts';
import type { Survey } from './survey.ts';
import { isDated, type Traits } from './traits.ts';
import type { Factor } from './word-likeness.ts';

/** A small number inside a name is the series' own, unless it changes with the date and stands alone on the page. */
export function innerLikeness(old: Traits, fresh: Traits, survey: Survey): Factor {
  const [before, after] = [old, fresh].map(({ name }) => name.inner.join(' '));
  if (before === after) return { value: 1 };
  const reason = `numbered ${after || 'with nothing'}, not ${before || 'unnumbered'}`;
  // One that comes or goes does so with its word, which has been counted.
  const isAdded = `${before} `.startsWith(`${after} `) || `${after} `.startsWith(`${before} `) || !before || !after;
  if (isAdded) return { value: old.name.joined === fresh.name.joined ? 0.7 : 1, reason };
  // A name that has its month needs no counter.
  const mayCount = !old.dates.name?.month || survey.countsPeriods(fresh, 'name');
  return {
    value: mayCount && comparePeriods(fresh, old) && !survey.hasInnerRivals(fresh) ? 0.72 : 0.3,
    reason,
    contradicts: true,
  };
}

/** The name's one number is a short year if it keeps step with the year of the name or the folder. */
function keepsStep(old: Traits, fresh: Traits): boolean {
  const lags = (field: 'name' | 'folder'): number[] =>
    [old, fresh].map(({ name, dates }) => 2000 + Number(name.numbers.join()) - (dates[field]?.year ?? Number.NaN));
  return [lags('name'), lags('folder')].some(([before, after]) => before === after && Math.abs(before) <= 1);
}

/** Judges the other bare numbers in two names: do they count editions, as in `rates_241`, or name series, as in `demo14`? */
export function numberLikeness(old: Traits, fresh: Traits, survey: Survey): Factor {
  const [before, after] = [old, fresh].map(({ name }) => name.numbers.map(Number).join('.'));
  const isOtherCode = old.name.id !== fresh.name.id && old.name.id > 0 && isDated(fresh.name) && survey.hasCodes(fresh);
  if (isOtherCode) return { value: 0.5, reason: `numbered ${fresh.name.id}, not ${old.name.id}`, contradicts: true };
  if (before === after) return { value: 1 };
  const ofEither = {
    value: 0.5,
    reason: `${after} for ${before} may be another edition or another table`,
    contradicts: true,
  };
  const ofSeries = {
    value: 0.3,
    contradicts: true,
    reason: `numbered ${after || 'with nothing'}, not ${before || 'unnumbered'}`,
  };
  const ofEdition = (value: number): Factor => ({
    value,
    reason: `the number ${after || before} is taken for the edition's`,
  });
  if (!before || !after) {
    const becameDate = isDated(old.name) !== isDated(fresh.name) && isDated((before ? fresh : old).name);
    return becameDate ? ofEdition(0.85) : survey.isNumberedSeries(fresh) ? ofSeries : ofEdition(0.72);
  }
  if (isDated(old.name) && keepsStep(old, fresh)) return ofEdition(0.9);
  if (survey.isNumberedSeries(fresh) || old.name.version.length > 0) return ofSeries;
  const mayBeMonth =
    old.name.numbers.length === 1 &&
    Number(before) <= 12 &&
    old.name.joined.length > 2 &&
    !(survey.recurs(old) && fresh.dates.folder?.month);
  const isOutlived = survey.recurs(old) || survey.recurs(fresh) || survey.isNumberedSeries(old);
  if (!mayBeMonth && (isOutlived || (!isDated(old.name) && survey.hasTables(fresh)))) return ofSeries;
  const isCounted =
    !/\./.test(before + after) && Number(after) > Number(before) && (comparePeriods(fresh, old) ?? 0) > 0;
  const isUploadId = Number(before) >= 1000 && Number(after) - Number(before) > 50;
  if (isCounted && (isUploadId || survey.countsPeriods(fresh, 'name'))) return ofEdition(0.85);
  if (isCounted && isDated(old.name) && old.dates.name?.month) return ofEither;
  // A name that has its date needs no counter, unless the date is only a year.
  if (isDated(old.name) && isDated(fresh.name))
    return old.dates.name?.month || /\./.test(before) ? ofSeries : ofEdition(0.72);
  if (old.name.numbers.length !== fresh.name.numbers.length) return ofEdition(0.65);
  const changed = old.name.numbers.filter((number, at) => number !== fresh.name.numbers[at]).length;
  if (changed > 1 && old.name.joined.length === 1 && !old.dates.name) return ofEither;
  if (comparePeriods(fresh, old) || fresh.text.readings.ymd) return ofEdition(0.95);
  const stem = fresh.link.url.replace(/[?#].*/, '').replace(/.*\//, '');
  // Two digits that lead a name and rise are its year.
  const [from, to] = [old, fresh].map(({ link }) => Number(/\/(1[5-9]|2\d)[a-z][^/]*$/i.exec(link.url)?.[1]));
  if (to > from && old.name.numbers.slice(1).join() === fresh.name.numbers.slice(1).join()) return ofEdition(0.85);
  const isCode = /^\d\d?[-_.]\D*[a-z]|^\d\d?[-_.]\d\d?[-_][a-z]|^[a-z]+[-_]?\d\d?\.\w+$/i.test(stem);
  const countsDown = /^\d$/.test(before) && Number(after) < Number(before);
  return isCode || countsDown || old.name.joined.length <= 2 ? ofEither : ofEdition(0.85);
}
