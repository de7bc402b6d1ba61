import { isFileType, typeLikeness } from './file-type.ts';
import { isDated, type Traits } from './traits.ts';
import { type Factor, softened, wordLikeness } from './word-likeness.ts';
import { signatureOf, type Words } from './words.ts';

/** A move to other folders says little. One folder swapped for another, in the same place, marks a sibling. */
export function folderLikeness(old: Traits, fresh: Traits, isTelling: boolean): Factor {
  const [before, after] = [old, fresh].map(({ folder, name }) => ({ words: folder.words, elsewhere: [name.words] }));
  const factor = wordLikeness('folder', before, after, () => 1);
  const only = (a: Words, b: Words): number => [...a.keys()].filter((key) => !b.has(key)).length;
  const [gone, come] = [only(before.words, after.words), only(after.words, before.words)];
  if (!factor) return gone + come === 0 ? { value: 1 } : { value: isTelling ? 0.8 : 0.96, reason: 'another folder' };
  const hasSameTitle = old.title.size > 0 && signatureOf(old.title) === signatureOf(fresh.title);
  const isNameless = old.name.words.size === 0;
  const depthOf = ({ link }: Traits): number => link.url.split('/').length;
  const isSwap = gone + come > 0 && gone <= 1 && come <= 1 && factor.contradicts && depthOf(old) === depthOf(fresh);
  return isSwap
    ? {
        ...factor,
        value:
          isTelling || (isNameless && factor.isPointed) ? 0.4 : hasSameTitle || old.name.words.size >= 3 ? 0.7 : 0.55,
      }
    : softened({ ...factor, contradicts: false }, isTelling ? 0.35 : 0.9);
}

export function kindLikeness(old: Traits, fresh: Traits): Factor {
  if (old.format && fresh.format && old.format !== fresh.format)
    return { value: 0.75, reason: `it holds ${fresh.format}, not ${old.format}` };
  if (old.type === fresh.type) return { value: old.isDownload && !fresh.isDownload ? 0.5 : 1 };
  if (old.type && fresh.type)
    return { value: typeLikeness(old.type, fresh.type), reason: `${fresh.type}, not ${old.type}`, contradicts: true };
  if (isFileType(fresh.type) || fresh.isDownload) return { value: 0.88, reason: 'its type cannot be compared' };
  return { value: 0.3, reason: 'it seems to be a page, not a file', contradicts: true };
}

export function dateLikeness(old: Traits, fresh: Traits): Factor {
  const [before, after] = [old, fresh].map(({ name }) => isDated(name) || name.version.length > 0);
  if (before !== after) return { value: 0.92, reason: after ? 'the name gains a date' : 'the name has no date' };
  if (before && old.name.isSpan !== fresh.name.isSpan)
    return { value: 0.8, reason: fresh.name.isSpan ? 'a span of years, not one' : 'one year, not a span' };
  const [a, b] = [old, fresh].map(({ dates }) => Object.keys(dates.name ?? {}).length);
  return before && a !== b ? { value: 0.95, reason: 'a date of another shape' } : { value: 1 };
}
