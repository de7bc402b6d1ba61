import { expect, test } from 'vitest';
import { workbook } from '../extract/documents/files.ts';
import { installation } from '../support/engine.ts';
import { publisher } from './publisher.ts';

test('a workbook is a new edition, and is indexed, only when its cells change', async () => {
  const [s, freshet] = [await publisher(), await installation()];
  const path = '/files/price.xlsx';
  const save = (item: string, author: string) =>
    s.publish(path, { type: 'application/octet-stream', body: workbook([[item, 1]], 'xlsx', author) });
  save('tangerine', 'Ada');
  await freshet.tracks.add(s.url + path, { name: 'acme' });
  save('tangerine', 'Grace');
  expect(await freshet.tracks.run()).toMatchObject([{ changed: false, error: null }]);
  expect(await freshet.paths('tangerine')).toEqual([path]);
  save('quince', 'Grace');
  expect(await freshet.tracks.run()).toMatchObject([{ changed: true }]);
  expect([await freshet.paths('tangerine'), await freshet.paths('quince')]).toEqual([[], [path]]);
});
