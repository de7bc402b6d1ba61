import { createRequire } from 'node:module';

/** A folded character in one integer: its kind in the top byte, its code point in the low 21 bits. */
export type Folded = number;

export const KIND_SHIFT = 24;
export const CODE_POINT = 0x1fffff;
/** Set on a simplified character that was written in its traditional form. */
export const TRADITIONAL = 0x200000;

export const SEPARATOR = 1;
export const LETTER = 2;
export const DIGIT = 3;
/** Of a script that is indexed by characters and pairs: Han, kana, Hangul, Thai and their like. */
export const UNSPACED = 4;
export const EMOJI = 5;
/** This kind and the later ones never reach the scanner. */
export const INVISIBLE = 6;
export const COMBINING = 7;
export const SEVERAL = 8;

const INVISIBLES = /[\p{Default_Ignorable_Code_Point}\p{Emoji_Modifier}\u0640]/u;
/** Accents, stress marks, and Hebrew and Arabic vowel points. The marks of Indic scripts are letters. */
const ACCENTS = /(?=\p{M})[\p{sc=Inherited}\p{sc=Cyrillic}\p{sc=Hebrew}\p{sc=Arabic}]/gu;
/** Kana voicing marks and the later parts of a Hangul syllable. */
const SYLLABLE_PARTS = /[\u309b\u309c\uff9e\uff9f\u1161-\u11ff]/u;
const KEEPS_MARKS = /[\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}йїўѓќ]/u;
const UNSPACED_SCRIPTS =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Bopomofo}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー〆]/u;

/** What Unicode's normal forms leave apart, or would glue to the word before it. */
const REPLACEMENTS = new Map(
  "ß ss|æ ae|œ oe|ø o|ł l|đ d|ð d|þ th|ħ h|ı i|ς σ|ヶ ケ|ヵ カ|’ '|ʼ '|´ '|‐ -|™ ,|℠ ,|® ,|© ,|№ ,"
    .split('|')
    .map(pairOf),
);

function pairOf(entry: string): [string, string] {
  const [from = '', to = ''] = entry.split(' ');
  return [from, to];
}

/** Filled as characters are met; the system backs only the pages that are touched. */
const table = new Int32Array(0x110000);
const expansions = new Map<number, Folded[]>();
let simplifiedForms: Map<string, string> | undefined;

export function foldCharacter(codePoint: number): Folded {
  return table[codePoint] || learn(codePoint);
}

/** The same as `foldCharacter`, without the Unicode tables that an English query would have to wait for. */
export function foldAscii(code: number): Folded {
  const lower = String.fromCharCode(code).toLowerCase();
  const kind = /[a-z]/.test(lower) ? LETTER : /\d/.test(lower) ? DIGIT : SEPARATOR;
  return (kind << KIND_SHIFT) | lower.charCodeAt(0);
}

/** What a character of the kind `SEVERAL` folds to. */
export function expansionOf(codePoint: number): readonly Folded[] {
  return expansions.get(codePoint) ?? [];
}

/** The one character that a base and a combining mark make, or 0 if the mark is to be dropped. */
export function compose(base: Folded, mark: number): Folded {
  const spacingVoiceMark = mark === 0x309b || mark === 0x309c;
  const composed = String.fromCodePoint(base & CODE_POINT, spacingVoiceMark ? mark - 2 : mark).normalize('NFKC');
  if (composed.length !== 1) return 0;
  const folded = foldCharacter(composed.charCodeAt(0));
  return folded >> KIND_SHIFT < INVISIBLE ? folded : 0;
}

function learn(codePoint: number): Folded {
  const character = String.fromCodePoint(codePoint);
  let folded: Folded;
  if (INVISIBLES.test(character)) folded = INVISIBLE << KIND_SHIFT;
  else if (character.search(ACCENTS) === 0 || SYLLABLE_PARTS.test(character)) folded = COMBINING << KIND_SHIFT;
  else {
    const normal = (REPLACEMENTS.get(character) ?? character).normalize('NFKC').toLowerCase();
    const parts = [...[...normal].map(plainForm).join('')].map(classify);
    folded = parts.length === 1 ? parts[0] : SEVERAL << KIND_SHIFT;
    if (parts.length !== 1) expansions.set(codePoint, parts);
  }
  table[codePoint] = folded;
  return folded;
}

function plainForm(character: string): string {
  if (/\p{Nd}/u.test(character)) return asciiDigit(character);
  const bare = KEEPS_MARKS.test(character) ? character : character.normalize('NFD').replace(ACCENTS, '');
  return REPLACEMENTS.get(bare) ?? bare;
}

/** Unicode keeps each script's digits together, from zero to nine. */
function asciiDigit(digit: string): string {
  const codePoint = digit.codePointAt(0) ?? 0;
  let first = codePoint;
  while (/\p{Nd}/u.test(String.fromCodePoint(first - 1))) first--;
  return String((codePoint - first) % 10);
}

function classify(character: string): Folded {
  const simple = /\p{sc=Han}/u.test(character) ? simplify(character) : character;
  return (kindOf(simple) << KIND_SHIFT) | (simple === character ? 0 : TRADITIONAL) | (simple.codePointAt(0) ?? 0);
}

function kindOf(character: string): number {
  if (/\p{Nd}/u.test(character)) return DIGIT;
  if (/[\p{L}\p{M}\p{N}]/u.test(character)) return UNSPACED_SCRIPTS.test(character) ? UNSPACED : LETTER;
  return /\p{Extended_Pictographic}/u.test(character) ? EMOJI : SEPARATOR;
}

function simplify(character: string): string {
  if (!simplifiedForms) {
    const pairs: { default: string } = createRequire(import.meta.url)('opencc-js/dict/TSCharacters');
    simplifiedForms = new Map(pairs.default.split('|').map(pairOf));
  }
  // A few simplified forms are the traditional forms of other characters.
  const once = simplifiedForms.get(character) ?? character;
  return simplifiedForms.get(once) ?? once;
}
