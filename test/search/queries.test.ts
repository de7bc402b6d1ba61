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
  const syntax = [
    '"',
    '“',
    '(',
    ')',
    ' OR ',
    ' ',
    '+',
    '-',
    'site:',
    'tag:',
    'title:',
    'url:',
    'date:',
    '*',
    ' NOT ',
    '/',
    ':',
    '_',
    '\ud800',
    '\u0301',
    '?',
  ];
  const words = ['pump', 'the', 'c++', 'a', '国', '際', 'の', 'ー', 'ｶﾞ', '㍿', '서울', 'ไทย', '𠮷', '🍮'];
  const piece = fc.oneof(fc.constantFrom(...syntax), fc.constantFrom(...words), fc.string({ unit: 'binary' }));
  const answers = async (pieces: string[], match: 'any' | 'all') => {
    const { hits, total } = await find(pieces.join(''), { match });
    expect(hits).toHaveLength(total);
  };
  const queries = fc.array(piece, { maxLength: 14, size: 'max' });
  await fc.assert(fc.asyncProperty(queries, fc.constantFrom('any', 'all'), answers), { seed: 1, numRuns: 800 });
});

test.each([
  ['words', (at: number) => `w${at} `],
  ['characters', (at: number) => String.fromCharCode(0x4e00 + (at % 20_000))],
  ['expanding characters', () => '\ufdfa'],
  ['groups', (at: number) => `(w${at} OR `],
  ['filters', (at: number) => `tag:${at} `],
  ['prefixes', (at: number) => `a-b-c-d-e-${at % 10}* `],
])('a query of endless %s makes a bounded plan', async (_, piece) => {
  const { parts } = await corpus({ numbers: Array.from({ length: 5000 }, (_, at) => at).join(' ') });
  const plan = await planQuery(Array.from({ length: 100_000 }, (_, at) => piece(at)).join(''), 'any', parts);
  expect(plan?.terms.length).toBeLessThanOrEqual(1300);
  expect(JSON.stringify(plan?.match).length).toBeLessThan(200_000);
});

test('a pasted page does not push out the filter after it', async () => {
  const pasted = `pump ${'some long text 很长的文本 '.repeat(200)}`;
  const { ranked } = await corpus(PUMPS);
  expect(await ranked(`${pasted} site:a.example -house`)).toEqual(['well']);
});

test('AND and NOT work as in other engines', () =>
  expectAnswers(PUMPS, {
    'pump AND summer': 'well',
    'pump NOT heat': 'tyre',
    'heat AND NOT house': 'well',
    'heat AND house OR bicycle': 'house',
    'pump and summer': 'house tyre well',
  }));

test('operators that an input method has widened still work', () =>
  expectAnswers(PUMPS, {
    'pump　－heat': 'tyre',
    'pump ｓｉｔｅ：b.example': 'tyre',
    '「heat pump」': 'house',
    'inflat＊': 'tyre',
  }));

test('a prefix goes by the word as written, not by its stem', () =>
  expectAnswers(
    { ...PUMPS, russian: 'Зелёные насосы', chinese: '数据库' },
    {
      'inflat*': 'tyre',
      'installin*': 'house',
      'installs*': '',
      'pump -hou*': 'tyre well',
      '+wat* pump': 'well',
      'зеленые*': 'russian',
      '数据*': 'chinese',
      '*': '',
    },
  ));

test('a prefix within a name needs the parts before it', () =>
  expectAnswers(
    {
      dump: 'Run pg_dump or apt-get, and see ERR-4012.',
      wal: 'Set max_wal_size in 3.11.2.',
      decoy: `The pg data is good, apt to err at 4013. ${Array.from({ length: 300 }, (_, at) => `d${at}`).join(' ')}`,
    },
    { 'pg_d*': 'dump', 'pg_*': 'dump', 'apt-g*': 'dump', 'ERR-40*': 'dump', 'wal_s*': 'wal', '3.1*': 'wal' },
  ));

test('title: and url: look in their field alone', () =>
  expectAnswers(
    {
      guide: { url: 'https://www.a.example/docs/pump.html', title: 'Heat pump guide', text: 'Water.' },
      water: { url: 'https://a.example/%D0%B2%D0%BE%D0%B4%D0%B0', title: '国际贸易 pump', text: 'Heat pump docs.' },
    },
    {
      'title:heat': 'guide',
      'title:"heat pump"': 'guide',
      'title:"pump heat"': '',
      'title:(guide OR 贸易)': 'guide water',
      'title:gui*': 'guide',
      'pump -title:heat': 'water',
      'docs title:guide': 'guide',
      'missing title:guide': '',
      'url:docs': 'guide',
      'url:docs/pump.html': 'guide',
      'url:вода': 'water',
      'url:https://www.a.example/docs/pump.html': 'guide',
      'url:https://a.example/do*': 'guide',
    },
  ));

const DATED = {
  old: { text: 'pump', date: Date.parse('2023-12-31T20:00Z') },
  first: { text: 'pump', date: Date.parse('2024-01-01T00:00Z') },
  last: { text: 'pump', date: Date.parse('2024-12-31T10:00Z') },
  undated: 'pump',
};

test('after: includes its day, before: does not, and a range includes both ends', () =>
  expectAnswers(DATED, {
    'pump after:2024-01-01': 'first last',
    'pump before:2024-01-01': 'old',
    'pump date:20240101-20241231': 'first last',
    'date:2024-01-01..2024-06': 'first',
    'date:2024': 'first last',
    'date:2024年12月': 'last',
    'date:31.12.2023': 'old',
    'date:..2023': 'old',
    'pump -date:2024': 'old undated',
    'after:2023-12-31T21:00Z before:2024-02': 'first',
    'date:2025-2024': '',
    'pump after:2024-02-30': 'first last old undated',
  }));

test('a day is that of the time zone setting', async () => {
  const { ranked } = await corpus(DATED, { timezone: 'Asia/Tokyo' });
  expect((await ranked('date:2024-01-01')).sort()).toEqual(['first', 'old']);
});

test('a hyphen that is a matter of taste may be typed or not', () =>
  expectAnswers(
    { hyphens: 'Non-linear e-mail over Wi-Fi, log-in ERR-4012.', none: 'Nonlinear email over wifi.', port: 'A port.' },
    {
      nonlinear: 'hyphens none',
      'e-mail': 'hyphens none',
      email: 'hyphens none',
      wifi: 'hyphens none',
      login: 'hyphens',
      ERR4012: 'hyphens',
      '"email"': 'none',
      report: '',
    },
  ));

test('models, units and abbreviations are found however they are spaced', () =>
  expectAnswers(
    { tight: '新款iPhone15有3.5mm接口。 AT&T in the U.S.A.', decoy: 'At 15, a T and 3 mm.' },
    { 'iphone 15': 'tight', '3.5 mm': 'tight', USA: 'tight', 'AT&T': 'tight' },
    { match: 'all' },
  ));

test('the counter ke is found in all its spellings', () =>
  expectAnswers({ page: '霞ヶ関で三ヶ月' }, { 霞が関: 'page', 三か月: 'page', 三ヵ月: 'page' }, { match: 'all' }));

test('a Russian noun is found in the forms that its stemmer parts', () =>
  expectAnswers(
    { channel: 'по каналу', errors: 'много ошибок', finger: 'один палец', settings: 'без настроек', camp: 'у лагеря' },
    { канал: 'channel', ошибка: 'errors', пальцы: 'finger', настройка: 'settings', лагерь: 'camp' },
  ));

test('a compound also finds its parts, after the pages that have it whole', async () => {
  const { ranked, find } = await corpus({
    parts: '国际间的贸易。ログを含むファイル。',
    whole: '国际贸易和国际。ログファイル。',
    half: '国际会议。ファイル。',
  });
  for (const query of ['国际贸易', 'ログファイル']) expect(await ranked(query), query).toEqual(['whole', 'parts']);
  expect(await ranked('"国际贸易"')).toEqual(['whole']);
  expect((await find('国际贸易')).hits.map(({ highlights }) => highlights.join(' '))).toEqual(['0,4', '0,2 4,6']);
});

test('Japanese is found in its other spellings and verb forms', () =>
  expectAnswers(
    {
      loan: 'インタフェースとバイオリンとウイルスとジョン・レノン',
      verb: '手紙を書きます。寿司を食べた。',
      people: '人人',
    },
    {
      インターフェース: 'loan',
      ヴァイオリン: 'loan',
      ウィルス: 'loan',
      ジョンレノン: 'loan',
      書く: 'verb',
      食べる: 'verb',
      人々: 'people',
    },
  ));

test('any substring of any unspaced text finds it', async () => {
  const letters = [...'的是什么国際際贸易数据库東京新幹線々ののはをですかいつサーバーンッ𠮷한국은ไทย'];
  const text = fc.array(fc.constantFrom(...letters), { minLength: 12, maxLength: 12 });
  const texts = fc.sample(text, { seed: 2, numRuns: 40 });
  const { ranked } = await corpus(Object.fromEntries(texts.map((own, at) => [`p${at}`, own.join('')])));
  const finds = async (page: number, from: number, length: number, match: 'any' | 'all', quote: string) => {
    const part = texts[page].slice(from, from + length).join('');
    expect(await ranked(quote + part + quote, { match, limit: 40 })).toContain(`p${page}`);
  };
  const [match, quote] = [fc.constantFrom('any', 'all'), fc.constantFrom('', '"')];
  const property = fc.asyncProperty(fc.nat(39), fc.nat(11), fc.integer({ min: 1, max: 12 }), match, quote, finds);
  await fc.assert(property, { seed: 2, numRuns: 500 });
});

test('signs, alternatives and groups find what logic says', async () => {
  const WORDS = ['red', 'green', 'blue', '贸易'];
  const holds = (page: number, word: string) => (page >> WORDS.indexOf(word)) % 2 === 1;
  const pages = [...Array(16).keys()];
  const { ranked } = await corpus(
    Object.fromEntries(pages.map((page) => [page, ['page', ...WORDS.filter((word) => holds(page, word))].join(', ')])),
  );
  type Query = { text: string; finds: (page: number) => boolean };
  const { query } = fc.letrec<{ query: Query }>((tie) => ({
    query: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(...WORDS).map((text) => ({ text, finds: (page: number) => holds(page, text) })),
      fc.tuple(tie('query'), tie('query'), fc.nat(2)).map(
        ([a, b, kind]): Query =>
          [
            { text: `(${a.text} OR ${b.text})`, finds: (page: number) => a.finds(page) || b.finds(page) },
            { text: `(+${a.text} +${b.text})`, finds: (page: number) => a.finds(page) && b.finds(page) },
            { text: `(${a.text} -${b.text})`, finds: (page: number) => a.finds(page) && !b.finds(page) },
          ][kind],
      ),
    ),
  }));
  const agrees = async ({ text, finds }: Query, match: 'any' | 'all') => {
    const found = (await ranked(text, { match, limit: 16 })).map(Number);
    expect(found.sort((a, b) => a - b)).toEqual(pages.filter(finds));
  };
  await fc.assert(fc.asyncProperty(query, fc.constantFrom('any', 'all'), agrees), { seed: 4, numRuns: 200 });
});

test('a name or number finds the model that it is part of, and no other model does', async () => {
  const pages = { phone: 'The iPhone15 has 256GB.', card: 'An RTX4090 runs Python3.' };
  await expectAnswers(pages, {
    iphone: 'phone',
    256: 'phone',
    4090: 'card',
    python: 'card',
    iphone14: '',
    'RTX-4080': '',
  });
  const [{ snippet, highlights }] = (await (await corpus(pages)).find('iphone')).hits;
  expect(highlights.map((range) => snippet.slice(...range))).toEqual(['iPhone15']);
});

test('a slash ties a single letter to its neighbour', () =>
  expectAnswers({ disk: 'Disk I/O and input', name: "O'Brien" }, { 'I/O': 'disk', 'input/output': 'disk' }));

test('Korean nouns of one syllable lose their particles, and compounds find their spaced forms', () =>
  expectAnswers(
    { book: '책을 읽는 집', engine: '검색 엔진', decoy: '마음 최종' },
    { 책이: 'book', 책은: 'book', 집에서: 'book', 검색엔진: 'engine', 검색엔진을: 'engine', 마을: '', 종이: '' },
  ));

test('a loan word typed in hiragana finds its katakana', async () => {
  const pages = { violin: 'バイオリンを弾く', noodles: 'ラーメン屋', decoy: 'サーバー' };
  for (const match of ['any', 'all'] as const) {
    await expectAnswers(pages, { ばいおりん: 'violin', らーめん: 'noodles' }, { match });
  }
});

test('an address of thousands of dots is read like any other', () =>
  expectAnswers(
    { page: { url: 'https://a.example/v1.2/pump.html' } },
    { [`url:https://a.example/${'a.'.repeat(4900)}/`]: '', 'url:https://a.example/v1.2/pump.html': 'page' },
  ));
