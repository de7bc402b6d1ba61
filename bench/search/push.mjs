// Times how soon one new document can be found while a large merge is under way.
// Usage: node bench/search/push.mjs [--passages 260000]
import { setTimeout as sleep } from 'node:timers/promises';
import { BULK_BATCH, openBareIndex } from './bare-index.mjs';
import { batchesOf, openCorpus, PASSAGES } from './corpus.mjs';
import { printMachine, printTable } from './report.mjs';
import { fail, flags } from './script.mjs';
import { seconds } from './timing.mjs';

const PAUSE_MS = 30;
const LONGEST_WAIT_MS = 60_000;

const { passages } = flags({ passages: PASSAGES });
const corpus = openCorpus(passages);

printMachine();
const index = openBareIndex();
await index.upsert(batchesOf(corpus.passages, BULK_BATCH));
const isMerging = () => index.segments().merging > passages / 2;
for (const deadline = Date.now() + LONGEST_WAIT_MS; !isMerging(); await sleep(PAUSE_MS)) {
  if (Date.now() > deadline) fail('No merge of half the documents began');
}

const times = [];
for (let id = passages + 1; isMerging(); id++) {
  const text = `pushed${id}`;
  const took = await seconds(async () => {
    await index.upsert([
      [{ id, url: `https://feed.example/${id}`, title: '', text, site: 'feed.example', lang: 'en' }],
    ]);
    if (!(await index.holds(text))) throw new Error('the new document was not found');
  });
  times.push(took * 1000);
  await sleep(PAUSE_MS);
}
await index.close();

times.sort((a, b) => a - b);
const quantile = (share) => times[Math.floor((times.length - 1) * share)].toFixed(1);
printTable(`Milliseconds until one document is found, ${times.length} times during the merge`, [
  ['median', '95th percentile', 'longest'],
  [0.5, 0.95, 1].map(quantile),
]);
