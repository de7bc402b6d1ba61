import fc from 'fast-check';
import { expect, test } from 'vitest';
import { choose } from '../../../src/track/likeness/choose.ts';
import { afterConfirm, afterLock, afterReject, profileOf } from '../../../src/track/likeness/profile.ts';
import { known, link, NOW, page, pick, SETTINGS } from './pages.ts';

const at = (address: string): string => link(address).url;
const prices = known('price_2025-01-01.xls | Price list');

test('a lock says how sure it is, of which date, and why', () => {
  const choice = pick(prices, 'price_2025-01-01.xls | Price list', 'price_2025-03-01.xlsx | Price list');
  expect(choice).toMatchObject({ state: 'locked', editionDate: '2025-03-01', confidence: 0.93 });
  expect(choice.candidates[0].reasons).toEqual([
    'the same file name',
    'the same link text',
    'xlsx, not xls',
    'dated 2025-03-01',
  ]);
});

test('a page with nothing alike is lost, and one with a look-alike is unsure', () => {
  expect(pick(prices, 'logo.png', '/about | About us')).toMatchObject({ state: 'lost', candidates: [] });
  expect(pick(prices, 'price_north_2025-03-01.xls | Price list, north')).toMatchObject({ state: 'unsure', link: null });
});

test('two links that are as likely are both shown', () => {
  const { state, candidates } = pick(
    prices,
    'a/price_2025-03-01.xls | Price list',
    'b/price_2025-03-01.xls | Price list',
  );
  expect([state, candidates.length]).toEqual(['unsure', 2]);
});

test('an older edition does not stand in for a newer one that is broken', () => {
  const links = page('price_2025-02-01.xls | Price list', 'price_2025-03-01.xls | Price list');
  const choice = choose(prices, links, SETTINGS, NOW, new Set([at('price_2025-03-01.xls')]));
  expect(choice.state).toBe('unsure');
  expect(choice.candidates[1].reasons).toContain('it is not a file');
});

test('another format of the same edition does', () => {
  const links = page('price_2025-03-01.xls | Price list', 'price_2025-03-01.csv | Price list');
  expect(choose(prices, links, SETTINGS, NOW, new Set([at('price_2025-03-01.xls')])).link?.url).toBe(
    at('price_2025-03-01.csv'),
  );
});

test('the words that the user gave find a file whose address says nothing', () => {
  const profile = profileOf({ url: at('100001.xls'), text: 'Оптовый прайс-лист' });
  expect(pick(profile, '200001.xls | Розничный прайс-лист', '200002.xls | Оптовый прайс-лист').link?.url).toBe(
    at('200002.xls'),
  );
});

test('the threshold and the stop words are settings', () => {
  const links = page('price_2025-03-01.xlsx | Price list (outlet)');
  expect(choose(prices, links, SETTINGS, NOW).state).toBe('locked');
  expect(choose(prices, links, { ...SETTINGS, threshold: 0.95 }, NOW).state).toBe('unsure');
  expect(choose(prices, links, { ...SETTINGS, stopWords: ['Outlet'] }, NOW).state).toBe('lost');
});

test('a confirmed link is held against its rival, and so are its later editions', () => {
  const lines = (month: string): string[] => [`opt_${month}.xls | Trade prices`, `roz_${month}.xls | Shop prices`];
  expect(pick(prices, ...lines('2025-03')).state).not.toBe('locked');
  const profile = afterConfirm(prices, at('opt_2025-03.xls'), page(...lines('2025-03')), NOW);
  expect(pick(profile, ...lines('2025-03')).link?.url).toBe(at('opt_2025-03.xls'));
  expect(pick(profile, ...lines('2025-04')).link?.url).toBe(at('opt_2025-04.xls'));
});

test('a person may confirm an edition that is not the newest, or a link that the profile would rule out', () => {
  const lines = [
    'price_2025-02-01.xls | Price list',
    'price_2099-01-01.xls | Price list',
    'price_2025-03-01.xls | Price list',
  ];
  const profile = afterConfirm(prices, at('price_2025-02-01.xls'), page(...lines), NOW);
  expect(pick(profile, ...lines).link?.url).toBe(at('price_2025-02-01.xls'));
  expect(pick(profile, ...lines, 'price_2025-04-01.xls | Price list').link?.url).toBe(at('price_2025-04-01.xls'));
});

test('a rejected link stays out, with its later editions', () => {
  const wrong = 'price_outlet_2025-03-01.xls | Price list';
  const locked = afterLock(prices, link(wrong), page(wrong), NOW);
  const profile = afterReject(locked, link(wrong).url, page(wrong));
  expect(pick(profile, wrong, 'price_outlet_2025-04-01.xls | Price list').state).toBe('lost');
  expect(pick(profile, wrong, 'price_2025-02-01.xls | Price list').link?.url).toBe(at('price_2025-02-01.xls'));
});

test('rejecting one edition does not reject the series', () => {
  const profile = afterReject(prices, at('price_2025-03-01.xls'), page('price_2025-03-01.xls | Price list'));
  expect(pick(profile, 'price_2025-04-01.xls | Price list').state).toBe('locked');
});

test('a sibling that stood beside the file is not taken for it when the file goes', () => {
  const [ours, sibling] = ['price_2025-01-01.xls | Price list', 'price_outlet_2025-01-01.xls | Price list'];
  const later = 'price_outlet_2025-02-01.xls | Price list';
  expect(pick(prices, later).state).toBe('locked');
  expect(pick(afterLock(prices, link(ours), page(ours, sibling), NOW), later).state).not.toBe('locked');
});

test('a series is followed for years with a profile that stays small', () => {
  let profile = prices;
  const lines: string[] = [];
  for (let day = 1; day <= 40; day++) {
    const date = new Date(Date.UTC(2025, 0, 1 + day * 20)).toISOString().slice(0, 10);
    lines.push(`price_${date}.xls | Price list`, `stock_${date}.xls | Stock list`);
    const choice = pick(profile, ...lines);
    expect(choice.editionDate).toBe(date);
    profile = JSON.parse(JSON.stringify(afterLock(profile, choice.link ?? link(''), page(...lines), NOW)));
  }
  expect(JSON.stringify(profile).length).toBeLessThan(3000);
});

test('the newest of any dates wins, in any unambiguous notation', () => {
  const two = (n: number): string => String(n).padStart(2, '0');
  const notations: ((y: number, m: number, d: number) => string)[] = [
    (y, m, d) => `${y}-${two(m)}-${two(d)}`,
    (y, m, d) => `${y}${two(m)}${two(d)}`,
    (y, m, d) => `${two(d)}.${two(m)}.${y}`,
    (y, m, d) => `${two(d)}.${two(m)}.${two(y - 2000)}`,
    (y, m, d) => `${y}年${m}月${d}日`,
    (y, m, d) => `令和${y - 2018}年${m}月${d}日`,
    (y, m, d) => `${d} ${new Date(y, m - 1).toLocaleString('en', { month: 'long' })} ${y}`,
    (y, m, d) => new Date(y, m - 1, d).toLocaleDateString('ru', { dateStyle: 'long' }),
  ];
  const dates = fc.uniqueArray(fc.integer({ min: 0, max: 1900 }), { minLength: 2, maxLength: 6 });
  const property = fc.property(fc.constantFrom(...notations), dates, (notation, days) => {
    const names = days
      .toSorted((a, b) => a - b)
      .map((day) => new Date(2020, 0, 1 + day))
      .map((date) => `rates_${notation(date.getFullYear(), date.getMonth() + 1, date.getDate())}.csv`);
    expect(pick(known(names[0]), ...names).link?.url).toBe(at(names[names.length - 1]));
  });
  fc.assert(property, { seed: 5, numRuns: 150 });
});

test('any words give scores from 0 to 1', () => {
  const piece = fc.constantFrom(
    '2024',
    '令和',
    '年',
    'q',
    '1',
    '03',
    '.',
    '-',
    '%',
    'may',
    'v',
    '(',
    '第',
    '期',
    'цена',
    '?',
    '/',
    '.xls',
    ' ',
  );
  const text = fc.array(piece, { maxLength: 8 }).map((pieces) => pieces.join(''));
  const line = fc.tuple(text, text).map(([address, words]) => `x${address} | ${words}`);
  const property = fc.property(line, fc.array(line, { maxLength: 5 }), (old, lines) =>
    pick(known(old), old, ...lines).candidates.every(({ score }) => score >= 0 && score <= 1),
  );
  fc.assert(property, { seed: 5, numRuns: 200 });
});
