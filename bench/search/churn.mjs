// Replaces every document once, in small batches and a random order, and times the same queries before and after.
// Usage: node bench/search/churn.mjs [--batch 100] [--queries 200] [--passages 260000]
import { BULK_BATCH, openBareIndex } from './bare-index.mjs';
import { batchesOf, openCorpus, PASSAGE_CLASSES, PASSAGES } from './corpus.mjs';
import { seeded } from './random.mjs';
import { latency, megabytes, printMachine, printTable, printTarget } from './report.mjs';
import { flags } from './script.mjs';
import { mean, median, seconds } from './timing.mjs';

const { batch, queries, passages } = flags({ batch: 100, queries: 200, passages: PASSAGES });
const corpus = openCorpus(passages);
const classes = corpus.queries(PASSAGE_CLASSES, queries);

/** The texts stay the same, so that the queries have the same work to do. */
async function* replacements() {
  const documents = [];
  for await (const some of batchesOf(corpus.passages, BULK_BATCH)) documents.push(...some);
  const shuffled = seeded(4).shuffled(documents);
  for (let from = 0; from < shuffled.length; from += batch) yield shuffled.slice(from, from + batch);
}

async function measureAfter(index, what, work) {
  const took = await seconds(work);
  const timed = await index.time(classes);
  if ((await index.count()) !== passages) throw new Error('the index lost or doubled documents');
  console.log(`${what} in ${took.toFixed(1)} s: ${megabytes(index.bytes())}`);
  return timed;
}

printMachine();
const index = openBareIndex();
const before = await measureAfter(index, `Indexed ${passages} passages`, async () => {
  await index.upsert(batchesOf(corpus.passages, BULK_BATCH));
  await index.reopen();
});
// The index stays open, as a server's does, and has only the warm-up in which to catch up with its merges.
const after = await measureAfter(index, `Replaced them, ${batch} at a time,`, () => index.upsert(replacements()));
await index.close();

const slowdown = (name) => median(after[name].times) / median(before[name].times);
const overAll = (timed) => mean(PASSAGE_CLASSES.flatMap((name) => timed[name].times));
printTable('Milliseconds for the best ten, median / mean', [
  ['', 'before', 'after', 'ratio of medians'],
  ...PASSAGE_CLASSES.map((name) => [name, latency(before[name]), latency(after[name]), slowdown(name).toFixed(2)]),
]);
console.log();
printTarget('times as slow, over all queries', overAll(after) / overAll(before), { most: 2 });
printTarget('times as slow, in the worst class', Math.max(...PASSAGE_CLASSES.map(slowdown)), { most: 2 });
