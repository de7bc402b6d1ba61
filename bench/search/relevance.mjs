// Scores ranking by nDCG@10 with linear gain, each set in an index of its own and all with the default settings.
// Usage: node bench/search/relevance.mjs DIR [SET…]
// DIR holds SET/corpus.jsonl (lines for `import`) and SET/queries.jsonl (lines of {text, relevant: {URL: grade}}).
// It may hold baselines.json: {SET: {lucene, target}}.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from './product.mjs';
import { printTable, printTarget } from './report.mjs';
import { fail, scratchFolder } from './script.mjs';
import { mean, sum } from './timing.mjs';

const { open } = await load('library.js');

const [folder = '', ...named] = process.argv.slice(2);
const isSet = (name) => existsSync(join(folder, name, 'queries.jsonl'));
const sets = named.length > 0 || !existsSync(folder) ? named : readdirSync(folder).filter(isSet);
if (sets.length === 0 || !sets.every(isSet)) fail('Name a folder of sets, each with corpus.jsonl and queries.jsonl');

const read = (...path) => readFileSync(join(folder, ...path), 'utf8');
const baselines = existsSync(join(folder, 'baselines.json')) ? JSON.parse(read('baselines.json')) : {};

const dcg = (grades) => sum(grades.slice(0, 10).map((grade, rank) => grade / Math.log2(rank + 2)));
/** The queries are sentences, whose quotes, brackets and dashes are not meant as operators. */
const withoutOperators = (text) => text.replace(/["()*]|(?<!\S)[+-]+/g, ' ');

async function scoresOf(set) {
  const freshet = await open({ data: scratchFolder() });
  await freshet.import(join(folder, set, 'corpus.jsonl'));
  const scores = [];
  for (const line of read(set, 'queries.jsonl').trim().split('\n')) {
    const { text, relevant } = JSON.parse(line);
    const { hits } = await freshet.search(withoutOperators(text), { limit: 10 });
    const best = dcg(Object.values(relevant).sort((a, b) => b - a));
    if (best > 0) scores.push(dcg(hits.map(({ url }) => relevant[url] ?? 0)) / best);
  }
  await freshet.close();
  return scores;
}

const rows = [];
for (const set of sets) rows.push({ set, scores: await scoresOf(set), ...baselines[set] });
printTable('nDCG@10', [
  ['', 'queries', 'Freshet', 'Lucene'],
  ...rows.map(({ set, scores, lucene }) => [
    set,
    `${scores.length}`,
    mean(scores).toFixed(3),
    lucene?.toFixed(3) ?? '',
  ]),
]);
console.log();
for (const { set, scores, target } of rows) if (target) printTarget(set, mean(scores), { least: target, digits: 3 });
