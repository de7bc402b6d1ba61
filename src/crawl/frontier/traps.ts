// A page is barren when its host has said the same before, dates and numbers aside. URLs that only barren pages
// lead to make up a run, and a run ends after `scope.trapRun` barren pages in a row.
import { hostOf } from '../../url/scope.ts';
import { digest } from '../digest.ts';

/** A longer page is barren only if it is an exact copy. */
const LONGEST_COMPARED = 50_000;
/** More distinct long numbers than this are a table's data, not a calendar's years. */
const FEW_NUMBERS = 16;

/** Only ASCII's punctuation and digits part words; other scripts' marks are as steady as their letters. */
const isLetter = (code: number): boolean => code > 0xa0 || (code >= 0x61 && code <= 0x7a);

/** A hash of each distinct word. It runs on most pages, so it makes no strings. */
function hashesOfWords(text: string): Set<number> {
  const hashes = new Set<number>();
  let hash = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (isLetter(code)) hash = Math.imul(hash ^ code ^ (hash >>> 15), 0x2c1b3c6d) >> 1;
    else if (hash !== 0) {
      hashes.add(hash);
      hash = 0;
    }
  }
  return hash === 0 ? hashes : hashes.add(hash);
}

const DATE_WORDS = hashesOfWords(`
  january february march april may june july august september october november december
  jan feb mar apr jun jul aug sep sept oct nov dec st nd rd th am pm
  monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri sat sun
  январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь
  января февраля марта апреля мая июня июля августа сентября октября ноября декабря
  понедельник вторник среда четверг пятница суббота воскресенье`);
const CJK_DATE =
  /[日月火水木金土]曜日?|[（(][日月火水木金土][）)]|(?:星期|周)[一二三四五六日天]|[一二三四五六七八九十]{1,2}月/g;

/** The same for the same words, in any order and however often. */
function sumOf(words: Set<number>, leftOut: Set<number>): string {
  let [sum, mixed] = [0, 0];
  for (const hash of words) {
    if (DATE_WORDS.has(hash) || leftOut.has(hash)) continue;
    sum += hash;
    mixed += Math.imul(hash ^ (hash >>> 13), 0x297a2d39);
  }
  return `${sum} ${mixed}`;
}

/** A page's long numbers, if they are data. Consecutive ones are a list of years or of pages. */
function figuresOf(text: string): number[] {
  const numbers = new Set(text.match(/\d{3,}/g)?.map(Number));
  const figures = [...numbers].filter((number) => !numbers.has(number - 1) && !numbers.has(number + 1));
  return figures.length > FEW_NUMBERS ? figures : [];
}

export interface Gist {
  /** Two pages of a host share it when they hold the same words. */
  gist: number;
  /** The same without the words of the page's own address. It names a run, so all ways into a trap count together. */
  template: string;
}

export function gistOf(url: string, text: string, signature: string): Gist {
  const words = text.length > LONGEST_COMPARED ? undefined : hashesOfWords(text.toLowerCase().replace(CJK_DATE, ' '));
  const essence = words ? [sumOf(words, DATE_WORDS), ...figuresOf(text)].join(' ') : signature;
  return {
    gist: Buffer.from(digest(hostOf(url), essence), 'base64url').readUIntBE(0, 6),
    template: digest(hostOf(url), words ? sumOf(words, hashesOfWords(url.toLowerCase())) : signature),
  };
}
