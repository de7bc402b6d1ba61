// Writes the passages, long pages and queries into a folder. The other scripts run it when their cache is empty.
// Usage: node bench/search/make-corpus.mjs FOLDER PASSAGES
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { drawQueries } from './draw-queries.mjs';
import { seeded } from './random.mjs';
import { fail } from './script.mjs';
import { dictionaryEntries, manualPages } from './sources.mjs';

const PASSAGE_CHARACTERS = 600;
const LONG_PAGE_CHARACTERS = 20_000;
const PASSAGES_FOR_A_LONG_PAGE = 100;

function passagesOf(page) {
  const texts = [''];
  for (const paragraph of page.text.split('\n')) {
    if (texts.at(-1).length >= PASSAGE_CHARACTERS) texts.push('');
    texts[texts.length - 1] += `${paragraph}\n`;
  }
  return texts.map((text, at) => ({ ...page, url: `${page.url}?part=${at + 1}`, text: text.trim() }));
}

/** Freshet would show only one of equal texts, such as the handbook's untranslated parts. */
function distinct(documents) {
  const seen = new Set(['']);
  return documents.filter(({ text }) => !seen.has(text) && seen.add(text));
}

function evenlyChosen(documents, count) {
  const length = Math.min(count, documents.length);
  return Array.from({ length }, (_, at) => documents[Math.floor((at * documents.length) / length)]);
}

/** The texts carry no dates, so every third is given a day in the ten years from 2015. */
function dated(documents) {
  const random = seeded(1);
  const day = () => new Date(Date.UTC(2015, 0, random.between(1, 3652))).toISOString();
  return documents.map((document, at) => (at % 3 === 0 ? { ...document, date: day() } : document));
}

const [folder, wanted] = [process.argv[2], Number(process.argv[3])];
if (!folder || !(wanted >= 5000)) fail('Name a folder, and a number of passages from 5000');

const pages = await manualPages();
const all = distinct([...dictionaryEntries(), ...pages.flatMap(passagesOf)]);
if (all.length < wanted) fail(`There are only ${all.length} passages`);
const passages = dated(evenlyChosen(all, wanted));
const longPages = evenlyChosen(
  distinct(pages.filter(({ text }) => text.length >= LONG_PAGE_CHARACTERS)),
  Math.ceil(wanted / PASSAGES_FOR_A_LONG_PAGE),
);

const asLines = (documents) => documents.map((document) => `${JSON.stringify(document)}\n`).join('');
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, 'passages.jsonl'), asLines(passages));
writeFileSync(join(folder, 'long-pages.jsonl'), asLines(longPages));
writeFileSync(join(folder, 'queries.json'), JSON.stringify(drawQueries(passages, longPages)));
