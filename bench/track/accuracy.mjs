// Scores the choice of a moved file's current edition, beside two baselines.
// Usage: npm run build && node bench/track/accuracy.mjs FOLDER [development|held-out] [--misses]
// FOLDER holds cases.jsonl, a line each of {id, publisher, stale, staleText, staleContext, page, links, expect}.
// A third of the publishers, by a hash of the name, are held out.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { nearestUrl, plainProduct } from './baselines.mjs';
import { replay } from './replay.mjs';

const [folder, part] = process.argv.slice(2).filter((argument) => argument !== '--misses');
if (!folder) {
  console.error('Usage: node bench/track/accuracy.mjs FOLDER [development|held-out] [--misses]');
  process.exit(2);
}

const partOf = ({ publisher }) => (createHash('sha256').update(publisher).digest()[0] % 3 ? 'development' : 'held-out');
const cases = readFileSync(join(folder, 'cases.jsonl'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))
  .filter((each) => !part || partOf(each) === part);
const present = cases.filter(({ expect }) => expect).length;

function freshet(each) {
  const { choice, href } = replay(each);
  const isMiss = href ? !each.expect?.includes(href) : each.expect;
  if (isMiss && process.argv.includes('--misses')) {
    console.error(`${each.id}: ${choice.state}\n  from ${each.stale} ${each.staleText}\n  want ${each.expect}`);
    for (const { score, url, text, reasons } of choice.candidates)
      console.error(`  ${score} ${url} ${text}: ${reasons.join('; ')}`);
  }
  return href;
}

console.log(`| Picker | Found, of ${present} | Locked wrongly, of ${cases.length} |\n| --- | --- | --- |`);
for (const [name, pick] of Object.entries({
  'Nearest URL': nearestUrl,
  'Plain product': plainProduct,
  Freshet: freshet,
})) {
  const picks = cases.map((each) => ({ href: pick(each), expect: each.expect ?? [] })).filter(({ href }) => href);
  const right = picks.filter(({ href, expect }) => expect.includes(href)).length;
  console.log(`| ${name} | ${right} | ${picks.length - right} |`);
}
