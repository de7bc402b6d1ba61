import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandLine, jsonLines } from '../support/command.ts';

test('search shows facets, folded hits, scores and corrections, and suggest completes', async () => {
  const pages = ['a.example/1', 'a.example/2', 'a.example/3', 'b.example/'].map((place, at) => ({
    url: `https://${place}`,
    title: 'Jam',
    text: `Bitter marmalade${' and more'.repeat(at)}.`,
    date: '2020-05-01',
  }));
  const { text } = commandLine({ 'pages.jsonl': jsonLines(...pages) });
  await text('import', 'pages.jsonl');
  const shown = await text('search', 'marmalade', '--facets', 'site,tag', '--facets=date', '--per-site=1', '--explain');
  expect(shown).toMatch(/\+ +[\d.]+ +term marmalad\n(?:.*\n)*? += +[\d.]+ +score\n +2 more from site:a.example\n/);
  expect(shown).toContain('site  a.example (3), b.example (1)\ntag   none\ndate  2020 (4)\n');
  expect(await text('search', 'marmelade')).toBe('No page matches marmelade.\nDid you mean: marmalade\n');
  expect(await text('search', 'jam', '--set', 'search.maxHits=2', '--offset', '2')).toContain('ends paging at 2');
  expect(await text('suggest', 'bitter', 'mar')).toBe('bitter marmalade\n');
});

test('analyze needs no data folder, and makes none', async () => {
  const { json, folder } = commandLine();
  expect(await json('analyze', 'Heat', 'pumps')).toEqual({ words: ['Heat', 'pumps'], terms: ['heat', 'pump'] });
  expect(existsSync(join(folder, 'freshet-data'))).toBe(false);
});

test('search names a bad line of synonyms in one line, and answers by the others', async () => {
  const { run, text } = commandLine({
    'pages.jsonl': jsonLines({ url: 'https://a.example/', title: 'Television', text: 'News.' }),
    'synonyms.txt': 'tv, television\na -> b\nalone\n',
  });
  await text('import', 'pages.jsonl');
  expect(await run('search', 'tv', '--set', 'search.synonyms=synonyms.txt')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('https://a.example/'),
    stderr: expect.stringMatching(/^freshet: \S*synonyms\.txt, line 2 is left out: write its arrow .* 1 more\)\n$/),
  });
});

test('config check and serve name a bad line of synonyms, and refuse a missing file', async () => {
  const { run, start } = commandLine({ 'synonyms.txt': 'tv, television\na => b => c\n' });
  const bad = ['--set', 'search.synonyms=synonyms.txt'];
  const line = expect.stringMatching(/synonyms\.txt\D+2/);
  expect(await run('config', 'check', ...bad)).toMatchObject({ status: 2, stdout: line });
  const server = start('serve', '--port', '0', ...bad);
  await server.address();
  expect(await server.stop()).toMatchObject({ status: 0, stderr: line });
  for (const command of [
    ['config', 'check'],
    ['serve', '--port', '0'],
  ]) {
    expect(await run(...command, '--set', 'search.dictionary=none.txt')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('none.txt'),
    });
  }
});
