import type { Readings } from './date-notations.ts';
import { MASK, takeDates, withDigits, withLeadingNumber } from './dates.ts';
import { isOpaque, UUID } from './random-keys.ts';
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
  /** It names years that lie well apart, as a whole history does. */
  isSpan: boolean;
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

/** Sizes, base years, the numbers of attachments, and the 508 that marks an accessible copy. */
const INCIDENTAL =
  /\d[\d.,]{0,12} ?(?:[kmg]i?b|[км]б(?:айт)?|bytes?|байт|pages?|стр)(?![a-zа-я])|\(\d[\d.,]{0,12} ?[km]\)|(?<=(?:xlsx?|zip|pdf|csv)[-_, ]{1,2})\d[\d.]{0,6}[km](?![a-z])|20\d\d ?年? ?= ?100|附件\d+|(?<=[a-z\d][-_ ])508c?(?![a-z\d])(?<=[a-z]{3}.*|20\d\d.*)|(?<=^|附件:)\d\d?[.、](?= ?[а-я《「\u3040-\u9fff]|20\d\d年)/g;
const STAMPED = /(?<![a-z\d])[a-z]?0?(20[0-4]\d[01]\d[0-3]\d)\d{7,}/g;
const DOTTED_VERSION =
  /(?<![\d.])(?:(?<![a-z])v)?((?:\d|[1-9]\d(?!\.\d\d\.\d\d(?!\d))|1\d\d)(?:\.\d{1,4}){2,3})(?<!\.20\d\d)(?!\.?\d)(?:([a-z])(?![a-z\d]))?/g;
const PRERELEASE = /(?<=\d\.\d+)([ab])\d+(?![a-z\d])/g;
const MARKED_VERSION =
  /(?<![a-zа-я])(?:v|ver|version|версия|rev|r(?<=20\d\d.{1,40}))[-_. ]?(\d{1,3}(?:[._-]\d{1,2}(?!\d))*)(?!\d)/g;
const ISSUE =
  /(?:(?<![a-zа-я])(?:issue|vol|volume|week|wk|w|no(?=\.)(?<=20\d\d.{1,40})|(?<=(?:release|report|update|alert|notice|letter|circular|sitrep)[-_ ])no|edition|round|wave|build|выпуск|вып|неделя|vypusk|vyp)|(?<=bulletin|newsletter|digest|gazette|бюллетень|вестник|b[yj]?ulleten|vestnik)(?![-_., ]{1,2}(?:\d\d?[-_ ]?[a-zа-я]|\d\d[-_.]\d\d[-_.])))[-_. ]{0,2}(?:no|n|№|#)?[-_. ]{0,2}(\d{1,3})(?!\d|\.\d\d\.)|第? ?(?<!\d)(\d{1,3}(?:\.\d{1,2})?) ?(?:[期回版周週报報次批]|(?<=年第\d+)号|(?<=月期 ?第\d)四半期)|(\d{1,3})(?:st|nd|rd|th)[-_ ]edition/g;
/** A number after one of these names the series, whatever it looks like. */
const NUMBERED =
  /(?<![a-zа-я])(table|tabl?|tbl|t|form|forma|f|annex|appendix|part|chapter|ch|section|fig|figure|schedule|region|zone|district|covid|таблица|табл?|форма|приложение|pril|prilozhenie|часть|раздел|razdel|表|様式|別紙|hyo|biao)[-_. ]{0,2}(?:no|№)?[. ]{0,2}(\d{1,3}(?:[-.]\d{1,2}(?!\d|\.\d{4}))*)(?!\d)/g;

/** A catalogue code such as `N02`. The letters left out stand for eras, months, quarters, versions, weeks and years. */
const CODE = /^([a-gi-ln-ps-uxz])(0\d(?:-(?:0\d|1[0-4]))?)(?!\d)/;

const SPAN = /(?<!\d)((?:1[5-9]|20)\d\d)\D{1,14}(20\d\d)(?!\d)/;

/** Stands alone, and is no two-digit year of our time. */
const SMALL_NUMBER = /(?<!\d[-_.]?)(?:0?\d|1[0-4]|[4-9]\d)(?![-_.]?\d)/g;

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
  const takeNumber = (_: string, word: string, number: string): string => {
    numbered.set(`#${numbersIn(number).join('.')}`, number);
    return `${word}${MASK}`;
  };
  const undated = withDigits(written.normalize('NFKC'))
    .replace(UUID, MASK)
    .replace(/[a-z\d]+/gi, (token) => (isOpaque(token) ? MASK : token))
    .replace(/(?<=\p{Ll})(?=\p{Lu}\p{L})|(?<=\p{Lu}{2})(?=\p{Lu}\p{Ll}{2})/gu, ' ')
    .replace(/(?<=[A-Z]{2})(?=v\d)/g, ' ')
    .toLowerCase()
    .replace(INCIDENTAL, MASK)
    .replace(PRERELEASE, (_, letter) => (letter === 'a' ? ' alpha' : ' beta'))
    .replace(
      STAMPED,
      take((day) => Object.assign(found.stamp, takeDates(day).readings)),
    )
    .replace(NUMBERED, takeNumber)
    .replace(CODE, takeNumber)
    .replace(
      DOTTED_VERSION,
      take((version, letter) =>
        found.version.push(...numbersIn(version), ...(letter ? [Number.parseInt(letter, 36)] : [])),
      ),
    )
    .replace(
      ISSUE,
      take((...issue) => found.issue.push(...numbersIn(issue.slice(0, 3).find(Boolean) as string))),
    )
    // A form's number with a year run on to it.
    .replace(/(?<=(?<![a-z]{4})[a-z][1-9]\d\d)(?=20[0-3]\d(?!\d))/g, MASK);
  const { rest, readings } = withLeadingNumber(takeDates(undated));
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
    if (!/^\d+\p{L}(?!\p{L})/u.test(named.slice(at)) && wordsOf(named.slice(at).replace(/\d+/g, ' ')).size === 0)
      return number;
    inner.push(String(Number(number)));
    return MASK;
  });
  const [, from, to] = SPAN.exec(undated) ?? [];
  const words = wordsOf(named.replace(/\d+/g, ' '));
  return {
    ...found,
    words: new Map([...words, ...numbered]),
    joined: [...words.values(), ...numbered.keys()].join(''),
    numbers: outer.match(/\d+/g) ?? [],
    inner,
    readings,
    isSpan: Number(to) - Number(from) >= 3,
    sixDigits: Number(/^\D*(?!20[0-3]\d[01])(\d{6})\D*$/.exec(written)?.[1] ?? 0),
  };
}
