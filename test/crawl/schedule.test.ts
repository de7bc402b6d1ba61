import fc from 'fast-check';
import { expect, test } from 'vitest';
import { intervalWhenGone, nextVisit, ruleForHubs, waitAfterFailure } from '../../src/crawl/frontier/schedule.ts';

const MONTH = 2_592_000;
const NOW = 1_800_000_000_000;
const nutch = { mode: 'adaptive', interval: MONTH, min: 60, max: 31_536_000, grow: 0.4, shrink: 0.2, sync: 0.3 };

test("without sync, the intervals are Nutch's", () => {
  let last = nextVisit(undefined, 'unknown', NOW, nutch);
  const intervals = ['unknown', 'changed', 'changed', 'unchanged', 'unchanged'].map((change) => {
    last = nextVisit(last, change, NOW, { ...nutch, sync: 0 });
    expect(last.dueAt).toBe(NOW + Math.round(last.interval * 1000));
    return Math.round(last.interval);
  });
  expect(intervals).toEqual([2592000, 2073600, 1658880, 2322432, 3251405]);
});

test.each([
  ['unchanged', 3_628_800, 2_851_200],
  ['changed', 2_073_600, 2_073_600],
])("with sync, a page that is %s after a month is due when today's Nutch says", (change, interval, wait) => {
  const next = nextVisit({ interval: MONTH, modifiedAt: NOW - MONTH * 1000 }, change, NOW, nutch);
  expect([Math.round(next.interval), (next.dueAt - NOW) / 1000]).toEqual([interval, wait]);
});

test('the next visit lies between the shortest and the longest interval, however long a page was quiet', () => {
  const seconds = fc.integer({ min: 1, max: 1e9 });
  const property = fc.property(seconds, seconds, fc.constantFrom('changed', 'unchanged'), (interval, quiet, change) => {
    const wait = (nextVisit({ interval, modifiedAt: NOW - quiet * 1000 }, change, NOW, nutch).dueAt - NOW) / 1000;
    return wait >= nutch.min && wait <= nutch.max;
  });
  fc.assert(property, { seed: 1 });
});

test('a fixed schedule ignores what happened', () => {
  const fixed = { ...nutch, mode: 'fixed', interval: 30 };
  expect(nextVisit({ interval: 999, modifiedAt: 0 }, 'unchanged', NOW, ruleForHubs(fixed)).dueAt).toBe(NOW + 30_000);
  expect(intervalWhenGone(999, fixed)).toBe(30);
});

test('a failing URL is tried at least daily', () => {
  expect([1, 2, 3, 2000].map((rounds) => waitAfterFailure(rounds, nutch))).toEqual([10, 30, 90, 86_400]);
});
