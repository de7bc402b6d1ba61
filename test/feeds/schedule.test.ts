import { expect, test } from 'vitest';
import { configFrom } from '../../src/config/resolve.ts';
import { nextPoll, nextTry } from '../../src/feeds/schedule.ts';

const { feeds: rule } = configFrom({}).settings;
const MINUTE = 60_000;
/** A Friday. */
const NOW = Date.parse('2026-01-02T10:20Z');
const every = (minutes) => Array.from({ length: 10 }, (_, n) => NOW - (n + 1) * minutes * MINUTE);
const wait = (habits) =>
  (nextPoll({ recent: [], wishes: {}, freshFor: 0, pushed: false, ...habits }, NOW, rule, 0) - NOW) / MINUTE;

test.each([
  ['an item a minute', { recent: every(1) }, 2],
  ['an item an hour', { recent: every(60) }, 10],
  ['an item a week', { recent: every(7 * 1440) }, 30],
  ['no dates', {}, 30],
  ['two months of silence', { recent: every(60 * 1440) }, 60],
  ['years of silence', { recent: every(900 * 1440) }, 360],
  ['push', { recent: every(60), pushed: true }, 40],
  ['a ttl', { recent: every(1), wishes: { ttl: 45 } }, 45],
  ['a ttl of a year', { wishes: { ttl: 525_600 } }, 1440],
  ['Cache-Control', { recent: every(1), freshFor: 600 }, 10],
  ['sy:updatePeriod', { wishes: { updates: { every: 3600 } } }, 60],
  ['sy:updateBase', { recent: every(1), wishes: { updates: { every: 3600, base: '2000-01-01T00:45Z' } } }, 25],
  ['skipHours', { wishes: { skipHours: [10, 11] } }, 100],
  ['skipDays', { wishes: { skipDays: [5] } }, 820],
  ['no day left', { wishes: { skipDays: [0, 1, 2, 3, 4, 5, 6] } }, 30],
  ["the operator's interval", { wishes: { ttl: 45 }, every: 60 }, 1],
])('the wait for a feed with %s', (_, habits, minutes) => {
  expect(wait(habits)).toBe(minutes);
});

test('a failing feed waits twice as long each time, up to feeds.quietInterval', () => {
  expect([1, 2, 5, 500].map((failures) => nextTry(failures, undefined, 0, rule) / MINUTE)).toEqual([1, 2, 16, 360]);
});
