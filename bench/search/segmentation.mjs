// Scores word segmentation against treebanks. A word is right when both its ends are a gold word's.
// Usage: node bench/search/segmentation.mjs DIR
// DIR holds zh-*.txt and ja-*.txt, with a sentence on each line and spaces between its words.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Jieba } from '@node-rs/jieba';
import { dict } from '@node-rs/jieba/dict.js';
import { load, settings } from './product.mjs';
import { printTable, printTarget } from './report.mjs';
import { fail } from './script.mjs';

const TARGETS = { zh: 0.79, ja: 0.8 };

const folder = process.argv[2] ?? '';
const files = existsSync(folder) ? readdirSync(folder).filter((name) => /^(?:zh|ja)-.*\.txt$/.test(name)) : [];
if (files.length === 0) fail('Name a folder that holds zh-*.txt or ja-*.txt');

const { segment } = await load('text/analyze.js');
const jieba = Jieba.withDict(dict);
const icu = new Intl.Segmenter('en', { granularity: 'word' });
const SEGMENTERS = {
  Freshet: (text) => segment(text, settings),
  jieba: (text) => jieba.cut(text, true),
  'Intl.Segmenter': (text) => Array.from(icu.segment(text), (part) => part.segment),
};

function spansOf(words, text) {
  let end = 0;
  return words.map((word) => {
    const start = text.indexOf(word, end);
    if (start < 0) throw new Error(`${word} is not in ${text}`);
    end = start + word.length;
    return `${start}-${end}`;
  });
}

function f1(sentences, cut) {
  let [right, spans] = [0, 0];
  for (const words of sentences) {
    const text = words.join('');
    const [gold, found] = [new Set(spansOf(words, text)), spansOf(cut(text), text)];
    right += found.filter((span) => gold.has(span)).length;
    spans += gold.size + found.length;
  }
  return (2 * right) / spans;
}

const rows = files.sort().map((name) => {
  const lines = readFileSync(join(folder, name), 'utf8').split('\n');
  const sentences = lines.flatMap((line) => (line.trim() ? [line.trim().split(' ')] : []));
  return { name, scores: Object.values(SEGMENTERS).map((cut) => f1(sentences, cut)) };
});
printTable('F1, with punctuation counted as words', [
  ['', ...Object.keys(SEGMENTERS)],
  ...rows.map(({ name, scores }) => [name, ...scores.map((score) => score.toFixed(3))]),
]);
console.log();
for (const { name, scores } of rows) printTarget(name, scores[0], { least: TARGETS[name.slice(0, 2)], digits: 3 });
