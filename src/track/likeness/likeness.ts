import { isFileType, typeLikeness } from './file-type.ts';
import { innerLikeness, numberLikeness } from './name-numbers.ts';
import type { Survey } from './survey.ts';
import { type DatedField, isDated, type Traits } from './traits.ts';
import { type Factor, letterLikeness, productOf, softened, wordLikeness } from './word-likeness.ts';
import { signatureOf, type Words } from './words.ts';

export interface Likeness {
  score: number;
  reasons: string[];
}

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

/** A move to other folders says little. One folder swapped for another, in the same place, marks a sibling. */
function folderLikeness(old: Traits, fresh: Traits, isTelling: boolean): Factor {
  const [before, after] = [old, fresh].map(({ folder, name }) => ({ words: folder.words, elsewhere: [name.words] }));
  const factor = wordLikeness('folder', before, after, () => 1);
  const only = (a: Words, b: Words): number => [...a.keys()].filter((key) => !b.has(key)).length;
  const [gone, come] = [only(before.words, after.words), only(after.words, before.words)];
  if (!factor) return gone + come === 0 ? { value: 1 } : { value: isTelling ? 0.8 : 0.96, reason: 'another folder' };
  const hasSameTitle = old.title.size > 0 && signatureOf(old.title) === signatureOf(fresh.title);
  const depthOf = ({ link }: Traits): number => link.url.split('/').length;
  const isSwap = gone === 1 && come === 1 && depthOf(old) === depthOf(fresh);
  return isSwap
    ? { ...factor, value: isTelling ? 0.4 : hasSameTitle ? 0.7 : 0.55 }
    : softened(factor, isTelling ? 0.35 : 0.9);
}

function kindLikeness(old: Traits, fresh: Traits): Factor {
  if (old.type === fresh.type) return { value: old.isDownload && !fresh.isDownload ? 0.5 : 1 };
  if (old.type && fresh.type)
    return { value: typeLikeness(old.type, fresh.type), reason: `${fresh.type}, not ${old.type}` };
  if (isFileType(fresh.type) || fresh.isDownload) return { value: 0.88, reason: 'its type cannot be compared' };
  return { value: 0.3, reason: 'it seems to be a page, not a file' };
}

function dateLikeness(old: Traits, fresh: Traits): Factor {
  const [before, after] = [old, fresh].map(({ name }) => isDated(name) || name.version.length > 0);
  if (before !== after) return { value: 0.92, reason: after ? 'the name gains a date' : 'the name has no date' };
  const [a, b] = [old, fresh].map(({ dates }) => Object.keys(dates.name ?? {}).length);
  return before && a !== b ? { value: 0.95, reason: 'a date of another shape' } : { value: 1 };
}

/** The ways in which a link can be known for the same series. The most convincing one counts. */
function proofs(old: Traits, fresh: Traits, survey: Survey): Factor[][] {
  const name = nameLikeness(old, fresh, survey);
  const numbers = numberLikeness(old, fresh, survey);
  const inner = innerLikeness(old, fresh, survey);
  const countsInName = old.name.joined === fresh.name.joined && numbers.value < 1 && numbers.value >= 0.85;
  const countsEditions = countsInName || (numbers.value === 1 && survey.countsPeriods(fresh, 'title'));
  const title = titleLikeness(old, fresh, survey, countsEditions);
  const place = placeLikeness(old, fresh, survey);
  const all: Factor[][] = [];
  if (name) {
    const isShared = survey.sharesName(fresh);
    const isPlain = old.name.words.size < 2;
    const titleFloor = isShared ? 0.3 : (isPlain || name.value < 1) && fresh.titleFrom === 'text' ? 0.5 : 0.68;
    const folder = folderLikeness(old, fresh, title?.value !== 1 && (isShared || isPlain));
    all.push([name, numbers, inner, softened(title, titleFloor), softened(place, isShared ? 0.55 : 0.95), folder]);
  }
  if (title) {
    const isShared = survey.sharesTitle(fresh);
    const renamed = name && { ...name, value: name.value * numbers.value * inner.value };
    const standsAlone = !isShared && renamed !== undefined && old.title.size >= (renamed.value > 0 ? 2 : 3);
    const strict = { ...title, value: title.value ** 1.5 * 0.97 };
    const nameFloor = isShared ? 0.25 : fresh.titleFrom === 'row' || old.title.size < 2 ? 0.6 : 0.76;
    all.push([
      strict,
      softened(renamed, nameFloor),
      softened(place, standsAlone ? 0.9 : 0.5),
      folderLikeness(old, fresh, false),
    ]);
  } else if (!name) {
    const across = (a: Words, b: Words): Factor | undefined =>
      wordLikeness('wording', { words: a }, { words: b }, survey.weightOf);
    const crossed = across(old.name.words, fresh.title) ?? across(old.title, fresh.name.words);
    if (crossed) all.push([crossed, { value: 0.85 }]);
    else all.push([namelessLikeness(old, fresh), numbers, softened(place, 0.3), folderLikeness(old, fresh, true)]);
  }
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
  return { value: areBare ? 0.4 : 0.1, reason: 'no words to know it by' };
}

/** How likely it is that two links are editions of one series: a product of factors, each with its reason. */
export function likeness(old: Traits, fresh: Traits, survey: Survey): Likeness {
  const [proof] = proofs(old, fresh, survey).sort((a, b) => productOf(b) - productOf(a));
  const factors = [...(proof ?? [{ value: 0 }]), kindLikeness(old, fresh), dateLikeness(old, fresh)];
  const likely = { score: productOf(factors), reasons: factors.flatMap(({ reason }) => reason ?? []) };
  if (old.link.url !== fresh.link.url) return likely;
  // Numbered addresses are handed round among tables when one is added, so even the same address needs its title.
  const title = titleLikeness(old, fresh, survey, false);
  const isReused =
    old.name.joined.replace(/#.*/, '').length <= 5 && old.titleFrom === 'text' && (title?.value ?? 1) < 0.3;
  return isReused
    ? { score: 0.5, reasons: ['the same address', title?.reason ?? ''] }
    : { score: 1, reasons: ['the same address'] };
}
