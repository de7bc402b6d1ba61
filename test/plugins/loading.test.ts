import { join } from 'node:path';
import { expect, test } from 'vitest';
import { configFrom } from '../../src/config/resolve.ts';
import { openEngine } from '../../src/freshet.ts';
import { commandLine, ROOT } from '../support/command.ts';
import { installation } from '../support/engine.ts';
import { scratch } from '../support/scratch.ts';
import { loading, plugin } from './modules.ts';

const FILTER = 'urlFilter: () => true';

test('plugins come from files, packages and folders, and are chosen by whole ids', async () => {
  const base = scratch({
    'file.mjs': plugin('file', FILTER),
    'node_modules/@acme/pack/package.json': '{"exports": {".": {"types": "./x.d.ts", "import": "./main.mjs"}}}',
    'node_modules/@acme/pack/main.mjs': plugin('pack', FILTER),
    'more/b/index.mjs': plugin('file-b', FILTER),
    'more/a.mjs': plugin('off', `setup() { throw new Error('never set up'); }`),
    'more/_shared.mjs': 'export const x = 1;',
    'more/notes.txt': 'Not a plugin.',
  });
  const choice = { include: ['file.*', 'pack', 'off', 'parse-.*'], exclude: ['off', 'parse-(?!html).*', 'fil'] };
  const freshet = await installation({
    plugins: { base, load: ['file.mjs', '@acme/pack'], folders: ['more'], ...choice },
  });
  const used = (await freshet.plugins()).filter(({ used }) => used);
  expect(used.map(({ id }) => id)).toEqual(['parse-html', 'file', 'pack', 'file-b']);
});

test.each([
  [{}, { load: ['./none.mjs'] }, /names \.\/none\.mjs, but there is no /],
  [{}, { load: ['no-such-package'] }, /no package of that name is installed/],
  [{}, { folders: ['none'] }, /none, which is not a folder/],
  [{ 'Bad Id': FILTER }, {}, /must be an object with an id/],
  [{ a: '' }, {}, /fills no extension point/],
  [{ a: 'urlfilter() {}' }, {}, /urlfilter is no extension point/],
  [{ a: 'parser() {}' }, {}, /its parser must be \{ mediaTypes, parse \}/],
  [{ a: `protocol: { schemes: ['https'], fetch() {} }` }, {}, /does not fetch itself/],
  [{ a: `indexingFilter: { fields: ['site'], filter() {} }` }, {}, /queries do not use already/],
  [{ a: `setup() { throw new Error('no key\\nat all'); }` }, {}, /a\.mjs: no key$/],
  [{ 'parse-html': FILTER }, {}, /as a built-in part has/],
  [{ a: `responseFormat: { name: 'json', contentType: 'a/b', render() {} }` }, {}, /both have the format json/],
  [{ a: FILTER }, { options: { a: { x: 1 } } }, /takes no options/],
  [{ a: FILTER }, { options: { b: {} } }, /plugins\.options names b/],
  [{ a: FILTER }, { parsers: { 'text/html': ['a'] } }, /plugins\.parsers names a, which is not among parse-/],
  [{ a: FILTER }, { indexingOrder: ['b'] }, /plugins\.indexingOrder names b/],
])('%j with %j is a settings error', async (modules, more, message) => {
  const opening = openEngine(configFrom({ data: scratch(), ...loading(modules, more) }));
  await expect(opening).rejects.toMatchObject({ name: 'UsageError', message: expect.stringMatching(message) });
});

test('config check gives one line and status 2 for a broken plugin, and config show hides its options', async () => {
  const { run, text } = commandLine({
    'freshet.toml': '[plugins]\nload = ["broken.mjs"]\n[plugins.options.broken]\nkey = "hunter2"',
    'broken.mjs': 'export default {',
  });
  const { status, stderr } = await run('config', 'check');
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^freshet: cannot load the plugin .*broken\.mjs: .+\n$/)]);
  expect(await text('config', 'show')).toContain('plugins.options = { "broken" = { "key" = "***" } }');
});

test('the example, a scheme and a format work from the command line, relative to the config file', async () => {
  const example = JSON.stringify(join(ROOT, 'examples/reading-time.mjs'));
  const { text, json } = commandLine(
    {
      'conf/freshet.toml': `[plugins]\nload = [${example}, "./memo.mjs"]\n[plugins.options.reading-time]\nlongFrom = 2`,
      'conf/memo.mjs': plugin(
        'memo',
        `protocol: { schemes: ['memo'], fetch: () => ({ contentType: 'text/plain', body: 'river note' }) },
         responseFormat: { name: 'urls', contentType: 'text/plain', render: ({ hits }) => hits.map((hit) => hit.url).join() }`,
      ),
      'docs/long.txt': 'river '.repeat(300),
    },
    { FRESHET_CONFIG: 'conf/freshet.toml' },
  );
  await text('crawl', 'docs');
  await text('crawl', 'memo://desk/1', '--public-url', 'https://memos.example/');
  expect(await text('search', 'river', 'length:short', '--format', 'urls')).toBe('https://memos.example/1\n');
  expect(await text('search', 'length:long')).toContain('minutes: 2 · length: long');
  expect((await json('search', 'river', '--facets', 'length')).facets.length).toHaveLength(2);
  expect(await text('plugins')).toMatch(/^reading-time +indexingFilter: .*reading-time\.mjs$/m);
});
