import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDate } from '../../src/extract/dates.ts';

test.each([
  ['2024-03-01', '2024-03-01T00:00Z'],
  ['2024-03', '2024-03-01T00:00Z'],
  ['2024-03-01T12:30:45.5+02:00', '2024-03-01T10:30:45.500Z'],
  ['2024-03-01 12:30:45 -0500', '2024-03-01T17:30:45Z'],
  ['2024-03-01+03:00', '2024-02-29T21:00Z'],
  ['20240301', '2024-03-01T00:00Z'],
  ['20240301T123045Z', '2024-03-01T12:30:45Z'],
  [' 2024/3/1 9:05 ', '2024-03-01T09:05Z'],
  ['01.03.2024', '2024-03-01T00:00Z'],
  ['13/02/2024', '2024-02-13T00:00Z'],
  ['02/13/2024', '2024-02-13T00:00Z'],
  ['Fri, 01 Mar 2024 12:30:45 GMT', '2024-03-01T12:30:45Z'],
  ['Friday, 01-Mar-24 12:30:45 EST', '2024-03-01T17:30:45Z'],
  ['Fri Mar  1 12:30:45 2024', '2024-03-01T12:30:45Z'],
  ['Fri Mar 01 2024 12:30:45 GMT+0100 (Central European Time)', '2024-03-01T11:30:45Z'],
  ['MARCH 1st, 2024 at 12:04 a.m.', '2024-03-01T00:04Z'],
  ['Sept. 5, 2024 3:04pm PDT', '2024-09-05T22:04Z'],
  ['1 марта 2024 г., 12:30 МСК', '2024-03-01T09:30Z'],
  ['9 мая 2024 года', '2024-05-09T00:00Z'],
  ['2024年3月1日', '2024-03-01T00:00Z'],
  ['２０２４年３月１日（金） 9時5分', '2024-03-01T09:05Z'],
  ['2024年3月1日 下午3:04', '2024-03-01T15:04Z'],
])('reads %s', (text, iso) => {
  expect(parseDate(text, 'UTC')).toBe(Date.parse(iso));
});

test.each([
  '',
  'yesterday',
  '01/02/2024',
  '2023-02-29',
  '2024-13-01',
  '0000-00-00',
  '2024-03-01T25:00',
  '2024-03-01T10:00+99:00',
  '31 April 2024',
  'March 1',
  'version 2024.3.1',
])('refuses "%s"', (text) => {
  expect(parseDate(text, 'UTC')).toBeUndefined();
});

test('only a date without a zone is read in the given one', () => {
  expect(parseDate('2024-07-01 12:00', 'America/New_York')).toBe(Date.parse('2024-07-01T16:00Z'));
  expect(parseDate('2024-01-01', 'Asia/Kolkata')).toBe(Date.parse('2023-12-31T18:30Z'));
  expect(parseDate('2024-07-01T12:00Z', 'Asia/Tokyo')).toBe(Date.parse('2024-07-01T12:00Z'));
});

test('times around a change of clocks', () => {
  expect(parseDate('2024-03-31 02:30', 'Europe/Berlin')).toBe(Date.parse('2024-03-31T01:30Z'));
  expect(parseDate('2024-03-31 04:00', 'Europe/Berlin')).toBe(Date.parse('2024-03-31T02:00Z'));
  expect(parseDate('2024-10-27 02:30', 'Europe/Berlin')).toBe(Date.parse('2024-10-27T00:30Z'));
});

test('any instant comes back from its ISO and HTTP forms', () => {
  const check = (seconds: number) => {
    const date = new Date(seconds * 1000);
    expect(parseDate(date.toISOString(), 'Asia/Tokyo')).toBe(date.getTime());
    expect(parseDate(date.toUTCString(), 'Asia/Tokyo')).toBe(date.getTime());
  };
  fc.assert(fc.property(fc.integer(), check), { seed: 1 });
});
