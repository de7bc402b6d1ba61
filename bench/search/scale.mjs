// Indexes copies of the corpus one after another, to show how time, size and memory grow, and then times queries.
// Usage: node bench/search/scale.mjs [--copies 10] [--queries 50] [--passages 260000]
import { BULK_BATCH, openBareIndex } from './bare-index.mjs';
import { batchesOf, openCorpus, PASSAGE_CLASSES, PASSAGES } from './corpus.mjs';
import { latency, megabytes, printMachine, printTable, printTarget } from './report.mjs';
import { flags } from './script.mjs';
import { seconds, sum } from './timing.mjs';

/** How much more a copy may cost in the end than at first, for growth to count as linear. */
const SLACK = { time: 1.5, size: 1.2 };

const { copies, queries, passages } = flags({ copies: 10, queries: 50, passages: PASSAGES });
const corpus = openCorpus(passages);
const peakBytes = () => process.resourceUsage().maxRSS * 1024;

async function* batchesOfCopy(copy) {
  for await (const batch of batchesOf(corpus.passages, BULK_BATCH)) {
    yield batch.map((document) => ({
      ...document,
      id: (copy - 1) * passages + document.id,
      url: document.url.replace('.example/', `.example/${copy}/`),
    }));
  }
}

printMachine();
const index = openBareIndex();
const [times, sizes] = [[], []];
for (let copy = 1; copy <= copies; copy++) {
  times.push(
    await seconds(async () => {
      await index.upsert(batchesOfCopy(copy));
      // These two are compared, so neither is weighed in the middle of a merge.
      if (copy === 1 || copy === copies) await index.reopen();
    }),
  );
  sizes.push(index.bytes());
  const took = `${times.at(-1).toFixed(1)} s, ${sum(times).toFixed(1)} s in all`;
  console.log(
    `${copy * passages} passages: ${took}; ${megabytes(sizes.at(-1))}; peak memory ${megabytes(peakBytes())}`,
  );
}

console.log(`Segments at the end: ${index.segments().count}`);
// An empty batch starts the writer, which then has the quiet to merge in.
await index.upsert([[]]);
const settling = await seconds(() => index.settle());
console.log(`Segments after ${settling.toFixed(1)} s of quiet: ${index.segments().count}`);

const timed = await index.time(corpus.queries(PASSAGE_CLASSES, queries), { rounds: 100, maxSeconds: 10 });
const peak = peakBytes();
if ((await index.count()) !== copies * passages) throw new Error('the index lost documents');
await index.close();

printTable('Milliseconds for the best ten', [
  ['', 'median / mean'],
  ...PASSAGE_CLASSES.map((name) => [name, latency(timed[name])]),
]);
console.log();
printTarget("the mean copy's time, over the first's", sum(times) / copies / times[0], { most: SLACK.time });
printTarget("the mean copy's size, over the first's", sizes.at(-1) / copies / sizes[0], { most: SLACK.size });
printTarget('peak memory in MB, with the queries', peak / 2 ** 20, { most: 1024, digits: 0 });
