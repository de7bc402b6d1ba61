import { comparePeriods } from './edition.ts';
import type { Survey } from './survey.ts';
import { isDated, type Traits } from './traits.ts';
import type { Factor } from './word-likeness.ts';

/** Judges the bare numbers in two names: do they count editions, as in `rates_241`, or name series, as in `demo14`? */
export function numberLikeness(old: Traits, fresh: Traits, survey: Survey): Factor {
  const [before, after] = [old, fresh].map(({ name }) => name.numbers.map(Number).join('.'));
  const isOtherCode = old.name.id !== fresh.name.id && old.name.id > 0 && isDated(fresh.name) && survey.hasCodes(fresh);
if (isOtherCode) return { value: 0.5, reason: `numbered ${fresh.name.id}, not ${old.name.id}` };
if (before === after) return { value: 1 };
  const ofSeries = { value: 0.3, reason: `numbered ${after || 'with nothing'}, not ${before || 'unnumbered'}` };
  const ofEdition = (value: number): Factor => ({
    value,
    reason: `the number ${after || before} is taken for the edition's`,
  });
  if (!before || !after) {
    const becameDate = isDated(old.name) !== isDated(fresh.name) && isDated((before ? fresh : old).name);
    return becameDate ? ofEdition(0.85) : survey.isNumberedSeries(fresh) ? ofSeries : ofEdition(0.72);
  }
  if (survey.isNumberedSeries(fresh) || old.name.version.length > 0) return ofSeries;
  // A name that has its date needs no counter, unless the date is only a year.
  if (isDated(old.name) && isDated(fresh.name))
    return old.dates.name?.month || /\./.test(before) ? ofSeries : ofEdition(0.72);
  if (old.name.numbers.length !== fresh.name.numbers.length) return ofEdition(0.65);
  if (comparePeriods(fresh, old) || fresh.text.readings.ymd) return ofEdition(0.95);
  const stem = fresh.link.url.replace(/[?#].*/, '').replace(/.*\//, '');
  const isCode = /^\d\d?[-_.]\D*[a-z]|^\d\d?[-_.]\d\d?[-_][a-z]|^[a-z]+[-_]?\d\d?\.\w+$/i.test(stem);
  return isCode
    ? { value: 0.5, reason: `${after} for ${before} may be another edition or another table` }
    : ofEdition(0.85);
}
