import fc from 'fast-check';
import { expect, test } from 'vitest';
import { suggest } from '../../src/search/suggest.ts';
import { corpus } from './corpus.ts';

const PAGES = {
  a: { text: 'A heat pump for the public. Crème brûlée.', tags: ['home'] },
  b: 'The public likes pudding.',
  c: 'Public pudding. Привет, ёлка! Тепловой насос.',
  chinese: '如何配置数据库。我们在东京学习国际贸易，数据库很大。',
  traditional: '這裡介紹國際貿易。',
  japanese: '東京から新幹線で行きます。',
  thai: 'ภาษาไทยง่ายมาก',
};

async function completing(pages = PAGES) {
  const { parts, find } = await corpus(pages);
  return { find, complete: async (query, options?) => (await suggest(parts, query, options)).suggestions };
}

test('a word alone is completed, commonest first and spelled as pages have it', async () => {
  const { complete } = await completing();
  expect(await complete('pu')).toEqual(['public', 'pudding', 'pump']);
  expect(await complete('PU', { limit: 1 })).toEqual(['public']);
  expect([await complete('brul'), await complete('ел')]).toEqual([['brûlée'], ['ёлка']]);
});

test('earlier words and filters are kept, and must be found with the completion', async () => {
  const { complete } = await completing();
  expect(await complete('Heat pu')).toEqual(['Heat pump', 'Heat public']);
  expect(await complete('tag:home pu')).toEqual(['tag:home public', 'tag:home pump']);
  expect(await complete('-heat pu')).toEqual(['-heat public', '-heat pudding']);
  expect(await complete('zebra pu')).toEqual([]);
});

test('a rare word is offered after the word that it follows, among many commoner ones', async () => {
  const common = Array.from({ length: 100 }, (_, at) => `o${String.fromCharCode(97 + (at % 10), 97 + at / 10)}x`);
  const { complete } = await completing({ a: common.join(' '), b: common.join(' '), jam: 'bitter oranges' });
  expect(await complete('bitter o')).toEqual(['bitter oranges']);
});

test('a name is completed as a whole, and a word in the form that follows the one before', async () => {
  const { complete } = await completing({
    code: 'Run pg_dump or apt-get. The pg data is apt, given time.',
    form: 'Настройка сервера.',
    a: 'Сервер и настройка',
    b: 'Сервер',
  });
  expect([await complete('pg_d'), await complete('pg_'), await complete('apt-g')]).toEqual([
    ['pg_dump'],
    ['pg_dump'],
    ['apt-get'],
  ]);
  expect((await complete('настройка се'))[0]).toBe('настройка сервера');
  expect(await complete('t')).toEqual(['time']);
});

test('hiragana that are not yet converted are completed as katakana', async () => {
  expect(await (await completing({ page: 'パッケージを探す' })).complete('ぱっけ')).toEqual(['パッケージ']);
});

test('unspaced text is completed to whole words', async () => {
  const { complete } = await completing();
  expect((await complete('新幹'))[0]).toBe('新幹線');
  expect((await complete('如何配置数'))[0]).toBe('如何配置数据库');
  expect((await complete('东京 数据'))[0]).toBe('东京 数据库');
  expect((await complete('國'))[0]).toMatch(/^國際/);
  expect((await complete('ภา'))[0]).toBe('ภาษา');
  expect([await complete('京'), await complete('pudding 新幹')]).toEqual([[], []]);
});

test('the wrong keyboard layout is completed too', async () => {
  const { complete } = await completing();
  expect(await complete('ghb')).toEqual(['привет']);
  expect(await complete('ntgkjdjq yfc')).toEqual(['тепловой насос']);
  expect(await complete('heat згь')).toEqual(['heat pump']);
});

test('there is nothing to complete after a space or in a filter', async () => {
  const { complete } = await completing();
  for (const query of ['', 'heat ', 'tag:pu', 'pu*', `${'heat '.repeat(50)}pu`])
    expect(await complete(query)).toEqual([]);
});

test('whatever is typed, a suggestion or a correction finds something', async () => {
  const { complete, find } = await completing();
  const pieces = ['heat', 'pu', 'pmup', 'ghb', 'руфе', '数', '新幹', 'ภา', 'OR', 'tag:', 'title:', '😀', '\ud800', 'ﬁ'];
  const queries = fc.array(fc.constantFrom(...pieces, ...'   "()+-*,;[_1'), { maxLength: 6 });
  const property = fc.asyncProperty(queries, async (typed) => {
    const { didYouMean } = await find(typed.join(''));
    for (const query of [...(await complete(typed.join(''))), ...(didYouMean ? [didYouMean] : [])]) {
      expect((await find(query)).total, query).toBeGreaterThan(0);
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 400 });
});
