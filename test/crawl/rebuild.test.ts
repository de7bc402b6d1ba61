import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { configFrom } from '../../src/config/resolve.ts';
import { openEngine } from '../../src/freshet.ts';
import { eventually, installation } from '../support/engine.ts';
import { word } from '../support/site.ts';

const lines = (records) => Readable.from([Buffer.from(records.map((record) => JSON.stringify(record)).join('\n'))]);
const filler = (from, count) =>
  Array.from({ length: count }, (_, i) => ({ url: `https://a.example/${from + i}`, text: `common ${word(from + i)}` }));
const RIVALS = [
  { url: 'https://a.example/titled', title: 'Marmalade', text: 'a bitter orange preserve' },
  { url: 'https://a.example/mentioned', title: 'Breakfast', text: 'toast and some marmalade' },
];
const NO_TITLES = { ranking: { title: 0, nearness: 0 } };
const first = async (f) => new URL((await f.find('marmalade'))[0]).pathname;
const indexFiles = ({ data }) => readdirSync(data).filter((name) => /^index.*sqlite$/.test(name));

test('new weights are named by a search, and take effect for every process once serve has built the new index', async () => {
  const f = await installation();
  await f.import(lines([...RIVALS, ...filler(0, 50)]));
  const warnings = [];
  const curious = await openEngine(configFrom({ ...NO_TITLES, data: f.data }), {
    onWarning: (line) => warnings.push(line),
  });
  expect((await curious.search('marmalade').finally(() => curious.close())).hits[0].title).toBe('Marmalade');
  expect(warnings).toEqual([expect.stringContaining('`serve` or `reindex`')]);

  (await f.reopen(NO_TITLES)).keepRunning();
  await eventually(() => first(f)).toBe('/mentioned');
  await eventually(() => indexFiles(f)).toEqual(['index-2.sqlite']);
});

test('while an index is rebuilt, searches find all that there is, and changes arrive', async () => {
  const f = await installation();
  await f.import(lines(filler(0, 3000)));
  let rebuilt = false;
  const rebuilding = (await f.reopen()).reindex().then(() => {
    rebuilt = true;
  });
  let total = 3000;
  while (!rebuilt) {
    await f.import(lines(filler(total++, 1)));
    expect((await f.search('common')).total).toBe(total);
  }
  await rebuilding;
  expect([(await f.search('common')).total, indexFiles(f)]).toEqual([total, ['index-2.sqlite']]);
});

test('an index of another analysis answers until it has been replaced', async () => {
  const f = await installation();
  await f.import(lines(RIVALS));
  new Database(join(f.data, 'index.sqlite')).exec('update state set analysis = 0').close();
  const upgraded = await f.reopen();
  expect(await first(upgraded)).toBe('/titled');
  upgraded.keepRunning();
  await eventually(() => indexFiles(f)).toEqual(['index-2.sqlite']);
  expect(await first(upgraded)).toBe('/titled');
});
