import { expect, test } from 'vitest';
import { counted, displayUrl, relativeTime, stretches } from '../../src/server/readable.ts';

test('a URL shows its letters, and keeps escapes that would change or disguise it', () => {
  expect(displayUrl('http://a.example/%E6%97%A5%E6%9C%AC%2Fa%20b%1B%E2%80%AE%C2%9B?q=%E9')).toBe(
    'http://a.example/日本%2Fa%20b%1B%E2%80%AE%C2%9B?q=%E9',
  );
});

test.each([
  [0, 'now'],
  [-45, '45 s ago'],
  [600, 'in 10 minutes'],
  [86_400, 'in 24 hours'],
  [-259_200, '3 days ago'],
])('%d seconds from now is "%s"', (seconds, words) =>
  expect(relativeTime(new Date(seconds * 1000).toISOString(), 0)).toBe(words),
);

test('counts have separators and plurals', () => {
  expect([1, 0, 1_234_567].map((count) => counted(count, 'page'))).toEqual(['1 page', '0 pages', '1,234,567 pages']);
});

test('highlights that overlap repeat no text', () => {
  expect(
    stretches('abcdef', [
      [1, 3],
      [2, 4],
    ]),
  ).toEqual([
    { text: 'a', hit: false },
    { text: 'bc', hit: true },
    { text: 'd', hit: true },
    { text: 'ef', hit: false },
  ]);
});
