import fc from 'fast-check';
import { expect, test } from 'vitest';
import { IndexWriter } from '../../../src/index/embedded/index-writer.ts';
import { many, tally } from '../random-pages.ts';
import { embedded, newPath, optionsFor, page, randomFrom } from '../samples.ts';

function damerau(a: string, b: string) {
  const rows = Array.from({ length: a.length + 1 }, (_, i) => Array.from({ length: b.length + 1 }, (_, j) => i + j));
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1; j <= b.length; j++) {
      const swap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? rows[i - 2][j - 2] + 1 : Infinity;
      const change = rows[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]);
      rows[i][j] = Math.min(rows[i - 1][j] + 1, rows[i][j - 1] + 1, change, swap);
    }
  }
  return rows[a.length][b.length];
}

test('completions and similar words are those of a plain reading, through deletions and merges', async () => {
  const agree = async (seed: number) => {
    const random = randomFrom(seed);
    // One, two and three bytes a letter.
    const word = () => many(3 + random(5), () => 'abдежა'[random(6)]).join('');
    const path = newPath();
    const writer = new IndexWriter(optionsFor(path));
    const model = new Map<number, string[]>();
    for (let from = 0; from < 12; from++) {
      const upserts = many(150, () => page(1 + random(1500), { text: many(8, word).join(' ') }));
      const deletes = many(40, () => 1 + random(1500));
      writer.apply({ from, to: from + 1, upserts, deletes });
      for (const { id, text } of upserts) model.set(id, [...new Set(text.split(' '))]);
      for (const id of deletes) model.delete(id);
      writer.upkeep.step();
    }
    writer.close();
    const index = embedded(path);
    const words = tally([...model.values()].flat()).map(({ value, count }) => ({ word: value, count }));
    for (const typed of many(15, word)) {
      const most = random(2) ? 1 : 2;
      const near = words
        .map((other) => ({ ...other, distance: damerau(typed, other.word) }))
        .filter(({ distance }) => distance <= most)
        .sort((a, b) => a.distance - b.distance);
      expect(await index.similar(typed, most, 30)).toMatchObject(near.slice(0, 30));
      const prefix = typed.slice(0, 3);
      const completed = words.filter((other) => other.word.startsWith(prefix));
      expect(await index.complete(prefix, 20)).toMatchObject(completed.slice(0, 20));
    }
  };
  await fc.assert(fc.asyncProperty(fc.noShrink(fc.integer()), agree), { seed: 1, numRuns: 2 });
});
