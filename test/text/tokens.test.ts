import fc from 'fast-check';
import { expect, test } from 'vitest';
import { offsetOfPosition } from '../../src/text/offsets.ts';
import { TRADITIONAL_MARK } from '../../src/text/terms.ts';
import { tokenize, withPieces } from '../../src/text/tokens.ts';
import { Vocabulary } from '../../src/text/vocabulary.ts';

const terms = (text: string) => withPieces(tokenize(text)).flatMap(({ term, pair }) => (pair ? [pair, term] : [term]));

test.each([
  ['English stems', 'INSTALLED pumps', 'installing Pump'],
  ['Russian stems, and ё as е', 'зелёные ёлки', 'зеленая елка'],
  ['Russian stress marks', 'Росси́я', 'россия'],
  ['a decomposed й', 'и\u0306од', 'йод'],
  ['accents, composed or not', 'crème bru\u0302le\u0301e', 'creme brulee'],
  ['letters that have no decomposition', 'Straße Łódź Ærø İstanbul', 'strasse lodz aero istanbul'],
  ['a final sigma', 'ΟΔΌΣ', 'οδος'],
  ['full-width letters and ligatures', 'Ｗｉｆｉ ﬁle', 'wifi file'],
  ['mathematical letters', '𝐁𝐨𝐥𝐝', 'bold'],
  ['soft hyphens and zero-width spaces', 'docu\u00adment max_\u200bwal', 'document max_wal'],
  ['a trade mark sign', 'Debian™ Linux®', 'Debian Linux'],
  ['a possessive', "Debian's user’s", 'Debian user'],
  ['traditional characters', '資料庫與網路', '资料库与网路'],
  ['a variation selector', '葛\u{e0100}城', '葛城'],
  ['half-width kana with voicing marks', 'ｺﾝﾋﾟｭｰﾀ ｶﾞｽ', 'コンピュータ ガス'],
  ['decomposed kana', 'か\u3099す は゜ん', 'がす ぱん'],
  ['a small ケ', '霞ヶ関', '霞ケ関'],
  ['decomposed Hangul', '한국어'.normalize('NFD'), '한국어'],
  ['Thai, Arabic and Devanagari digits', '๒๕๖๗ ٢٠٢٤ ९०', '2567 2024 90'],
  ['Arabic vowel points', 'كِتَاب أحمد', 'كتاب احمد'],
  ['Tamil vowels in one part or two', 'கொடி', 'கொடி'.normalize('NFD')],
])('%s make no difference', (_, written, plain) => {
  expect(terms(written)).toEqual(terms(plain));
  expect(terms(written)).not.toEqual([]);
});

test.each([
  ['C, C++ and C#', ['c', 'c++', 'and', 'c#']],
  ['C++17 a+b x++y page#top', ['c++', '17', 'a', 'b', 'x', 'y', 'page', 'top']],
  ['Notepad++', ['notepad', 'notepad++']],
  ['max_wal_size', ['max', 'wal', 'size', 'max_wal_size']],
  ['__init__ ___', ['init', '__init__']],
  ['v3.11.2. Next', ['v3', '11', '2', 'v3.11.2', 'next']],
  ['iPhone15Pro RTX4090 256GB', ['iphone15pro', 'iphon', 'rtx4090', 'rtx', '4090', '256gb', '256']],
  ['mp3 abc123def456', ['mp3', 'abc123def456']],
  ['йод иод', ['йод', 'иод']],
  ['हिन्दी', ['हिन्दी']],
  ['pie🍮👍🏽', ['pie', '🍮', '👍']],
  ['用Linux系统。好', ['用', 'linux', '系', '系统', '统', '好']],
  ['𠮷野', ['𠮷', '𠮷野', '野']],
  ['ไทย', ['ไ', 'ไท', 'ท', 'ทย', 'ย']],
])('the terms of %s', (text, expected) => {
  expect(terms(text)).toEqual(expected);
});

test('offsets lead to the text as it was written', () => {
  const text = '🍮 cafe\u0301, ﬁn ㍿ ｶﾞ';
  const written = tokenize(text).map(({ start, end }) => text.slice(start, end));
  expect(written).toEqual(['🍮', 'cafe\u0301', 'ﬁn', '㍿', '㍿', '㍿', '㍿', 'ｶﾞ']);
});

test('long texts lose no word and no pair where they are cut for folding', () => {
  expect(new Set(terms('marmalade '.repeat(3000)))).toEqual(new Set(['marmalad']));
  expect(tokenize('新幹線'.repeat(3000)).filter(({ pair }) => pair)).toHaveLength(8999);
});

test('an endless word and endless expansions stay within bounds', () => {
  expect(Math.max(...terms('x'.repeat(20_000)).map((term) => term.length))).toBe(64);
  expect(tokenize('\ufdfa'.repeat(5000)).length).toBeGreaterThanOrEqual(15_000);
});

const pieces = [
  'a',
  'Runs',
  'ёж',
  '1',
  '256',
  '.',
  '_',
  '++',
  '#',
  "'s",
  ' ',
  '\n',
  '國',
  '国',
  'ｶ',
  'ﾞ',
  '\u0301',
  '㍿',
  '🍮',
];
const texts = fc
  .array(fc.oneof(fc.constantFrom(...pieces, '\ud800'), fc.string({ unit: 'binary', maxLength: 2 })), { maxLength: 40 })
  .map((parts) => parts.join(''));

test('indexing and queries see the same terms at the same positions', () => {
  let seen: string[] = [];
  const vocabulary: Vocabulary = new Vocabulary({
    add: (id, at) => seen.push(`${vocabulary.terms[id]} ${at}`),
    addWord: () => {},
  });
  const agree = (text: string) => {
    seen = [];
    vocabulary.analyze(text, 0);
    const expected = withPieces(tokenize(text)).flatMap(({ term, pair, traditional, position }) => [
      `${term} ${position}`,
      ...(traditional ? [`${TRADITIONAL_MARK} ${position}`] : []),
      ...(pair ? [`${pair} ${position - 1}`] : []),
    ]);
    expect(seen).toEqual(expected);
  };
  fc.assert(fc.property(texts, agree), { seed: 1, numRuns: 1500 });
  agree(Array.from({ length: 20_000 }, (_, number) => `w${number % 9000}`).join(' '));
});

test('a text of ever new words is read only so far, and the next text in full', () => {
  const vocabulary = new Vocabulary({ add: () => {}, addWord: () => {} });
  const read = vocabulary.analyze(Array.from({ length: 700_000 }, (_, number) => number).join(' '), 0);
  expect([read > 600_000 && read < 610_000, vocabulary.analyze('heat pump', 0)]).toEqual([true, 2]);
});

test('every token covers some text, and its position leads back to it', () => {
  const holds = (text: string) => {
    for (const { kind, start, end, position } of tokenize(text)) {
      expect(start < end && end <= text.length).toBe(true);
      if (kind !== 'compound') expect(offsetOfPosition(text, position)).toBe(start);
    }
  };
  fc.assert(fc.property(texts, holds), { seed: 2, numRuns: 500 });
});

test('positions lead back to their words in long texts that are mostly ASCII', () => {
  const plain = ['pump ', 'heat, ', 'C++17 ', 'a_b ', '3.11\n', 'well-known '.repeat(120), 'x'.repeat(1100)];
  const long = fc.array(fc.constantFrom(...plain, ...pieces), { maxLength: 60, size: 'max' });
  const holds = (parts: string[]) => {
    const text = parts.join('');
    const sample = tokenize(text).filter(({ kind, position }) => kind !== 'compound' && position % 7 === 0);
    expect(sample.map(({ position }) => offsetOfPosition(text, position))).toEqual(sample.map(({ start }) => start));
  };
  fc.assert(fc.property(long, holds), { seed: 3, numRuns: 150 });
});
