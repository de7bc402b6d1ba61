import type { Traits } from './traits.ts';
import { holds, type Words, wordsOf } from './words.ts';

/** What is published beside a file and is never the file itself. */
const BESIDE_FILES = `sample, template, example, draft, errata, methodology, readme, instructions, checksum, signature,
  rc, alpha, beta, nightly, образец, шаблон, пример, бланк, черновик, методология, методика, инструкция,
  样本, 模板, 示例, 草案, 征求意见, 填报说明, 記入例, 記載例, 見本, サンプル, 正誤表, 利用上の注意`;

export const phrasesOf = (list: string | readonly string[]): Words[] =>
  (typeof list === 'string' ? list.split(',') : list).map((phrase) => wordsOf(phrase));

let builtIn: Words[] | undefined;

/** Gives the stop word that rules a link out. A word that the series' own links have is none. */
export function stopWordFinder(
  known: readonly Traits[],
  more: readonly string[],
): (traits: Traits) => string | undefined {
  builtIn ??= phrasesOf(BESIDE_FILES);
  const has = ({ name, text }: Traits, phrase: Words): boolean =>
    holds(name.words, phrase) || holds(text.words, phrase);
  const foreign = (phrases: Words[]): Words[] => phrases.filter((phrase) => !known.some((each) => has(each, phrase)));
  const [ours, theirs] = [foreign(builtIn), foreign(phrasesOf(more))];
  return (traits) => {
    // The series' own link may have had the word too, in a text that we never saw.
    const isNamesake = known.some(
      ({ name, text }) => text.words.size === 0 && name.joined && name.joined === traits.name.joined,
    );
    const found = (isNamesake ? theirs : [...ours, ...theirs]).find((phrase) => has(traits, phrase));
    return found && [...found.values()].join(' ');
  };
}
