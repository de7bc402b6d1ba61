import { expect, test } from 'vitest';
import { languageOf } from '../../src/extract/language.ts';
import { prose, RUSSIAN } from './pages.ts';

test.each([
  ['en', 'This is the manual for the tool that you have installed.'],
  ['de', 'Das ist die Anleitung für das Programm, und sie ist nicht lang.'],
  ['fr', 'Ce manuel est pour les personnes qui ne sont pas dans le métier.'],
  ['es', 'Este es el manual para los usuarios y las personas del equipo.'],
  ['ru', RUSSIAN],
  ['uk', 'Резервне копіювання захищає дані від втрати.'],
  ['zh', '使用 apt-get 命令安装软件包'],
  ['ja', '東京の天気は晴れです'],
  ['ko', '오늘 서울의 날씨는 맑습니다'],
  [undefined, '404 x86'],
])('detects %s', (language, text) => {
  expect(languageOf(text)).toBe(language);
});

test.each([
  ['pt-BR', 'pt'],
  ['EN_us', 'en'],
  ['de, en', 'de'],
  ['deu', 'de'],
  ['und', undefined],
  ['{{lang}}', undefined],
])('declared as %s', (declared, language) => {
  expect(languageOf('Debian', declared)).toBe(language);
});

test("a template's language is overruled by the script", () => {
  expect(languageOf(RUSSIAN, 'en')).toBe('ru');
  expect(languageOf('虚拟专用网络是一种连接方式', 'en')).toBe('zh');
  expect(languageOf(`${prose('the backups that you have', 9)}`, 'ru')).toBe('en');
});

test('a quotation or a command does not overrule it', () => {
  expect(languageOf(`${prose('names')} 東京`, 'en')).toBe('en');
  expect(languageOf(`运行 ${'sudo apt-get install postgresql '.repeat(4)}`, 'zh-CN')).toBe('zh');
  expect(languageOf('東京大学図書館', 'ja')).toBe('ja');
});

test('a book is in the language of most of it, whatever its start, middle and end', () => {
  const licence = 'This is the licence of the program. '.repeat(40);
  const chapter = 'Это глава книги о пакетах, которые мы собрали. '.repeat(400);
  expect(languageOf([licence, chapter, licence, chapter, licence].join(''))).toBe('ru');
});
