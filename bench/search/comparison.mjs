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

function printTargets({ index, whole, fts5, opensearch }) {
  const speedUp = (ours, theirs, name) => median(theirs.timed[name].times) / median(ours.timed[name].times);
  const ranInBoth = (ours, theirs, ...names) => names.every((name) => ours?.timed[name] && theirs?.timed[name]);
  const overTheMix = ({ timed }) => mean(MIX.flatMap((name) => timed[name].times));
  console.log();
  if (ranInBoth(index, fts5, 'sentence')) {
    printTarget('index, times as fast as FTS5 on the median sentence', speedUp(index, fts5, 'sentence'), { least: 30 });
  }
  if (ranInBoth(index, fts5, ...MIX)) {
    printTarget('index, times as fast as FTS5 over the mix', overTheMix(fts5) / overTheMix(index), { least: 20 });
  }
  for (const name of index && opensearch ? Object.keys(opensearch.timed) : []) {
    printTarget(`index, times as fast as OpenSearch on ${name}`, speedUp(index, opensearch, name), { least: 1 });
  }
  if (index && fts5) printTarget("index, times FTS5's size", index.bytes / fts5.bytes, { most: 1.3 });
  if (ranInBoth(whole, fts5, 'sentence')) {
    const ratio = speedUp(whole, fts5, 'sentence');
    printTarget('whole search, times as fast as FTS5 on the median sentence', ratio, { least: 15 });
  }
}

/** Freshet is given the sentence as typed in either case. */
function printAsTyped(results) {
  const { times } = results.fts5.asTyped;
  const ratios = ['index', 'whole']
    .filter((engine) => results[engine])
    .map((engine) => {
      const ratio = median(times) / median(results[engine].timed.sentence.times.slice(0, times.length));
      return `; ${TITLES[engine]} is ${ratio.toFixed(0)} times as fast`;
    });
  console.log(
    `\nWith stop words left in, FTS5 takes ${latency({ times })} ms on ${times.length} sentences${ratios.join('')}`,
  );
}

export function printComparison(results, classes) {
  printLatencies(results, classes);
  if (results.fts5?.asTyped) printAsTyped(results);
  for (const peer of ['fts5', 'opensearch']) if (results.index && results[peer]) printAgreement(results, peer);
  printTargets(results);
}
