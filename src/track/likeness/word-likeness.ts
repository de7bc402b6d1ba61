import type { Label } from './label.ts';
import { isContrasting, isLoose } from './word-roles.ts';
import { abbreviates, isMisspelt, type Words } from './words.ts';

/** A part of the likeness, from 0 to 1, and what a person would say of it. */
export interface Factor {
  value: number;
  reason?: string;
  /** It speaks for another series, where a low value alone may be only a lack of proof. */
  contradicts?: boolean;
  /** The two differ just as siblings are named: by one word for another, or by a word of contrast. */
  isPointed?: boolean;
  /** One word of contrast stands for another: agenda for minutes. */
  isOpposed?: boolean;
}

/** A word put in another's place is the mark of a sibling. One that is only added or dropped may be a rewording. */
const SWAPPED = 0.45;
const ADDED = 0.74;
/** When only loose words differ, and what such a word weighs. */
const RETYPED = 0.88;
const LOOSE = 0.3;
/** For a word that the other link has too, in another place. */
const MOVED = 0.04;
/** Enough to ask about a newer file, and too little to lock on to it. */
const ONE_LETTER_OFF = 0.46;
/** Shanxi is not Shaanxi, so a slip of the pen counts only where time speaks for it too. */
const MISSPELT = 0.2;
const LONGER_THAN_A_WORD = 15;

const quoted = (words: [string, string][]): string =>
  `"${words
    .slice(0, 4)
    .map(([, word]) => word)
    .join(' ')}"`;

/** In an unspaced script, a word put in the middle takes away the one pair of characters that it parts. */
function isSplit(lost: [string, string][], others: Words): boolean {
  const [first, second] = lost[0][0];
  if (lost.length > 1 || !/\p{sc=Han}/u.test(first)) return false;
  const keys = [...others.keys()];
  return keys.some((key) => key[0] === first) && keys.some((key) => key[1] === second);
}

export interface Wording {
  words: Words;
  /** The link's other words. */
  elsewhere?: readonly Words[];
}

/** Compares the words of one part of two links. `what` names that part. Undefined if either has none. */
export function wordLikeness(
  what: string,
  old: Wording,
  fresh: Wording,
  weightOf: (key: string) => number,
): Factor | undefined {
  if (old.words.size === 0 || fresh.words.size === 0) return undefined;
  let [shared, apart, moved] = [0, 0, 0];
  const [missing, extra] = [
    [old, fresh],
    [fresh, old],
  ].map(([one, other]) =>
    [...one.words].filter(([key]) => {
      if (other.words.has(key)) shared += weightOf(key);
      else if (other.elsewhere?.some((words) => words.has(key))) moved++;
      else {
        apart += weightOf(key) * (isLoose(key) ? LOOSE : 1);
        return true;
      }
      return false;
    }),
  );
  const isOpposed = [missing, extra].every((words) => words.some(([key]) => isContrasting(key)));
  if (shared === 0) return { value: 0, reason: `another ${what}`, contradicts: true, isOpposed };
  const overlap = (shared / (shared + apart)) * (1 - Math.min(moved, 4) * MOVED);
  if (apart === 0) return { value: overlap, reason: moved ? `the ${what} is reworded` : `the same ${what}` };
  const isSwap = missing.length > 0 && extra.length > 0;
  const telling = [missing, extra].filter((words) => words.some(([key]) => !isLoose(key))).length;
  const contrasts = [...missing, ...extra].some(([key]) => isContrasting(key));
  const isReplaced = isSwap && !isSplit(missing, fresh.words) && !isSplit(extra, old.words);
  const cost =
    contrasts || (isReplaced && telling === 2) ? SWAPPED : isSwap ? ADDED * RETYPED : telling === 1 ? ADDED : RETYPED;
  const change = isSwap
    ? `has ${quoted(extra)} for ${quoted(missing)}`
    : extra.length > 0
      ? `adds ${quoted(extra)}`
      : `lacks ${quoted(missing)}`;
  return {
    value: overlap * cost,
    reason: `the ${what} ${change}`,
    contradicts: contrasts || isReplaced,
    isOpposed,
    isPointed: contrasts || (missing.length === 1 && extra.length === 1),
  };
}

/** Sees what words do not: a name that is one letter off, or what is added to words that are run together. */
export function letterLikeness(old: Label, fresh: Label): Factor | undefined {
  if (![old, fresh].every(({ joined }) => /^[a-z]+$/.test(joined))) return undefined;
  const [short, long] = [old.joined, fresh.joined].sort((a, b) => a.length - b.length);
  let head = 0;
  while (head < short.length && short[head] === long[head]) head++;
  const isOneOff = short.length >= 6 && short.length === long.length && short.slice(head + 1) === long.slice(head + 1);
  if (isOneOff) return { value: ONE_LETTER_OFF, reason: 'the file name differs by a letter', contradicts: true };
  if (
    [...old.words.values()].some((word) =>
      [...fresh.words.values()].some((other) => word !== other && isMisspelt(word, other)),
    )
  )
    return { value: MISSPELT, reason: 'a word of the file name is spelt otherwise' };
  if (abbreviates(old.words, fresh.words) || abbreviates(fresh.words, old.words))
    return { value: MISSPELT, reason: 'one file name is the initials of the other' };
  if (![...old.words.values(), ...fresh.words.values()].some(({ length }) => length >= LONGER_THAN_A_WORD))
    return undefined;
  if (!long.includes(short) && !long.endsWith(short.slice(head))) return undefined;
  return {
    value: (ADDED * 2 * short.length) / (short.length + long.length),
    reason: 'a longer or shorter form of the file name',
  };
}

/** The factor with its worst case raised to `floor`, for evidence that counts only so much. */
export function softened(factor: Factor | undefined, floor: number): Factor {
  return factor ? { ...factor, value: floor + (1 - floor) * factor.value } : { value: 1 };
}

export const productOf = (factors: readonly Factor[]): number =>
  factors.reduce((product, { value }) => product * value, 1);
