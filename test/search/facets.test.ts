import { expect, test } from 'vitest';
import { FACETS } from '../../src/search/result.ts';
import { corpus } from './corpus.ts';

const on = (site, date, fields = {}) => ({ text: 'pump', site, date: Date.parse(date), ...fields });
const PAGES = {
  a: on('b.example', '2023-12-31T16:00Z', { url: 'https://b.example/1', tags: ['Home care', 'x'], lang: 'en' }),
  b: on('b.example', '2024-06-01', { url: 'https://b.example/2', tags: ['x'], type: 'pdf' }),
  c: on('a.example', '2023-06-01', { url: 'https://a.example/' }),
  other: on('a.example', '2020-06-01', { url: 'https://a.example/other', text: 'bicycle' }),
};
const listed = (values) => values.map(({ value, count }) => `${value} ${count}`).join(', ');

test('facets count every match, commonest value first', async () => {
  const { facets, facetsExact } = await (await corpus(PAGES)).find('pump', { facets: FACETS, limit: 1 });
  expect(Object.entries(facets).map(([name, values]) => `${name}: ${listed(values)}`)).toEqual([
    'site: b.example 2, a.example 1',
    'tag: x 2, Home care 1',
    'lang: en 1',
    'type: html 2, pdf 1',
    'feed: ',
    'date: 2023 2, 2024 1',
  ]);
  expect(facetsExact).toBe(true);
});

test('each value is a filter that finds its count, with years in the set time zone', async () => {
  const { find } = await corpus(PAGES, { timezone: 'Asia/Tokyo' });
  const { facets } = await find('pump', { facets: FACETS, limit: 0 });
  expect(listed(facets.date)).toBe('2024 2, 2023 1');
  for (const [name, values] of Object.entries(facets)) {
    for (const { value, count } of values) expect((await find(`pump ${name}:"${value}"`)).total, value).toBe(count);
  }
});

test('a search that finds nothing still has the facets that it asked for', async () => {
  const { find } = await corpus(PAGES);
  for (const query of ['', 'zebra']) {
    expect((await find(query, { facets: ['date', 'site'] })).facets).toEqual({ date: [], site: [] });
  }
  expect(await find('pump')).not.toHaveProperty('facets');
});

test('an unknown facet is refused with the valid ones', async () => {
  await expect((await corpus({})).find('pump', { facets: ['size'] })).rejects.toThrow(
    'facets must be site, tag, lang, type, feed or date, not "size".',
  );
});
