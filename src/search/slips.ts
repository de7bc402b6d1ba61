/** How unlikely each kind of slip is, as the logarithm of how many times commoner a word must be to make up for it. */
export const SLIP_COSTS = { layout: 2, joined: 4, edit: 6, split: 7 } as const;

const VOWELS = /[aeiouyаеиоуыэюяьъ]/g;

const sorted = (word: string): string => [...word].sort().join('');
const undoubled = (word: string): string => word.replace(/(.)\1+/g, '$1');
const consonants = (word: string): string => undoubled(word.replace(VOWELS, ''));

/** People swap, double and leave out letters and confuse vowels, but seldom miss a word's first letter. */
export function editCost(typed: string, meant: string, distance: number): number {
  const cost = distance * SLIP_COSTS.edit;
  if (sorted(typed) === sorted(meant) || undoubled(typed) === undoubled(meant)) return cost - 3 * distance;
  const likeness = (consonants(typed) === consonants(meant) ? 1.5 : 0) + (meant.length > typed.length ? 1.5 : 0);
  return cost - likeness + (typed[0] === meant[0] ? 0 : 2);
}

/** Whether a correction of this cost is likelier than that the typed word is a real one that no page happens to hold. */
export function isPlainSlip(typed: string, cost: number): boolean {
  return cost < SLIP_COSTS.edit || (cost === SLIP_COSTS.edit && typed.length >= 6);
}

/** How many edits may lie between a word and the one that was meant. In a short word, two make another word. */
export function editsAllowed(word: string): 0 | 1 | 2 {
  return word.length < 3 ? 0 : word.length < 6 ? 1 : 2;
}

/** A word in lower case, with the capitals of the one that it replaces. */
export function inCaseOf(typed: string, word: string): string {
  if (typed === typed.toLowerCase()) return word;
  if (typed.length > 1 && typed === typed.toUpperCase()) return word.toUpperCase();
  return typed[0] === typed[0].toLowerCase() ? word : word[0].toUpperCase() + word.slice(1);
}
