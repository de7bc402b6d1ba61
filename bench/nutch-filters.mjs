// Scores the translation of Nutch's regex filter files on the samples of its own urlfilter-regex plugin.
// Usage: npm run build && node bench/nutch-filters.mjs FOLDER
// FOLDER holds pairs: NAME.rules is a filter file, and each line of NAME.urls is + or - and then a URL.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { regexRules } from '../dist/nutch/files/filters.js';
import { linesOf } from '../dist/nutch/files/text.js';
import { compileRules } from '../dist/url/rules.js';

const folder = process.argv[2];
if (!folder) {
  console.error('Usage: node bench/nutch-filters.mjs FOLDER');
  process.exit(2);
}

const all = [];
for (const name of readdirSync(folder).filter((file) => file.endsWith('.rules'))) {
  const path = join(folder, name);
  const refusalOf = compileRules(regexRules(linesOf(path), path, []));
  const cases = linesOf(path.replace(/rules$/, 'urls')).filter(({ text }) => text !== '');
  const results = cases.map(({ text }) => {
    const passed = (refusalOf(text.slice(1)) === undefined) === (text[0] === '+');
    if (!passed) console.error(`${name}: ${text.slice(1)} should be ${text[0] === '+' ? 'accepted' : 'refused'}`);
    return passed;
  });
  console.log(`${name}: ${results.filter(Boolean).length} of ${results.length}`);
  all.push(...results);
}
console.log(`all: ${all.filter(Boolean).length} of ${all.length}`);
if (all.length === 0 || all.includes(false)) process.exitCode = 1;
