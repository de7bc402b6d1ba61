import { rememberedTermOf, type Token } from './tokens.ts';

const CASE_ENDING = /(?<=...)(?:ами|ями|ах|ях|ам|ям|ом|ем|ов|ев|ой|ей|ью|[аяыиуюеоь])$/;
const CONSONANT = '[бвгджзклмнпрстфхцчшщ]';
const ENDS_IN_CONSONANT = new RegExp(`${CONSONANT}$`);
/** The vowel that only the form without an ending has: отец, отца; ошибка, ошибок. */
const FLEETING_VOWEL = new RegExp(`(?<=.${CONSONANT})(?:[ое](?=к$)|е(?=ц$))`);
const PLACE_OF_VOWEL = new RegExp(`(?<=[аеиоуыэюя].*${CONSONANT})ь?(?=[кц]$)|(?<=[аеиоуыэюя])й(?=[кц]$)`);
/** Verbs and adjectives, which Snowball gets right. */
const NO_NOUN = /(?:ся|сь|[аеиуыя]ть|ого|его|ому|ему|ый|ий|ая|ое|ые|ых|ым|ую|ыми|ими|[сц]к(?:ой|ом|и))$/;

/** The tokens, and for a single Russian noun the same with each of its other stems. */
export function stemmings(tokens: Token[]): Token[][] {
  const others = tokens.length === 1 ? otherStems(tokens[0].text) : [];
  return [tokens, ...others.map((term) => [{ ...tokens[0], term }])];
}

/**
 * The stems that other forms of a folded noun have. Snowball takes some nouns' last letters for an ending, so that
 * канал becomes кана but каналу канал, and it knows nothing of fleeting vowels.
 */
function otherStems(word: string): string[] {
  if (!/^[а-я]{4,}$/.test(word) || NO_NOUN.test(word)) return [];
  const bases = [...new Set([word, word.replace(CASE_ENDING, '')])].filter((base) => ENDS_IN_CONSONANT.test(base));
  const forms = bases.flatMap((base) => [base, `${base}а`, `${base}у`, withVowel(base), `${withoutVowel(base)}а`]);
  const stems = new Set(forms.map(rememberedTermOf));
  stems.delete(rememberedTermOf(word));
  // What is left of a long word in three letters is some other word's stem.
  return [...stems].filter((stem) => stem.length >= 4 || bases.some((base) => base.length <= stem.length + 1));
}

/** ошибк to ошибок, настройк to настроек. */
function withVowel(base: string): string {
  return base.replace(PLACE_OF_VOWEL, (soft: string, at: number) =>
    soft || base.endsWith('ц') || /[жчшщ]/.test(base[at - 1]) ? 'е' : 'о',
  );
}

/** ошибок to ошибк, палец to пальц, настроек to настройк. */
function withoutVowel(base: string): string {
  return base
    .replace(/(?<=..[аео])е(?=[кц]$)/, 'й')
    .replace(FLEETING_VOWEL, (vowel: string, at: number) => (vowel === 'е' && base[at - 1] === 'л' ? 'ь' : ''));
}
