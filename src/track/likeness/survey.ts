import { spellDate } from './dates.ts';
import { comparePeriods, dateOf } from './edition.ts';
import { seriesKey, type Traits } from './traits.ts';
import { signatureOf, type Words } from './words.ts';

/** What a page as a whole shows about which parts of a link set its series apart. */
export interface Survey {
  /** 1 for a word of one series, less for one that many share. */
  weightOf(key: string): number;
  /** Files of the same period have this name under other titles or in other folders. */
  sharesName(traits: Traits): boolean;
  /** Files of the same period have this title under other names or in other rows. */
  sharesTitle(traits: Traits): boolean;
  /** Names that differ from this one only in a number have other titles, or are of the same day. */
  isNumberedSeries(traits: Traits): boolean;
  /** Files of the same period have this name with other long numbers, which are thus codes and not ids. */
  hasCodes(traits: Traits): boolean;
  /** Files of several periods or uploads have this very name, numbers and all. */
  recurs(traits: Traits): boolean;
  /** This name is little but a number, and files of the same period have it with others. */
  hasTables(traits: Traits): boolean;
  /** The number in the name, or else in the title, rises from period to period. */
  countsPeriods(traits: Traits, where: 'name' | 'title'): boolean;
  /** Files of the same period have this name with other small numbers inside it. */
  hasInnerRivals(traits: Traits): boolean;
}

type View = (traits: Traits) => string;

/** Tells whether any two links that agree on `same`, and `within` one group, differ on `other`. */
function variation(
  all: readonly Traits[],
  same: View,
  other: View,
  within: View = () => '',
): (traits: Traits) => boolean {
  const seen = new Map<string, string>();
  const varied = new Set<string>();
  for (const traits of all) {
    const [key, value] = [`${same(traits)} ${within(traits)}`, other(traits)];
    if (!seen.has(key)) seen.set(key, value);
    else if (seen.get(key) !== value) varied.add(same(traits));
  }
  return (traits) => varied.has(same(traits));
}

const withoutNumbers = (words: Words): string =>
  [...words.keys()]
    .filter((key) => !key.startsWith('='))
    .sort()
    .join(' ');
const period: View = (traits) =>
  `${spellDate(dateOf(traits) ?? {})} ${traits.name.version} ${traits.name.issue} ${traits.text.issue} ${traits.type}`;
const name: View = ({ name: label }) => signatureOf(label.words);
const numbers: View = ({ name: label }) => [...label.inner, ...label.numbers].join('.');
const path: View = ({ link }) => link.url.replace(/[^/]*(?:\?.*)?$/, '');
const place: View = ({ row, column, heading }) => `${row.joined} ${column.joined} ${heading.joined}`;

/** Tells whether, among three or more links that agree on `same`, the number rises with the period. */
function counter(
  all: readonly Traits[],
  same: View,
  numberOf: (traits: Traits) => number,
): (traits: Traits) => boolean {
  const groups = new Map<string, Traits[]>();
  for (const traits of all.filter(numberOf)) {
    if (!groups.has(same(traits))) groups.set(same(traits), []);
    groups.get(same(traits))?.push(traits);
  }
  const rises = (group: Traits[]): boolean =>
    new Set(group.map(numberOf)).size >= 3 &&
    group
      .sort((a, b) => numberOf(a) - numberOf(b))
      .every(
        (traits, at) =>
          at === 0 ||
          Math.sign(comparePeriods(traits, group[at - 1]) ?? 0) ===
            Math.sign(numberOf(traits) - numberOf(group[at - 1])),
      );
  const counted = new Set([...groups].filter(([, group]) => rises(group)).map(([key]) => key));
  return (traits) => counted.has(same(traits));
}

export function surveyOf(all: readonly Traits[], known: readonly Traits[]): Survey {
  const series = new Map(all.map((traits) => [seriesKey(traits), traits]));
  const counts = new Map<string, number>();
  for (const traits of series.values()) {
    for (const key of new Set([...traits.name.words.keys(), ...traits.title.keys()]))
      counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  const whole: View = (each) => `${name(each)} ${numbers(each)} ${each.type}`;
  const recursInTime = variation([...known, ...all], whole, period);
  // Only in folders of one pattern: a copy that was moved to an archive is no new upload.
  const isUploadedAgain = variation([...known, ...all], whole, path, (each) => path(each).replace(/\w*\d\w*/g, '#'));
  const counters = {
    name: counter(
      all,
      (each) => `${name(each)} ${each.type}`,
      (each) => Number(numbers(each)),
    ),
    title: counter(
      all,
      (each) => `${withoutNumbers(each.title)} ${each.type}`,
      ({ text }) => Number([...text.inner, ...text.numbers].join()),
    ),
  };
  const titlesVary = variation(
    all,
    (each) => `${name(each)} ${each.type}`,
    ({ title }) => withoutNumbers(title),
  );
  const numbersVary = variation(all, (each) => `${name(each)} ${period(each)}`, numbers);
  return {
    weightOf: (key) => 1 / (1 + 0.5 * Math.log(counts.get(key) ?? 1)),
    sharesName: variation(
      all,
      (each) => `${name(each)} ${numbers(each)}`,
      (each) => `${signatureOf(each.title)} ${signatureOf(each.folder.words)} ${place(each)}`,
      period,
    ),
    sharesTitle: variation(
      all,
      (each) => signatureOf(each.title),
      (each) => `${name(each)} ${each.name.inner} ${place(each)}`,
      period,
    ),
    hasInnerRivals: variation(all, name, (each) => `${each.name.inner}`, period),
    recurs: (traits) => recursInTime(traits) || isUploadedAgain(traits),
    hasTables: (traits) =>
      traits.name.joined.length <= 2 && dateOf(traits) !== undefined && !dateOf(traits)?.month && numbersVary(traits),
    countsPeriods: (traits, where) => counters[where](traits),
    hasCodes: variation(
      all,
      (each) => `${name(each)} ${period(each)}`,
      (each) => String(each.name.id),
    ),
    isNumberedSeries: (traits) => {
      const isOfOneDay = dateOf(traits)?.day !== undefined || Object.keys(traits.name.readings).length > 0;
      return (isOfOneDay && numbersVary(traits)) || (titlesVary(traits) && (numbersVary(traits) || !dateOf(traits)));
    },
  };
}
