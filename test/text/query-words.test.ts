import { expect, test } from 'vitest';
import { looseWords } from '../../src/text/query-words.ts';
import { tokenize } from '../../src/text/tokens.ts';

const words = (text: string, isJapanese = false) =>
  looseWords(text, tokenize(text), { isJapanese }).map(({ tokens, role }) => {
    const word = tokens.map((token) => token.text).join('');
    return role === 'content' ? word : `(${word})`;
  });

test('Chinese is cut into words, in either script', () => {
  expect(words('如何安装软件包')).toEqual(['(如何)', '安装', '软件包']);
  expect(words('網絡設置的問題')).toEqual(['网络', '设置', '(的)', '问题']);
});

test('two Han characters are one word, whether a dictionary has it or not', () => {
  expect(words('段简')).toEqual(['段简']);
});

test('Japanese is cut as it was typed, not in simplified characters', () => {
  expect(words('東京から新幹線で', true)).toEqual(['东京', '(から)', '新干线', '(で)']);
});

test('Japanese without kana does not fall apart', () => {
  expect(words('検索結果')).toEqual(['検索', '结果']);
});

test('a loan word that no dictionary has stays whole', () => {
  expect(words('クバネティス', true)).toEqual(['クバネティス']);
});

test('Thai is cut into words', () => {
  expect(words('ภาษาไทย')).toEqual(['ภาษา', 'ไทย']);
});

test('capitals tell an abbreviation from a stop word', () => {
  expect(words("who,WHO,don't,Какой")).toEqual(['(who)', 'who', '(dont)', '(какой)']);
});

test('hyphens and dots tie words together, and slashes do not', () => {
  expect(words('ERR-4012,Node.js,TCP/IP')).toEqual(['err4012', 'nodejs', 'tcp', 'ip']);
});
