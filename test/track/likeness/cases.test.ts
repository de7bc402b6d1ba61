import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { known, link, pick } from './pages.ts';

const cases = readFileSync(new URL('cases.txt', import.meta.url), 'utf8')
  .trim()
  .split('\n\n')
  .slice(1)
  .map((block) => block.split('\n'));

test.each(cases)('%s', (_, old, ...lines) => {
  const wanted = lines.find((line) => line.startsWith('*'));
  for (const order of [lines, lines.toReversed()]) {
    const choice = pick(known(old), ...order);
    const why = choice.candidates.map(({ url, score, reasons }) => `${score} ${url}: ${reasons.join('; ')}`).join('\n');
    expect(choice.link?.url, why).toBe(wanted && link(wanted).url);
  }
});
