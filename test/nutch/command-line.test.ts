import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { nutchTables } from '../../src/nutch/manual.ts';
import { commandLine, ROOT } from '../support/command.ts';
import { anyPage, site } from '../support/site.ts';
import { configuration, normalizer, pagesAsked } from './conf.ts';

test('the imported file gives the same settings without the folder, hides passwords and overwrites nothing', async () => {
  const freshet = commandLine({
    'conf/nutch-default.xml': configuration({
      'searcher.dir': 'crawl',
      'http.content.limit': 65536,
      'db.max.outlinks.per.page': 100,
    }),
    'conf/nutch-site.xml': configuration({
      'http.agent.name': `Bob's "Bot"`,
      'http.proxy.host': '127.0.0.1',
      'http.proxy.username': 'me',
      'http.proxy.password': 'hunter2',
      'db.max.outlinks.per.page': -1,
      'file.content.limit': -1,
      'searcher.dir': 'mine',
      'parser.html.impl': 'tagsoup',
    }),
    'conf/regex-urlfilter.txt': `-['"#]\\.x\n-(/[^/]+)\\1/\n> a.example\n-b c\n<\n+(?i)^\\Qhttp://a.example/\\E`,
    'conf/regex-normalize.xml': normalizer(['#.*', ''], ['\\?&amp;', '\\?']),
    'conf/parse-plugins.xml':
      '<parse-plugins><mimeType name="text/xml"><plugin id="parse-html"/></mimeType></parse-plugins>',
    'conf/httpclient-auth.xml':
      '<auth-configuration><credentials username="me" password="hunter2"><authscope host="a.example" port="81"/></credentials></auth-configuration>',
  });
  const direct = await freshet.run('--config', 'conf/nutch-site.xml', '--json', 'config', 'show');
  const imported = await freshet.text('config', 'import', 'conf');
  expect(imported).toMatch(/http.content.limit is 65536.*parser.html.impl has no effect/s);
  expect(direct.stdout + direct.stderr + imported).not.toContain('hunter2');
  expect(await freshet.run('config', 'import', 'conf')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('exists already'),
  });
  rmSync(join(freshet.folder, 'conf'), { recursive: true });

  const values = (shown: Record<string, { value: unknown }>) =>
    Object.fromEntries(Object.entries(shown).map(([key, { value }]) => [key, value]));
  expect(values(await freshet.json('config', 'show'))).toEqual(values(JSON.parse(direct.stdout)));
  const file = join(freshet.folder, 'freshet.toml');
  expect(readFileSync(file, 'utf8')).toContain(
    `# From: searcher.dir in nutch-site.xml, line 8\ndata = "${freshet.folder}/mine"`,
  );
  expect(statSync(file).mode & 0o077).toBe(0);
});

test('seeds are filtered, and their metadata is used or reported', async () => {
  const s = await site({ '*': anyPage });
  const freshet = commandLine({
    'conf/regex-urlfilter.txt': '-/no\n+^http://127',
    'urls/a.txt': `# ours\r\n${s.url}/low\tnutch.score=0.5\tteam=a=b\r\n${s.url}/no\r\n`,
    'urls/b.txt': `${s.url}/high nutch.score=9\tnutch.fetchInterval=120\n${s.url}/mid\tnutch.score=much`,
    refused: `${s.url}/no`,
  });
  const { stderr } = await freshet.run(
    '--config',
    'conf',
    'crawl',
    '--seeds',
    'urls',
    '--set',
    'http.agent.name=Flagged',
  );
  expect(stderr).toMatch(
    /line 2: the metadata team has no effect.*line 3 is left out: .*regex-urlfilter.txt, line 1.*line 2: nutch.score must be/s,
  );
  expect(pagesAsked(s)).toEqual(['/high', '/mid', '/low']);
  expect(s.log[0].headers['user-agent']).toMatch(/^Flagged\//);
  const { fetchedAt, nextDue } = await freshet.json('explain', `${s.url}/high`);
  expect(Date.parse(nextDue) - Date.parse(fetchedAt)).toBe(120_000);
  expect(await freshet.run('--config', 'conf', 'crawl', '--seeds', 'refused')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('refuse every seed'),
  });
});

test("--set takes Nutch's names with no Nutch files, and changes nothing else", async () => {
  const freshet = commandLine();
  const shown = await freshet.json('config', 'show', '--set', 'fetcher.server.delay=2.0');
  expect(Object.entries(shown).filter(([, { origin }]) => origin !== 'default')).toEqual([
    ['fetch.delay', { value: 2, origin: 'fetcher.server.delay in --set' }],
  ]);
  const slip = await freshet.run('config', 'check', '--set', 'fetcher.server.dealy=2');
  expect(slip).toMatchObject({ status: 2, stderr: expect.stringContaining('the nearest is fetcher.server.delay') });
  const ambiguous = ['config', 'check', '--set', 'db.ignore.internal.links=true'];
  expect([
    (await freshet.run(...ambiguous)).status,
    (await freshet.run(...ambiguous, '--nutch', '1.2')).status,
  ]).toEqual([2, 0]);
});

test("the options of Nutch's crawl command get their mends, on one line", async () => {
  const { status, stderr } = await commandLine().run(
    'crawl',
    'urls',
    '-dir',
    'out',
    '-depth',
    '3',
    '-topN',
    '50',
    '-threads',
    '4',
  );
  expect(status).toBe(2);
  expect(stderr).toMatch(/^freshet: .*--data out.*--depth 2.*--max-pages.*fetch.concurrency=4.*--seeds\.\n$/);
});

test("the manual's tables are those of the code", async () => {
  const path = join(ROOT, 'docs/nutch.md');
  const [prose] = readFileSync(path, 'utf8').split('## Reference\n');
  await expect(`${prose}## Reference\n\n${nutchTables()}`).toMatchFileSnapshot(path);
});
