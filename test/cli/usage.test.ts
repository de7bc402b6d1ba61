import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Command } from 'commander';
import { describe, expect, test } from 'vitest';
import { createProgram } from '../../src/cli/program.ts';
import { commandLine, ROOT } from '../support/command.ts';

const leavesAndGroups = (command: Command): Command[] => [command, ...command.commands.flatMap(leavesAndGroups)];
const pathOf = (command: Command): string =>
  command.parent ? `${pathOf(command.parent)} ${command.name()}` : 'freshet';

describe.each(leavesAndGroups(createProgram()).map((command) => [pathOf(command), command] as const))(
  '%s',
  (path, command) => {
    test('has an example in its help, and is in the manual with its options', () => {
      let help = '';
      command.configureOutput({
        writeOut(text) {
          help += text;
        },
      });
      command.outputHelp();
      expect(help).toMatch(new RegExp(`Examples?:\n  ${path}`));
      const manual = readFileSync(join(ROOT, 'docs/commands.md'), 'utf8');
      for (const name of [
        path.replace('freshet ', ''),
        ...command.options.filter((o) => !o.hidden).map((o) => o.long),
      ]) {
        expect(manual).toContain(`\`${name}`);
      }
    });
  },
);

test("--version is the package's", async () => {
  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  expect(await commandLine().text('--version')).toBe(`${version}\n`);
});

test.each([
  [['serch', 'x'], 'Did you mean search?'],
  [['search', 'x', '--limt', '3'], 'Did you mean --limit?'],
  [['search', 'x', '--sort', 'size'], 'relevance, date'],
  [['search'], 'query'],
  [['crawl', '--depth', '1.5'], 'whole number'],
  [['crawl', 'htp://a.example/'], 'did you mean'],
  [['crawl', '.', '--exclude', '('], 'pattern'],
  [['crawl', '--seeds', 'none.txt'], 'none.txt'],
  [['serve', '--port', 'http'], 'server.port (--port)'],
  [['crawl', '--max-pages', '5'], 'name the seed'],
  [['serve', '--depth', '1'], 'name the seed'],
  [['sources', 'add'], 'give the URLs'],
  [['--set', 'fetch.dealy=1', 'status'], 'the nearest is fetch.delay'],
  [['config', 'check', '--set', 'extract.content=div >'], 'extract.content'],
  [['status'], 'freshet-data'],
  [['search', 'x'], 'freshet-data'],
])('%j exits 2 with one line, and makes no data folder', async (args, cause) => {
  const { run, folder } = commandLine();
  const { status, stdout, stderr } = await run(...args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(/^freshet: .+\n$/);
  expect(stderr).toContain(cause);
  expect(existsSync(join(folder, 'freshet-data'))).toBe(false);
});

describe('config', () => {
  test('global options count before and after the command', async () => {
    const { json, folder } = commandLine({ 'freshet.toml': 'server.port = 1' }, { FRESHET_DATA: 'kept' });
    expect(
      await json('--set', 'fetch.perHost=2', 'config', '--delay', '0.5', 'show', '--set', 'timezone=Asia/Tokyo'),
    ).toMatchObject({
      data: { value: join(folder, 'kept'), origin: 'FRESHET_DATA' },
      timezone: { value: 'Asia/Tokyo', origin: '--set' },
      'fetch.perHost': { value: 2, origin: '--set' },
      'fetch.delay': { value: 0.5, origin: '--delay' },
      'server.port': { value: 1, origin: join(folder, 'freshet.toml') },
    });
  });

  test('what show prints is a config file with the same values', async () => {
    const { text, json, folder } = commandLine();
    const flags = ['--set', String.raw`scope.exclude=\.pdf$`, '--set', 'sites.https://a.example/.fetch.maxBytes=3KiB'];
    writeFileSync(join(folder, 'saved.toml'), await text('config', 'show', ...flags));
    const values = async (...args: string[]) =>
      Object.entries<{ value: unknown }>(await json('config', 'show', ...args)).map(([key, { value }]) => [key, value]);
    expect(await values('--config', 'saved.toml')).toEqual(await values(...flags));
  });

  test('init writes a valid file, and overwrites nothing', async () => {
    const { json, run, folder } = commandLine();
    const file = join(folder, 'freshet.toml');
    expect(await json('config', 'init')).toEqual({ file });
    expect(await json('config', 'check')).toMatchObject({ ok: true, file, problems: [] });
    writeFileSync(file, '# mine');
    expect(await run('config', 'init')).toMatchObject({ status: 1, stderr: expect.stringContaining('exists already') });
    expect(readFileSync(file, 'utf8')).toBe('# mine');
  });
});
