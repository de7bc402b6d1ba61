import { expect, test } from 'vitest';
import { inOtherLayout, keyRuns } from '../../src/search/keyboard.ts';

test('a run of keys longer than any word is neither read to its end nor switched', () => {
  const query = 'gh;'.repeat(100_000);
  const [{ from, to }] = keyRuns(query, { from: 0, to: 2 });
  expect(to).toBeLessThan(100);
  expect([inOtherLayout(query.slice(from, to)), inOtherLayout('gh;')]).toEqual([undefined, 'прж']);
});
