import { expect, test } from 'vitest';
import { choose } from '../../../src/track/likeness/choose.ts';
import { shortlist } from '../../../src/track/likeness/shortlist.ts';
import { known, link, NOW, page, SETTINGS } from './pages.ts';

const COUNT = 3000;
const dayOf = (at: number): Date => new Date(Date.UTC(1997, 0, 1 + 3 * at));
const iso = (at: number): string => dayOf(at).toISOString().slice(0, 10);
const inWords = (at: number, locale: string): string =>
  dayOf(at).toLocaleDateString(locale, { dateStyle: 'long', timeZone: 'UTC' });
const town = (at: number): string =>
  ['bar', 'kol', 'rim', 'mut', 'tes', 'sand'][at % 6] + ['ton', 'wick', 'ford', 'by', 'ham'][at % 5];

/** Each gives the line of the page's `at`-th oldest link. The last is an edition of the same series as line 29. */
const LISTS: [string, (at: number) => string][] = [
  ['year first', (at) => `rates_${iso(at)}.csv`],
  ['day first', (at) => `price_${iso(at).slice(2).split('-').reverse().join('.')}.xls | Прайс-лист`],
  ['month first, in words', (at) => `${700000 - at}.pdf | Tide table, ${inWords(at, 'en-US')}`],
  ['Russian months', (at) => `Реестр ${inWords(at, 'ru')}.xlsx`],
  ['versions', (at) => `tool-${Math.floor(at / 400)}.${Math.floor(at / 20) % 20}.${at % 20}.tar.gz`],
  ['towns in names', (at) => `rents_${town(at)}_${iso(at)}.csv`],
  ['towns in folders', (at) => `/${town(at)}/rents_${iso(at)}.csv`],
  ['numbered regions', (at) => `stat_${40 + (at % 30)}_${iso(at - (at % 30))}.csv`],
];

test.each(LISTS)('a long page in no order is cut short and keeps its newest edition: %s', (_, lineOf) => {
  const long = page(...Array.from({ length: COUNT }, (_, at) => lineOf((at * 1237 + 11) % COUNT)));
  expect(shortlist(long.links, link(lineOf(29))).length).toBeLessThan(300);
  expect(choose(known(lineOf(29)), long, SETTINGS, NOW).link?.url).toBe(link(lineOf(COUNT - 1)).url);
});
