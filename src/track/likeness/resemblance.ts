import { folderLikeness, kindLikeness } from './form-likeness.ts';
import type { Traits } from './traits.ts';
import { isContrasting, isLoose } from './word-roles.ts';
import { abbreviates, isMisspelt, type Words } from './words.ts';

/** `retyped`: words are only added, dropped or misspelt. `altered`: most stay, and some stand in others' place. */
type Resemblance = 'retyped' | 'altered';

const LEAST_KIN_TYPE = 0.85;
const SWAPPED_FOLDER = 0.55;
/** Fewer shared words than this, with one swapped, is just how siblings are named. */
const LONG_NAME = 3;
const LONG_ROW = 4;

function ofWords(old: Words, fresh: Words): Resemblance | undefined {
  if (abbreviates(old, fresh) || abbreviates(fresh, old)) return 'retyped';
  const [before, after] = [old, fresh].map((words) => [...words].filter(([key]) => !isLoose(key)));
  const lackedBy = (others: Words, words: [string, string][]): string[] =>
    words
      .filter(([key, word]) => !others.has(key) && ![...others.values()].some((other) => isMisspelt(word, other)))
      .map(([key]) => key);
  const [missing, extra] = [lackedBy(fresh, before), lackedBy(old, after)];
  const shared = before.length - missing.length;
  const apart = [...missing, ...extra];
  if (shared === 0 || apart.some((key) => isContrasting(key) || /^[#=]/.test(key))) return undefined;
  if (missing.length === 0 || extra.length === 0) return apart.length <= shared ? 'retyped' : undefined;
  return shared >= LONG_NAME && apart.length <= shared ? 'altered' : undefined;
}

/** Numbers that only come or go may be anything. One in another's place is a table's. */
function isRenumbered(old: Traits, fresh: Traits): boolean {
  const [before, after] = [old, fresh].map(({ name }) => [...name.inner, ...name.numbers].map(Number));
  const hasOwn = (ours: number[], theirs: number[]): boolean => ours.some((number) => !theirs.includes(number));
  return hasOwn(before, after) && hasOwn(after, before);
}

/** A long row may have been cut in its last word, and its numbers are times and addresses. */
const titleOf = ({ title, titleFrom, row }: Traits): Words =>
  titleFrom === 'row' && row.words.size > LONG_ROW ? new Map([...row.words].slice(0, -1)) : title;

/** A looser test than likeness, for a link that time already speaks for: could its name be the old one, typed anew? */
export function resemblance(old: Traits, fresh: Traits): Resemblance | undefined {
  if (kindLikeness(old, fresh).value < LEAST_KIN_TYPE || isRenumbered(old, fresh)) return undefined;
  const folder = folderLikeness(old, fresh, false);
  if (folder.contradicts && folder.value <= SWAPPED_FOLDER) return undefined;
  const [before, after] = [old, fresh].map(titleOf);
  if (before.size > 0 && after.size > 0 && ofWords(before, after) !== 'retyped') return undefined;
  return ofWords(old.name.words, fresh.name.words);
}
