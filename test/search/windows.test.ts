import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FIELD_SPAN } from '../../src/index/fields.ts';
import { Windows } from '../../src/search/windows.ts';

test('the best windows are those that trying every start gives', () => {
  const position = fc.tuple(fc.nat(2), fc.nat(80)).map(([field, at]) => field * FIELD_SPAN + at);
  const list = fc.uniqueArray(position, { maxLength: 20 }).map((positions) => positions.sort((a, b) => a - b));
  const holds = (terms: [number[], number][], width: number) => {
    const scoring = terms.filter(([, weight]) => weight > 0);
    const weightFrom = (from: number) =>
      scoring.reduce((sum, [own, weight]) => sum + (own.some((at) => at >= from && at < from + width) ? weight : 0), 0);
    const all = scoring.flatMap(([positions]) => positions).sort((a, b) => a - b);
    const best = Math.max(0, ...all.map(weightFrom));
    const windows = new Windows(
      terms.map(([positions]) => Int32Array.from(positions)),
      terms.map(([, weight]) => weight),
      width,
    );
    const starts = [...windows.starts()];
    expect([windows.best, starts[0]]).toEqual([best, all.find((start) => weightFrom(start) === best)]);
    expect(starts.map(weightFrom)).toEqual(starts.map(() => best));
    expect(starts).toEqual([...new Set(starts)].sort((a, b) => a - b));
  };
  const terms = fc.array(fc.tuple(list, fc.nat(5)));
  fc.assert(fc.property(terms, fc.integer({ min: 1, max: 12 }), holds), { seed: 1, numRuns: 500 });
});

test('a window is found far into a long page', () => {
  const windows = new Windows([[3, 5_000_000], [5_000_011]], [1, 2], 12);
  expect([windows.best, [...windows.starts()]]).toEqual([3, [5_000_000]]);
});
