// Reports one run. `results` has, for each engine that ran, its `timed` classes, what it `found`, and its `bytes`.
import { MIX } from './corpus.mjs';
import { latency, printTable, printTarget } from './report.mjs';
import { mean, median, sum } from './timing.mjs';

const TITLES = { index: 'Freshet index', fts5: 'FTS5', opensearch: 'OpenSearch', whole: 'Freshet whole search' };

function printLatencies(results, classes) {
  const engines = Object.keys(TITLES).filter((engine) => results[engine]);
  printTable('Milliseconds for the best ten, median / mean', [
    ['', ...engines.map((engine) => TITLES[engine])],
    ...classes.map((name) => [name, ...engines.map((engine) => latency(results[engine].timed[name]))]),
  ]);
}

function agreement({ index, ...others }, peer, name) {
  const [ours, theirs] = [index.found[name], others[peer].found[name]];
  const shared = ours.map(({ urls }, at) => urls.filter((url) => theirs[at].urls.includes(url)).length);
  return {
    matches: median(ours.map(({ total }, at) => (theirs[at].total + 1) / (total + 1))),
    hits: sum(others[peer].timed[name].hits) / sum(index.timed[name].hits),
    shared: sum(shared) / sum(ours.map(({ urls }) => urls.length)),
  };
}

function printAgreement(results, peer) {
  const rows = Object.keys(results[peer].found).map((name) => ({ name, ...agreement(results, peer, name) }));
  if (rows.length === 0) return;
  printTable(`What ${TITLES[peer]} finds, beside Freshet's index`, [
    ['', "Freshet's median matches", 'matches', 'hits returned', 'best ten shared'],
    ...rows.map(({ name, matches, hits, shared }) => [
      name,
      String(median(results.index.found[name].map(({ total }) => total))),
      ...[matches, hits, shared].map((share) => `${(share * 100).toFixed(0)}%`),
    ]),
  ]);
  const widestGap = Math.max(...rows.flatMap(({ matches, hits }) => [matches, 1 / matches, hits, 1 / hits]));
  printTarget('the widest ratio of matches or hits', widestGap, { most: 1.5 });
}

const speedUp = (ours, theirs) => median(theirs.times) / median(ours.times.slice(0, theirs.times.length));

/** The time for one query of each class, where both sides count only the queries that the peer ran. */
function mixSpeedUp(ours, theirs) {
  const overTheMix = (timed) => sum(MIX.map((name) => mean(timed[name].times.slice(0, theirs[name].times.length))));
  return overTheMix(theirs) / overTheMix(ours);
}

function printAgainstFts5({ index, whole }, title, timed, print) {
  console.log(`\n${title}`);
  if (index && timed.sentence) {
    print('the index on sentences', speedUp(index.timed.sentence, timed.sentence), { least: 30 });
  }
  if (index && MIX.every((name) => timed[name])) {
    print('the index over the mix', mixSpeedUp(index.timed, timed), { least: 20 });
  }
  if (whole && timed.sentence) {
    print('a whole search on sentences', speedUp(whole.timed.sentence, timed.sentence), { least: 15 });
  }
}

function printTargets(results) {
  const { index, fts5, opensearch } = results;
  // Stop words match most documents and FTS5 scores every match, so they decide its time. Both ways are shown.
  if (fts5?.asTyped) {
    const { asTyped } = fts5;
    const title = `Times as fast as FTS5, given ${asTyped.times.length} sentences as typed (${latency(asTyped)} ms)`;
    printAgainstFts5(results, title, { ...fts5.timed, sentence: asTyped }, printTarget);
    const helped = "Times as fast as FTS5, if Freshet's stop words are first taken out for it (no target)";
    printAgainstFts5(results, helped, fts5.timed, (what, ratio) => console.log(`        ${what}: ${ratio.toFixed(2)}`));
  }
  if (index && opensearch) {
    console.log("\nThe index, times as fast as OpenSearch's round trip");
    for (const [name, theirs] of Object.entries(opensearch.timed)) {
      printTarget(name, speedUp(index.timed[name], theirs), { least: 1 });
    }
  }
  if (index && fts5) {
    console.log('\nSize');
    printTarget("the index, over FTS5's", index.bytes / fts5.bytes, { most: 1.3 });
  }
}

export function printComparison(results, classes) {
  printLatencies(results, classes);
  for (const peer of ['fts5', 'opensearch']) if (results.index && results[peer]) printAgreement(results, peer);
  printTargets(results);
}
