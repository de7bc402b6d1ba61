import { comparePeriods, dateOf } from './edition.ts';
import { dateLikeness, folderLikeness, kindLikeness } from './form-likeness.ts';
import { innerLikeness, numberLikeness } from './name-numbers.ts';
import type { Survey } from './survey.ts';
import { type DatedField, isDated, type Traits } from './traits.ts';
import { type Factor, letterLikeness, productOf, softened, wordLikeness } from './word-likeness.ts';
import { isContrasting } from './word-roles.ts';
import type { Words } from './words.ts';

export interface Likeness {
  score: number;
  reasons: string[];
  /** Something in it speaks for another series. */
  isContradicted?: boolean;
}

/** A factor above this is too slight to contradict the others. */
const MINOR = 0.85;

function nameLikeness(old: Traits, fresh: Traits, { weightOf }: Survey): Factor | undefined {
  if (old.name.joined && old.name.joined === fresh.name.joined) return { value: 1, reason: 'the same file name' };
  const [before, after] = [old, fresh].map(({ name, text, folder }) => ({
    words: name.words,
    elsewhere: [text.words, folder.words],
  }));
  const byWords = wordLikeness('file name', before, after, weightOf);
  const byLetters = letterLikeness(old.name, fresh.name);
  return byLetters && byWords && byLetters.value > byWords.value ? byLetters : byWords;
}

function titleLikeness(old: Traits, fresh: Traits, { weightOf }: Survey, countsEditions: boolean): Factor | undefined {
  const [before, after] = [old, fresh].map((traits) => ({
    words: countsEditions ? traits[traits.titleFrom].words : traits.title,
    elsewhere: [traits.name.words],
  }));
  return wordLikeness(fresh.titleFrom === 'text' ? 'link text' : 'row', before, after, weightOf);
}

/** The least alike of the row, the column and the heading. */
function placeLikeness(old: Traits, fresh: Traits, { weightOf }: Survey): Factor | undefined {
  const parts = (['row', 'column', 'heading'] as const).flatMap((part) => {
    if (part === 'row' && old.titleFrom === 'row' && fresh.titleFrom === 'row') return [];
    const [before, after] = [old, fresh].map((each) => ({ words: each[part].words, elsewhere: [each.text.words] }));
    return wordLikeness(part, before, after, weightOf) ?? [];
  });
  return parts.sort((a, b) => a.value - b.value)[0];
}

/** The ways in which a link can be known for the same series. The most convincing one counts. */
function proofs(old: Traits, fresh: Traits, survey: Survey): Factor[][] {
  const name = nameLikeness(old, fresh, survey);
  const numbers = numberLikeness(old, fresh, survey);
  const inner = innerLikeness(old, fresh, survey);
  const countsInName =
    old.name.joined === fresh.name.joined && inner.value === 1 && numbers.value < 1 && numbers.value >= 0.85;
  const countsEditions = countsInName || (numbers.value === 1 && survey.countsPeriods(fresh, 'title'));
  const title = titleLikeness(old, fresh, survey, countsEditions);
  const place = placeLikeness(old, fresh, survey);
  const hasOnlyPlace = old.name.joined.length <= 2 && old.title.size < 2;
  // "Minutes" or "Spanish" tells the links of one row apart, and says nothing of which row.
  const isLabel = old.title.size > 0 && [...old.title.keys()].every(isContrasting);
  const across = (a: Words, b: Words): Factor | undefined =>
    wordLikeness('wording', { words: a }, { words: b }, survey.weightOf);
  const all: Factor[][] = [];
  if (name) {
    const isShared = survey.sharesName(fresh);
    const isPlain = old.name.words.size < 2;
    // `(1)` marks a name that was taken. Under other words, it was taken by another file.
    const isNamesake = title?.value === 0 && old.name.revision !== fresh.name.revision && !dateOf(fresh);
    const titleFloor =
      isShared || isNamesake ? 0.3 : (isPlain || name.value < 1) && fresh.titleFrom === 'text' ? 0.5 : 0.68;
    const placeFloor = hasOnlyPlace ? 0.4 : isShared || (isLabel && name.value < 0.7) ? 0.55 : 0.95;
    const folder = folderLikeness(old, fresh, title?.value !== 1 && (isShared || isPlain));
    all.push([name, numbers, inner, softened(title, titleFloor), softened(place, placeFloor), folder]);
  }
  if (title) {
    const isShared = survey.sharesTitle(fresh);
    const contradicts = numbers.contradicts || inner.contradicts || (name?.contradicts && (isShared || name.value > 0));
    const renamed = name && {
      ...name,
      value: name.value * numbers.value * inner.value,
      contradicts: Boolean(contradicts),
    };
    const standsAlone = !isShared && !isLabel && renamed !== undefined && old.title.size >= (renamed.value > 0 ? 2 : 3);
    const strict = { ...title, value: title.value ** 1.5 * 0.97 };
    const isSiblingsName = name?.isPointed && old[old.titleFrom].words.size <= 2 && old.name.words.size >= 2;
    // A new name comes with a new edition. Another name for the very same period is another file.
    const isAlongside = name?.isPointed && comparePeriods(fresh, old) === 0 && dateOf(fresh) !== undefined;
    const nameFloor =
      isShared || name?.isOpposed
        ? 0.25
        : isSiblingsName || isAlongside
          ? 0.4
          : fresh.titleFrom === 'row' || old.title.size < 2
            ? 0.6
            : 0.76;
    all.push([
      strict,
      softened(renamed, nameFloor),
      softened(place, standsAlone ? 0.9 : hasOnlyPlace ? 0.4 : 0.5),
      folderLikeness(old, fresh, false),
    ]);
  } else if (!name) {
    const crossed = across(old.name.words, fresh.title) ?? across(old.title, fresh.name.words);
    if (crossed) all.push([crossed, { value: 0.85 }]);
    else all.push([namelessLikeness(old, fresh), numbers, softened(place, 0.3), folderLikeness(old, fresh, true)]);
  }
  // With its text unknown, the old name may be all that says what the new link's text says.
  const spelt =
    name?.value === 0 && old.title.size === 0 && old.name.words.size >= 2 && across(old.name.words, fresh.title);
  if (spelt) all.push([spelt, { value: 0.85 }, numbers, inner]);
  return all;
}

/** `02-01.xls` may be a table's number. It is a date if its folder has one too. */
const isSurelyDated = (traits: Traits, field: DatedField): boolean =>
  traits.dates[field] !== undefined &&
  (isDated(traits[field]) || traits.dates.folder?.month === traits.dates[field].month);

/** For links with no words at all, such as `2024-03.pdf`. */
function namelessLikeness(old: Traits, fresh: Traits): Factor {
  const areBare = [old, fresh].every(({ name }) => name.words.size === 0);
  const [before, after] = [old, fresh].map(({ name }) => [name.id || [], name.numbers].flat().join('.'));
  if (areBare && before && before === after) return { value: 0.9, reason: 'the same file name' };
  const inBoth = (['name', 'text', 'row'] as const).some((field) =>
    [old, fresh].every((each) => isSurelyDated(each, field)),
  );
  const areVersions = old.name.version.length > 0 && fresh.name.version.length > 0;
  if (areBare && (inBoth || areVersions))
    return { value: 0.88, reason: 'named by its date alone, as the last one was' };
  return { value: areBare ? 0.4 : 0.1, reason: 'no words to know it by', contradicts: true };
}

/** How likely it is that two links are editions of one series: a product of factors, each with its reason. */
export function likeness(old: Traits, fresh: Traits, survey: Survey): Likeness {
  const [proof] = proofs(old, fresh, survey).sort((a, b) => productOf(b) - productOf(a));
  const factors = [...(proof ?? [{ value: 0 }]), kindLikeness(old, fresh), dateLikeness(old, fresh)];
  const likely = {
    score: productOf(factors),
    reasons: factors.flatMap(({ reason }) => reason ?? []),
    isContradicted: factors.some(({ value, contradicts }) => contradicts && value < MINOR),
  };
  if (old.link.url !== fresh.link.url) return likely;
  // Numbered addresses are handed round among tables when one is added, so even the same address needs its title.
  const title = titleLikeness(old, fresh, survey, false);
  const isReused =
    old.name.joined.replace(/#.*/, '').length <= 5 && old.titleFrom === 'text' && (title?.value ?? 1) < 0.3;
  return isReused
    ? { score: 0.5, reasons: ['the same address', title?.reason ?? ''] }
    : { score: 1, reasons: ['the same address'] };
}
