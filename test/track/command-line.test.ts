import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandLine } from '../support/command.ts';
import { eventually } from '../support/engine.ts';
import { site } from '../support/site.ts';
import { priceList, publisher, sheet, storedFiles } from './publisher.ts';

test('cron can tell a quiet day from a file that needs a person, and from a failure', async () => {
  const [s, cli] = [await publisher(), commandLine()];
  expect((await cli.run('track', 'run')).status).toBe(2);
  const added = await cli.run('--json', 'track', 'add', s.stale, '--exec', 'echo loaded; cp "$FRESHET_FILE" here.csv');
  expect([added.status, JSON.parse(added.stdout).delivery, added.stderr]).toEqual([0, 'done', 'loaded\n']);
  expect(existsSync(join(cli.folder, 'here.csv'))).toBe(true);
  expect((await cli.run('track', 'run')).status).toBe(0);

  const lone = await site({ '/rates_2025.csv': sheet('rates') });
  await cli.run('track', 'add', `${lone.url}/rates_2025.csv`);
  expect((await cli.run('track', 'run')).status).toBe(3);
  expect((await cli.run('track', 'show', 'rates')).stdout).toMatch(
    /unsure.*Candidates.*no page was found.*freshet track confirm rates 1/s,
  );

  s.close();
  const failed = await cli.run('--json', 'track', 'run');
  expect([failed.status, failed.stdout.trim().split('\n').length]).toEqual([1, 2]);
});

test('a bad row of a list is named, and costs no other', async () => {
  const [a, b] = [await publisher(), await publisher()];
  const rows = [
    'Name;From;URL',
    `first;${a.url}/prices/;${a.stale}`,
    'second;;no link yet',
    `first;;${b.stale}`,
    `;;${b.stale}`,
  ];
  const cli = commandLine({ 'files.csv': `\uFEFF${rows.join('\r\n')}` });
  const { status, stderr } = await cli.run('track', 'add', '--list', 'files.csv');
  expect([status, stderr.match(/line \d is left out/g)]).toEqual([0, ['line 3 is left out', 'line 4 is left out']]);
  expect(await cli.json('track', 'list')).toMatchObject([
    { name: 'first', state: 'locked' },
    { name: 'price', state: 'locked' },
  ]);
});

test('kill -9 in a download leaves no edition, and the next run clears up and fetches it', async () => {
  const [s, cli] = [await publisher(), commandLine()];
  const data = join(cli.folder, 'freshet-data');
  s.publish(priceList('03'), (_, response) => void response.write('item;price\n'));
  const adding = cli.start('track', 'add', s.stale);
  await eventually(() => existsSync(join(data, 'files')) && storedFiles(data).length).toBe(1);
  await adding.stop('SIGKILL');
  expect(await cli.json('track', 'editions', 'price')).toEqual([]);
  s.publish(priceList('03'), sheet('march'));
  expect(await cli.json('track', 'run')).toMatchObject({ state: 'locked', changed: true });
  expect(storedFiles(data)).toEqual(['1-price/1/price_2025-03-01.csv']);
  expect(await cli.json('check')).toMatchObject({ ok: true });
});

test('kill -9 in a hand-over leaves it owed, and the next run makes it once', async () => {
  const [s, cli] = [await publisher(), commandLine()];
  const exec = 'if test -e second; then cat "$FRESHET_FILE" >> loaded; else kill -9 $PPID; fi';
  expect((await cli.run('track', 'add', s.stale, '--exec', exec)).status).toBe('SIGKILL');
  expect(await cli.json('track', 'show', 'price')).toMatchObject({ delivery: 'pending' });
  writeFileSync(join(cli.folder, 'second'), '');
  for (const _ of ['retries', 'has nothing to do'])
    expect(await cli.json('track', 'run')).toMatchObject({ changed: false, delivery: 'done' });
  expect(readFileSync(join(cli.folder, 'loaded'), 'utf8')).toBe(sheet('march').body);
  expect(await cli.find('wholesale')).toEqual([s.url + priceList('03')]);
});
