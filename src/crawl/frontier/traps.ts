// A page is barren when its host has said the same before, dates and numbers aside. URLs that only barren pages
// lead to make up a run, and a run ends after `scope.trapRun` barren pages in a row.
import { folderOf, hostOf, originOf } from '../../url/scope.ts';
import { digest } from '../digest.ts';

/** A longer page is barren only if it is an exact copy. */
const LONGEST_COMPARED = 6000;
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

/** The same for texts with the same words, in any order and however often. */
function sumOfWords(text: string): string {
  let [sum, mixed] = [0, 0];
  for (const hash of hashesOfWords(text.replace(CJK_DATE, ' '))) {
    if (DATE_WORDS.has(hash)) continue;
    sum += hash;
    mixed += Math.imul(hash ^ (hash >>> 13), 0x297a2d39);
  }
  return `${sum} ${mixed}`;
}

/** A number that two pages of a host share when they hold the same words. */
export function gistOf(url: string, text: string, signature: string): number {
  let essence = signature;
  if (text.length <= LONGEST_COMPARED) {
    const numbers = new Set(text.match(/\d{3,}/g));
    essence = [sumOfWords(text.toLowerCase()), ...(numbers.size > FEW_NUMBERS ? numbers : [])].join(' ');
  }
  return Buffer.from(digest(hostOf(url), essence), 'base64url').readUIntBE(0, 6);
}

/** Names a run by the part of its source that it starts in, so that all the ways into one calendar count together. */
export function runStartingAt(url: string, root: string): string {
  const base = url.startsWith(folderOf(root)) ? folderOf(root) : `${originOf(url)}/`;
  const [part = ''] = url.slice(base.length).match(/^[^/?]*[/?]/) ?? [];
  return base + (/\d/.test(part) ? '*' : part);
}
