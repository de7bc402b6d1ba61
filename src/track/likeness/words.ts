import anyAscii from 'any-ascii';
import { tokenize } from '../../text/tokens.ts';

/** A word's key, which its spellings and forms share, and the word as it was written. */
export type Words = ReadonlyMap<string, string>;

/** Words that say how a file is handed out, or that it is new, and not what it holds. */
const FILLER = new Set(
  `download downloads file files attachment attachments view open read click link get here format size page pages
  pdf xls xlsx xlsm csv tsv ods doc docx rtf zip rar gz tar txt excel word ms spreadsheet php aspx ashx id
  final vf provisional preliminary web new latest current updated upd revised rev corrected amended copy version edition release released
  published online compressed approved signed executed posted clean fixed
  скачать загрузить открыть посмотреть смотреть файл файла формат формате ссылка подробнее г гг год года году годы годов
  новый новая актуальный обновлено обновлен обновленный версия редакция ред копия состоянию изм испр итог сайт сайта
  skachat god goda g gg novyi ispr itog sait site na za ot po`.split(/\s+/),
);
/** Fewer than a search would drop: `a`, `it`, `us` or `not` may be all that sets a table apart. */
const JOINING = new Set(
  `the an and or of for to in on at by with from as is are this that our your
  и в во на с со по о об от до из за для к у при`.split(/\s+/),
);
const UNSPACED_FILLER =
  /点击|下[载載]|附件\d*|查看|最新版?|更新|修订版?|ダウンロード|ファイル|エクセル|形式|こちら|別ウィンドウで開く|現在|時点|公表|掲載|訂正版?|改訂版?|截至|速報値?|確報値?|[暫確]定[版値]|及び|並びに|および|まで|について/g;

const GLUED_FILLER = /(?<=[a-z]{5})(?:final|updated?|revised|corrected|latest){1,3}(?![a-z])/g;

/** Evens out the ways to write Russian in Latin letters: цены, tseny, ceni. */
export function latinOf(word: string): string {
  return anyAscii(word)
    .toLowerCase()
    .replace(/[^a-z\d]/g, '')
    .replace(/shch|sch|shh/g, 'sh')
    .replace(/t[sz](?!$)|cz/g, 'c')
    .replace(/kh/g, 'h')
    .replace(/x/g, 'ks')
    .replace(/[yj]/g, 'i')
    .replace(/ie/g, 'e')
    .replace(/ii+/g, 'i');
}

/** Names are seldom stemmed, since they come transliterated; so endings are cut the same way in both scripts. */
function keyOf(word: string): string {
  if (/^\d+$/.test(word)) return word.replace(/^0+(?=\d)/, '');
  if (word.length <= 3) return anyAscii(word).toLowerCase();
  return latinOf(word.replace(/(?<=[a-z]{4})(?:(?<=u)(?:ded|sions?)|ed|ings?)$/, '')).replace(
    /(?<=...)(?:[aeiou]+(?:h|go|mi?)|ov|[aeiou]*s|[aeiou]+)$/,
    '',
  );
}

/** The words that tell what a thing is. Unspaced scripts give pairs of characters. */
export function wordsOf(text: string): Words {
  const words = new Map<string, string>();
  const apart = text
    .replace(UNSPACED_FILLER, ' ')
    .replace(GLUED_FILLER, '')
    .replace(/['’]s(?![a-z])/g, '')
    .replace(/(?<=\d)(?=\D)|(?<=\D)(?=\d)|[_.'+]/g, ' ');
  const tokens = tokenize(apart).filter(({ kind }) => kind !== 'compound');
  for (const [at, { kind, text: word, pair }] of tokens.entries()) {
    if (kind === 'character') {
      if (pair || !tokens[at + 1]?.pair) words.set(pair ?? word, pair ?? word);
    } else if (!FILLER.has(word) && !JOINING.has(word)) {
      words.set(keyOf(word), word);
    }
  }
  return words;
}

export const signatureOf = (words: Words): string => [...words.keys()].sort().join(' ');

/** Whether the words hold every word of the phrase. */
export const holds = (words: Words, phrase: Words): boolean =>
  phrase.size > 0 && [...phrase.keys()].every((key) => words.has(key));

/** One letter is left out, or two have changed places. */
export function isMisspelt(a: string, b: string): boolean {
  const [short, long] = a.length <= b.length ? [a, b] : [b, a];
  let at = 0;
  while (at < short.length && short[at] === long[at]) at++;
  if (long.length === short.length + 1)
    return short.slice(at) === long.slice(at + 1) && (short.length >= 5 || long[at] === long[at - 1]);
  return short.length >= 5 && long === `${short.slice(0, at)}${short[at + 1]}${short[at]}${short.slice(at + 2)}`;
}

/** Whether all that sets them apart is that `short` has the initials of words that `long` spells out. */
export function abbreviates(short: Words, long: Words): boolean {
  const [initials, spelt] = [
    [short, long],
    [long, short],
  ].map(([one, other]) => [...one].filter(([key]) => !other.has(key)).map(([, word]) => word));
  if (initials.length !== 1 || initials[0].length < 3) return false;
  return [spelt, spelt.filter(({ length }) => length > 2)].some(
    (words) => words.map(([first]) => first).join('') === initials[0],
  );
}
