import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planQuery } from '../../src/search/query-plan.ts';
import type { SearchOptions } from '../../src/search/result.ts';
import { corpus } from './corpus.ts';

const PUMPS = {
  house: {
    url: 'https://a.example/1',
    text: 'Installing a heat pump in an old house.',
    lang: 'en',
    tags: ['Home Care'],
  },
  well: {
    url: 'https://docs.a.example/guide/2',
    text: 'The pump moves water. Summer heat dries the well.',
    type: 'pdf',
  },
  tyre: { url: 'https://b.example/3', text: 'A floor pump inflates bicycle tyres.' },
  play: { url: 'https://b.example/4', text: 'To be or not to be' },
};

async function expectAnswers(
  pages: Parameters<typeof corpus>[0],
  cases: Record<string, string>,
  options?: SearchOptions,
) {
  expect(await (await corpus(pages)).answersTo(cases, options)).toEqual(cases);
}

test('plain words find any, and operators are strict', () =>
  expectAnswers(PUMPS, {
    'bicycle summer': 'tyre well',
    '"heat pumps"': 'house',
    '“heat pump” bicycle': 'house',
    'pump -heat': 'tyre',
    'pump -"heat pump"': 'tyre well',
    'pump -(house summer)': 'tyre',
    '+pump +summer': 'well',
    '+heat bicycle': 'house well',
    '+heat +missing': '',
    'bicycle OR summer': 'tyre well',
    '+pump +(bicycle OR summer)': 'tyre well',
    'pump "heat pump" OR "floor pump"': 'house tyre',
    '(pump -heat) OR (+old +house)': 'house tyre',
    'house OR -pump': 'house play',
    '-pump': '',
  }));

test('with match=all every word is needed, but no stop word', () =>
  expectAnswers(
    PUMPS,
    { 'heat pump': 'house well', 'pump house OR bicycle': 'house tyre', 'where is my pump (heat water)': 'well' },
    { match: 'all' },
  ));

test('filters narrow what the words find, or list pages by themselves', () =>
  expectAnswers(PUMPS, {
    'pump site:b.example': 'tyre',
    'SITE:a.example': 'house well',
    'pump site:a.example/guide': 'well',
    'pump -site:a.example': 'tyre',
    'site:b.example -pump': 'play',
    'floor water site:b.example OR type:PDF': 'tyre well',
    'floor (site:b.example OR type:pdf)': 'tyre',
    'pump lang:en-GB': 'house',
    'tag:"home care"': 'house',
    'pump tag:home': '',
  }));

test('stop words search when there is nothing else', () =>
  expectAnswers(PUMPS, {
    'the bicycle': 'tyre',
    'bicycle (the)': 'tyre',
    'to be': 'play',
    '"not to be"': 'play',
    '+the pump': 'well',
    'the site:a.example': 'well',
  }));

test('stray operators are text', () =>
  expectAnswers(PUMPS, {
    '"bicycle summer': 'tyre well',
    '(bicycle': 'tyre',
    'bicycle) \\': 'tyre',
    'OR bicycle OR': 'tyre',
    'summer - bicycle': 'tyre well',
    '--bicycle': 'tyre',
    'f(x)-bicycle': 'tyre',
    'constructor:bicycle site:': 'tyre',
    'Who sells «bicycle oil»?': 'tyre',
    '': '',
    '"" () * \0': '',
  }));

test('names from code survive', () =>
  expectAnswers(
    {
      code: 'We write C++ and C# on Node.js 3.11.2; set max_wal_size or see ERR-4012. Free wifi for 1000.',
      decoy: 'Vitamin C. The size of a wal is max. Node 11, js 3, ERR-4013 and 4012, for 15.',
    },
    {
      'c++': 'code',
      'C#': 'code',
      c: 'decoy',
      max_wal_size: 'code',
      wal_size: 'code',
      wal: 'code decoy',
      'node.js': 'code',
      '3.11': 'code',
      'err-4012': 'code',
      'Wi-Fi': 'code',
      '1,000': 'code',
      '1.5': '',
    },
  ));

test('a page in an unspaced script must hold one of the words whole', () =>
  expectAnswers(
    {
      train: '東京から新幹線で大阪へ行きます。',
      airport: '新千歳空港の幹部が路線について話したい。',
      trade: '这是一段简单的文本，介绍国际贸易。',
      taiwan: '我們的軟體支援資料庫。',
      kana: 'ｺﾝﾋﾟｭｰﾀとサーバとりんご',
      korean: '서울은 한국의 수도입니다',
      thai: 'ภาษาไทยง่ายมาก',
    },
    {
      新幹線: 'train',
      '新幹線の値段は？': 'train',
      段简: 'trade',
      贸: 'trade',
      资料库: 'taiwan',
      什么是國際貿易: 'trade',
      '"本介"': '',
      '"文本 介绍"': 'trade',
      '+新幹線で大阪 空港': 'train',
      コンピューター: 'kana',
      サーバー: 'kana',
      リンゴ: 'kana',
      タイ: '',
      서울에서: 'korean',
      한국: 'korean',
      ไทย: 'thai',
      ไทม์: '',
    },
  ));

test('any part of a Chinese or Japanese sentence finds it, however it is matched', async () => {
  const text = '国際会議のため東京からデータベース管理者が来ました';
  const { ranked } = await corpus({ page: text });
  for (let from = 0; from < text.length; from++) {
    for (const length of [1, 2, 3, 5, 9]) {
      const part = text.slice(from, from + length);
      const found = [await ranked(part), await ranked(part, { match: 'all' }), await ranked(`"${part}"`)];
      expect(found.flat(), part).toHaveLength(3);
    }
  }
});

test('no query is an error', async () => {
  const { find } = await corpus({ ...PUMPS, mixed: '国際 ｶﾞ ㍿ 서울 ไทย c++ a_b 🍮' });
  const syntax = ['"', '“', '(', ')', ' OR ', ' ', '+', '-', 'site:', 'tag:', '/', ':', '_', '\ud800', '\u0301', '?'];
  const words = ['pump', 'the', 'c++', 'a', '国', '際', 'の', 'ー', 'ｶﾞ', '㍿', '서울', 'ไทย', '𠮷', '🍮'];
  const piece = fc.oneof(fc.constantFrom(...syntax), fc.constantFrom(...words), fc.string({ unit: 'binary' }));
  const answers = async (pieces: string[], match: 'any' | 'all') => {
    const { hits, total } = await find(pieces.join(''), { match });
    expect(hits).toHaveLength(total);
  };
  const queries = fc.array(piece, { maxLength: 14, size: 'max' });
  await fc.assert(fc.asyncProperty(queries, fc.constantFrom('any', 'all'), answers), { seed: 1, numRuns: 1500 });
});

test.each([
  ['words', (at: number) => `w${at} `],
  ['characters', (at: number) => String.fromCharCode(0x4e00 + (at % 20_000))],
  ['expanding characters', () => '\ufdfa'],
  ['groups', (at: number) => `(w${at} OR `],
  ['filters', (at: number) => `tag:${at} `],
])('a query of endless %s makes a bounded plan', (_, piece) => {
  const plan = planQuery(Array.from({ length: 100_000 }, (_, at) => piece(at)).join(''), 'any');
  expect(plan?.terms.length).toBeLessThanOrEqual(601);
  expect(JSON.stringify(plan?.match).length).toBeLessThan(40_000);
});
