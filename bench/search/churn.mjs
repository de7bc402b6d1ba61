// Replaces every document once, in small batches and a random order, and times the same queries before and after:
// at once, while merges are catching up, and again when they are over.
// Usage: node bench/search/churn.mjs [--batch 100] [--queries 200] [--passages 260000]
import { BULK_BATCH, openBareIndex } from './bare-index.mjs';
import { batchesOf, openCorpus, PASSAGE_CLASSES, PASSAGES } from './corpus.mjs';
import { seeded } from './random.mjs';
import { latency, megabytes, printMachine, printTable, printTarget } from './report.mjs';
import { flags } from './script.mjs';
import { mean, median, seconds } from './timing.mjs';

/** The code is compiled by then, and a longer warm-up would let the merges finish. */
const BRIEF = { rounds: 50, maxSeconds: 0.5 };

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

async function measureAfter(index, what, work, warmth) {
  const took = await seconds(work);
  console.log(`${what} in ${took.toFixed(1)} s: ${megabytes(index.bytes())}, segments: ${index.segments().count}`);
  const timed = await index.time(classes, warmth);
  if ((await index.count()) !== passages) throw new Error('the index lost or doubled documents');
  return timed;
}

printMachine();
const index = openBareIndex();
const before = await measureAfter(index, `Indexed ${passages} passages`, async () => {
  await index.upsert(batchesOf(corpus.passages, BULK_BATCH));
  await index.reopen();
});
// The index stays open, as a server's does.
const atOnce = await measureAfter(
  index,
  `Replaced them, ${batch} at a time,`,
  () => index.upsert(replacements()),
  BRIEF,
);
const settled = await measureAfter(index, 'Settled', () => index.settle());
await index.close();

const slowdown = (timed, name) => median(timed[name].times) / median(before[name].times);
const overAll = (timed) => mean(PASSAGE_CLASSES.flatMap((name) => timed[name].times));
printTable('Milliseconds for the best ten, median / mean', [
  ['', 'before', 'at once', 'ratio of medians', 'settled', 'ratio of medians'],
  ...PASSAGE_CLASSES.map((name) => [
    name,
    latency(before[name]),
    ...[atOnce, settled].flatMap((timed) => [latency(timed[name]), slowdown(timed, name).toFixed(2)]),
  ]),
]);
console.log();
for (const [when, timed] of Object.entries({ 'at once': atOnce, settled })) {
  const worst = Math.max(...PASSAGE_CLASSES.map((name) => slowdown(timed, name)));
  printTarget(`times as slow ${when}, over all queries`, overAll(timed) / overAll(before), { most: 2 });
  printTarget(`times as slow ${when}, in the worst class`, worst, { most: 2 });
}
