// A page is barren when its host has said the same before, dates and numbers aside. URLs that only barren pages
// lead to make up a run, and a run ends after `scope.trapRun` barren pages in a row.
import { folderOf, hostOf, originOf } from '../../url/scope.ts';
import { digest } from '../digest.ts';

/** A longer page is barren only if it is an exact copy. */
const LONGEST_COMPARED = 6000;
/** More distinct long numbers than this are a table's data, not a calendar's years. */
const FEW_NUMBERS = 16;

const DATE_WORD = new RegExp(
  `^(?:${[
    '(?:jan|febr?)(?:uary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|(?:sept?|nov|dec)(?:ember)?|oct(?:ober)?',
    '(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|st|nd|rd|th|am|pm',
    '(?:январ|феврал|апрел|июн|июл|сентябр|октябр|ноябр|декабр)[ьяе]|(?:март|август)[ае]?|ма[йяе]',
    'понедельник|вторник|сред[ау]|четверг|пятниц[ау]|суббот[ау]|воскресенье',
    '[年月日火水木金土曜星期周一二三四五六七八九十天]+',
  ].join('|')})$`,
);

/** A number that two pages of a host share when they hold the same words. */
export function gistOf(url: string, text: string, signature: string): number {
  let essence = signature;
  if (text.length <= LONGEST_COMPARED) {
    const words = new Set(text.toLowerCase().match(/\p{L}+/gu));
    const numbers = new Set(text.match(/\d{3,}/g));
    const kept = [...words].filter((word) => !DATE_WORD.test(word));
    essence = [...kept, ...(numbers.size > FEW_NUMBERS ? numbers : [])].sort().join(' ');
  }
  return Buffer.from(digest(hostOf(url), essence), 'base64url').readUIntBE(0, 6);
}

/** Names a run by the part of its source that it starts in, so that all the ways into one calendar count together. */
export function runStartingAt(url: string, root: string): string {
  const base = url.startsWith(folderOf(root)) ? folderOf(root) : `${originOf(url)}/`;
  const [part = ''] = url.slice(base.length).match(/^[^/?]*[/?]/) ?? [];
  return base + (/\d/.test(part) ? '*' : part);
}
