import type { Readings } from './date-notations.ts';
import { MASK, takeDates, withDigits } from './dates.ts';
import { type Words, wordsOf } from './words.ts';

/** A file's name, a link's text or a folder, taken apart into what names the series and what names the edition. */
export interface Label {
  words: Words;
  /** The words run together, for a name that only moved its separators. */
  joined: string;
  /** Numbers that may be either: `ipc_mes_9`, `demo14`. */
  numbers: string[];
  /** Small numbers with a word after them, which seldom count editions: `2 курс`, `5yr`. */
  inner: string[];
  readings: Readings;
  /** The day of upload, where an opaque id begins with it. */
  stamp: Readings;
  version: number[];
  /** The number of an issue, a week or a batch, which may start again each year. */
  issue: number[];
  /** From `_v2` or `(1)`. */
  revision: number;
  /** An opaque id that is a number, or 0. */
  id: number;
  /** A number of six digits that is all the label's figures, and may be an id though it reads as a date; or 0. */
  sixDigits: number;
}

/** Sizes, base years and the numbers of attachments. */
const INCIDENTAL =
  /\d[\d.,]{0,12} ?(?:[kmg]i?b|[км]б(?:айт)?|bytes?|байт|pages?|стр)(?![a-zа-я])|\(\d[\d.,]{0,12} ?[km]\)|20\d\d ?年? ?= ?100|附件\d+/g;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/gi;
const STAMPED = /(?<![a-z\d])[a-z]?0?(20[0-4]\d[01]\d[0-3]\d)\d{7,}/g;
const DOTTED_VERSION =
  /(?<![\d.])(?:(?<![a-z])v)?((?:\d|[1-9]\d(?!\.\d\d\.\d\d(?!\d))|1\d\d)(?:\.\d{1,4}){2,3})(?<!\.20\d\d)(?!\.?\d)/g;
const MARKED_VERSION =
  /(?<![a-zа-я])(?:v|ver|version|версия|rev|r(?<=20\d\d.{1,40}))[-_. ]?(\d{1,3}(?:[._-]\d{1,2}(?!\d))*)(?!\d)/g;
const ISSUE =
  /(?:(?<![a-zа-я])(?:issue|vol|volume|week|wk|w|edition|round|wave|build|выпуск|вып|неделя|vypusk|vyp)|(?<=bulletin|newsletter|digest|gazette|бюллетень|вестник|b[yj]?ulleten|vestnik)(?![-_., ]{1,2}(?:\d\d?[-_ ]?[a-zа-я]|\d\d[-_.]\d\d[-_.])))[-_. ]{0,2}(?:no|n|№|#)?[-_. ]{0,2}(\d{1,3})(?!\d|\.\d\d\.)|第? ?(?<!\d)(\d{1,3}(?:\.\d{1,2})?) ?(?:[期回版周週报報次批]|(?<=年第\d+)号|(?<=月期 ?第\d)四半期)|(\d{1,3})(?:st|nd|rd|th)[-_ ]edition/g;
/** A number after one of these names the series, whatever it looks like. */
const NUMBERED =
  /(?<![a-zа-я])(table|tabl?|tbl|t|form|forma|f|annex|appendix|part|chapter|ch|section|fig|figure|schedule|region|zone|district|covid|таблица|табл?|форма|приложение|pril|prilozhenie|часть|раздел|razdel|表|様式|別紙|hyo|biao)[-_. ]{0,2}(?:no|№)?[. ]{0,2}(\d{1,3}(?:[-.]\d{1,2}(?!\d|\.\d{4}))*)(?!\d)/g;

/** Stands alone, and is no two-digit year of our time. */
const SMALL_NUMBER = /(?<!\d[-_.]?)(?:0?\d|1[0-4]|[4-9]\d)(?![-_.]?\d)/g;

/** A hash or a random key: letters and digits that alternate as no name's do. */
function isOpaque(token: string): boolean {
  if (!/\d/.test(token) || !/[a-z]/i.test(token)) return false;
  const turns = token.match(/\d+|[a-z]+|[A-Z]+/g)?.length ?? 0;
  if (/^[\da-f]+$/i.test(token)) return token.length >= 12 || (token.length >= 6 && turns >= 4);
  const hasWordOrDate = /20[0-3]\d|[a-z]{5}|[A-Z][a-z]{3}|[qQ][1-4]/.test(token);
  const isMixed = (/[a-z]/.test(token) && /[A-Z]/.test(token)) || token.length >= 12;
  if (/^[A-Z\d]{5,6}$/.test(token)) return turns >= 4 && !hasWordOrDate;
  const turnRate = turns / token.length;
  if (token.length >= 20) return turnRate > (hasWordOrDate ? 0.5 : 0.3);
  return token.length >= 7 && turnRate > 0.45 && isMixed && !hasWordOrDate;
}

const numbersIn = (text: string): number[] => text.split(/\D/).map(Number);

export function readLabel(written: string): Label {
  const found = { stamp: {}, version: [] as number[], issue: [] as number[], revision: 0, id: 0 };
  const numbered = new Map<string, string>();
  const take =
    (note: (...parts: string[]) => unknown) =>
    (_: string, ...parts: string[]): string => {
      note(...parts);
      return MASK;
    };
  const undated = withDigits(written.normalize('NFKC'))
    .replace(UUID, MASK)
    .replace(/[a-z\d]+/gi, (token) => (isOpaque(token) ? MASK : token))
    .replace(/(?<=\p{Ll})(?=\p{Lu}\p{L})|(?<=\p{Lu}{2})(?=\p{Lu}\p{Ll}{2})/gu, ' ')
    .toLowerCase()
    .replace(INCIDENTAL, MASK)
    .replace(
      STAMPED,
      take((day) => Object.assign(found.stamp, takeDates(day).readings)),
    )
    .replace(NUMBERED, (_, word: string, number: string) => {
      numbered.set(`#${numbersIn(number).join('.')}`, number);
      return `${word}${MASK}`;
    })
    .replace(
      DOTTED_VERSION,
      take((version) => found.version.push(...numbersIn(version))),
    )
    .replace(
      ISSUE,
      take((...issue) => found.issue.push(...numbersIn(issue.slice(0, 3).find(Boolean) as string))),
    )
    // A form's number with a year run on to it.
    .replace(/(?<=[a-z][1-9]\d\d)(?=20[0-3]\d(?!\d))/g, MASK);
  const { rest, readings } = takeDates(undated);
  const named = rest
    .replace(
      MARKED_VERSION,
      take((version) =>
        /\D/.test(version) ? found.version.push(...numbersIn(version)) : Object.assign(found, { revision: +version }),
      ),
    )

    .replace(/\d{5,}/g, (id) => {
      found.id = Number(id);
      return MASK;
    });
  const inner: string[] = [];
  const outer = named.replace(SMALL_NUMBER, (number: string, at: number) => {
    if (wordsOf(named.slice(at).replace(/\d+/g, ' ')).size === 0) return number;
    inner.push(String(Number(number)));
    return MASK;
  });
  const words = wordsOf(named.replace(/\d+/g, ' '));
  return {
    ...found,
    words: new Map([...words, ...numbered]),
    joined: [...words.values(), ...numbered.keys()].join(''),
    numbers: outer.match(/\d+/g) ?? [],
    inner,
    readings,
    sixDigits: Number(/^\D*(?!20[0-3]\d[01])(\d{6})\D*$/.exec(written)?.[1] ?? 0),
  };
}
