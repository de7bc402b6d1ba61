import { expect, test } from 'vitest';
import { UsageError } from '../../src/config/errors.ts';
import type { SearchOptions } from '../../src/search/result.ts';
import { corpus } from './corpus.ts';

const filler = 'word '.repeat(30);

test('words that stand together rank above the same words apart', async () => {
  const { ranked } = await corpus({
    apart: `heat ${filler} pump`,
    near: `${filler} heat pump`,
    one: `${filler} pump x`,
  });
  expect(await ranked('how does a heat pump work?')).toEqual(['near', 'apart', 'one']);
});

test('a title that spells the query wins, stop words and all', async () => {
  const { ranked } = await corpus({ table: { title: 'CREATE TABLE' }, as: { title: 'CREATE TABLE AS' } });
  expect([await ranked('create table as'), await ranked('create table')]).toEqual([
    ['as', 'table'],
    ['table', 'as'],
  ]);
});

test('a title that begins with the one word wins', async () => {
  const { ranked } = await corpus({ later: { title: 'The SELECT' }, first: { title: 'SELECT statement' } });
  expect(await ranked('select')).toEqual(['first', 'later']);
});

test("words in the query's order rank above the same words in another", async () => {
  const { ranked } = await corpus({ other: 'table of contents, is null not', same: 'contents of table, is not null' });
  for (const query of ['contents of table', 'is not null']) expect(await ranked(query)).toEqual(['same', 'other']);
});

test('freshness decides between equals, but not against a better page, and can be turned off', async () => {
  const [today, year] = [Date.now(), 365 * 86_400_000];
  const pages = {
    old: { text: 'a pump', date: today - year },
    future: { text: 'a pump', date: today + 9 * year },
    fresh: { text: 'a pump', date: today },
    best: { title: 'Pump', text: 'a pump', date: 0 },
  };
  expect(await (await corpus(pages)).ranked('pump')).toEqual(['best', 'fresh', 'old', 'future']);
  const timeless = await corpus(pages, { ranking: { freshness: 0 } });
  expect(await timeless.ranked('pump')).toEqual(['best', 'old', 'future', 'fresh']);
});

test('with no weight for nearness, the order of words does not count', async () => {
  const pages = { apart: `pump ${filler} heat`, near: `${filler} heat pump` };
  expect(await (await corpus(pages, { ranking: { nearness: 0 } })).ranked('heat pump')).toEqual(['apart', 'near']);
});

test('an identifier ranks above its words in a row', async () => {
  const { ranked } = await corpus({ words: 'max wal size', identifier: 'max_wal_size' });
  expect(await ranked('max_wal_size')).toEqual(['identifier', 'words']);
});

test('the form of a character that was typed ranks first', async () => {
  const { ranked } = await corpus({ simplified: '介绍国际贸易', traditional: '這裡介紹國際貿易' });
  expect([(await ranked('國際'))[0], (await ranked('国际'))[0]]).toEqual(['traditional', 'simplified']);
});

test('for one word, the typed form ranks above even a title in the other', async () => {
  const { ranked } = await corpus({
    titled: { title: '中国', text: '中国的历史，中国的地理' },
    mention: `這裡提到中國，${'還有別的話。'.repeat(5)}`,
  });
  expect([await ranked('中國'), await ranked('中国')]).toEqual([
    ['mention', 'titled'],
    ['titled', 'mention'],
  ]);
});

test('pages neither repeat nor skip, across the rescored hits and beyond', async () => {
  const texts = Array.from({ length: 130 }, (_, at) => [
    `p${at}`,
    `heat ${'x '.repeat(at % 20)}pump ${'y '.repeat(at % 7)}`,
  ]);
  const { ranked, find } = await corpus(Object.fromEntries(texts));
  const whole = await ranked('heat pump', { limit: 1000 });
  expect(new Set(whole).size).toBe(130);
  const paged = [];
  for (let offset = 0; offset < 150; offset += 7) paged.push(...(await ranked('heat pump', { offset, limit: 7 })));
  expect(paged).toEqual(whole);
  const scores = (await find('heat pump', { limit: 1000 })).hits.map(({ score }) => score);
  expect(scores).toEqual(scores.toSorted((a, b) => b - a));
});

test('only the hits that are shown are loaded', async () => {
  const { find, loaded } = await corpus(Object.fromEntries(Array.from({ length: 60 }, (_, at) => [`p${at}`, 'pump'])));
  expect(await find('pump', { limit: 0 })).toMatchObject({ total: 60, totalExact: true, hits: [] });
  await find('pump');
  expect(loaded).toHaveLength(10);
});

test('date order needs every word, unless told otherwise', async () => {
  const { ranked } = await corpus({
    old: { text: 'heat pump', date: 1000 },
    undated: 'heat pump',
    partly: { text: 'pump', date: 3000 },
    recent: { text: `pump ${filler} heat`, date: 2000 },
  });
  expect(await ranked('heat pump', { sort: 'date' })).toEqual(['recent', 'old', 'undated']);
  expect((await ranked('heat pump', { sort: 'date', match: 'any' }))[0]).toBe('partly');
});

test('a page that was deleted a moment ago is left out', async () => {
  const { find, stored } = await corpus({ gone: 'pump', kept: 'pump' });
  stored.delete(1);
  expect(await find('pump')).toMatchObject({ total: 1, hits: [{ snippet: 'pump' }] });
});

test('a hit carries the facts of its page', async () => {
  const facts = { url: 'https://a.example/', title: 'T', site: 'a.example', type: 'pdf', lang: 'en', tags: ['x'] };
  const { find } = await corpus({ page: { ...facts, text: 'A pump.', date: 0, firstSeen: 1000, changedAt: 2000 } });
  expect((await find('pump')).hits).toEqual([
    {
      ...facts,
      date: '1970-01-01T00:00:00.000Z',
      firstSeen: '1970-01-01T00:00:01.000Z',
      changedAt: '1970-01-01T00:00:02.000Z',
      score: expect.any(Number),
      snippet: 'A pump.',
      highlights: [[2, 6]],
    },
  ]);
});

test('a bad option is named', async () => {
  const { find } = await corpus({});
  const bad = [
    { perSite: 0 },
    { facets: 'site' },
    { explain: 'yes' },
    { limit: 1.5 },
    { limit: '5' },
    { offset: -1 },
    { offset: Number.NaN },
    { sort: 'size' },
    { match: '' },
  ];
  for (const options of bad) {
    const error = await find('', options as SearchOptions).catch((caught) => caught);
    expect(error).toBeInstanceOf(UsageError);
    expect(error.message).toMatch(new RegExp(`^${Object.keys(options)[0]} must be`));
  }
});
