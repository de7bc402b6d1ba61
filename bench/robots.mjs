// Scores robots.txt matching on the test cases of Google's robotstxt-spec-test and crawler-commons.
// Usage: npm run build && node bench/robots.mjs FOLDER
// FOLDER holds the files and expected.jsonl, a line each of {file, agent, url, allowed, lenient?, googleSpecific?}.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseRobots } from '../dist/net/robots.js';
import { normalizeUrl } from '../dist/url/normalize.js';

const folder = process.argv[2];
if (!folder) {
  console.error('Usage: node bench/robots.mjs FOLDER');
  process.exit(2);
}

const groups = { core: [], lenient: [], googleSpecific: [] };
for (const line of readFileSync(join(folder, 'expected.jsonl'), 'utf8').trim().split('\n')) {
  const { file, agent, url, allowed, lenient, googleSpecific } = JSON.parse(line);
  const rules = parseRobots(readFileSync(join(folder, file)), agent);
  const passed = [url, normalizeUrl(url) ?? url].every((spelling) => rules.check(spelling).allowed === allowed);
  groups[googleSpecific ? 'googleSpecific' : lenient ? 'lenient' : 'core'].push(passed);
  if (!passed && !googleSpecific) {
    console.error(`${file}: ${url} should be ${allowed ? 'allowed' : 'disallowed'} for ${agent}`);
    process.exitCode = 1;
  }
}
for (const [name, results] of Object.entries(groups)) {
  console.log(`${name}: ${results.filter(Boolean).length} of ${results.length}`);
}
