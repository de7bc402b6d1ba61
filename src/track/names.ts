// What tracks are called.
import { UsageError } from '../config/errors.ts';
import { fileNameOf } from '../extract/media-type.ts';

const LONGEST_NAME = 80;
const LONGEST_MADE_NAME = 48;
const MONTH =
  /^(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|(?:январ|феврал|апрел|июн|июл|сентябр|октябр|ноябр|декабр)[ья]|(?:март|август)а?|ма[йя])$/;
/** Opaque ids, dates, quarters and versions. */
const EDITION =
  /\b(?=[a-f]*\d)[\da-f]{8}[\da-f-]*\b|\d{4}年(?:\d+月)?(?:\d+日)?|\b(?:\d\d?[-.]){0,2}(?:19|20)\d\d(?:[-.]\d\d?\b){0,2}\b|\d{4,}|\b[qh][1-4]\b|\bv?\d+(?:\.\d+)+|\bv\d+\b/g;
const SAYS_NOTHING = /^(?:download|get|getfile|file|files|index|attachment|export|view|\d*)$/;

function seriesWords(text: string): string {
  const words =
    text
      .toLowerCase()
      .replaceAll('_', '-')
      .replace(EDITION, ' ')
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const joined = words.filter((word) => !MONTH.test(word)).join('-');
  return [...joined].slice(0, LONGEST_MADE_NAME).join('').replace(/-$/, '');
}

/** The file's name less what changes with each edition; failing that the link's words, or the host. */
export function seriesName(url: string, text = ''): string {
  const stem = fileNameOf(url).replace(/(?:\.tar)?\.[a-z\d]?[a-z][a-z\d]{0,3}$/i, '');
  const telling = [stem, text].map(seriesWords).find((name) => !SAYS_NOTHING.test(name));
  return (
    telling ??
    new URL(url).hostname
      .replace(/^www\./, '')
      .replace(/[^\w]+/g, '-')
      .replace(/^-|-$/g, '')
  );
}

export function unusedName(wanted: string, taken: ReadonlySet<string>): string {
  let name = wanted;
  for (let n = 2; taken.has(name); n++) name = `${wanted}-${n}`;
  return name;
}

/** A name must do as one part of a URL's path, and as a command's operand. */
export function checkName(written: string): string {
  const name = written.trim().normalize();
  if (name !== '' && name.length <= LONGEST_NAME && !/^[.-]|[/\\\p{C}]|\.atom$/u.test(name)) return name;
  const rule = `up to ${LONGEST_NAME} characters, with no slash, and no dot or dash at the start`;
  throw new UsageError(`a track cannot be named ${JSON.stringify(written.slice(0, 100))}; give ${rule}`);
}
