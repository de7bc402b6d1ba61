import { expect, test } from 'vitest';
import { blog, engine, feed } from '../feeds/discovery/web.ts';
import { commandLine } from '../support/command.ts';
import { SAVED_AS } from '../support/scratch.ts';
import { page, site } from '../support/site.ts';

const lines = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const opml = (body: string): string => `<?xml version="1.0"?>\n<opml version="2.0">\n<body>${body}</body>\n</opml>\n`;
const outline = (url: string): string => `<outline text="Listed" xmlUrl="${url}"/>`;

test('add, list, poll and remove', async () => {
  const [bees, cli] = [await blog('bees'), commandLine()];
  const { status, stdout, stderr } = await cli.run('feeds', 'add', `${bees.url}/none`, bees.post, '--json');
  expect([status, stderr]).toEqual([1, expect.stringContaining('404')]);
  expect(lines(stdout)).toMatchObject([{ url: bees.feed, format: 'rss2.0', items: 5, push: null }]);
  bees.routes['/posts.xml'] = feed('wasps');
  expect(await cli.text('feeds', 'poll', '--all')).toBe('Polled 1 feed: 5 new items, 0 updated.\n');
  expect(await cli.text('feeds', 'list')).toContain('10, from rss2.0');
  expect(await cli.text('feeds', 'remove', bees.feed)).toContain('10 items');
});

test('discover by site and by topic', async () => {
  const [bees, bare] = [await blog('urban bees'), await site({ '/': page('Home', 'hello') })];
  const cli = commandLine(
    {},
    { FRESHET_DISCOVERY_ENGINES: (await engine([bees.post])).url, FRESHET_DISCOVERY_PRIVATE: '1' },
  );
  expect(lines(await cli.text('feeds', 'discover', bees.post, '--json'))).toMatchObject([
    { url: bees.feed, title: 'News', score: 1 },
  ]);
  expect(await cli.run('feeds', 'discover', bare.url, '--add')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--page'),
  });
  expect(await cli.text('feeds', 'discover', '--topic', 'urban', 'bees', '--add')).toContain(`${bees.feed}  added`);
  expect(await cli.text('feeds', 'topics', 'list')).toContain('urban bees');
  expect(await cli.json('feeds', 'topics', 'remove', 'urban', 'bees')).toEqual({ topic: 'urban bees' });
  expect(await cli.find('bee')).toHaveLength(5);
});

test.each([
  [['discover'], 2, '--topic'],
  [['discover', '--topic', '?!'], 2, 'a few words'],
  [['discover', '--topic', 'bees'], 2, 'discovery.engines'],
  [['import', 'none.opml'], 1, 'no such file'],
  [['import', 'page.html'], 1, 'not OPML'],
  [['import', 'empty.opml'], 1, 'names no feed'],
])('feeds %j is refused in one line', async (args, code, cause) => {
  const { status, stderr } = await commandLine({ 'page.html': '<html>', 'empty.opml': opml('') }).run('feeds', ...args);
  expect([status, stderr.trim().split('\n')]).toEqual([code, [expect.stringContaining(cause)]]);
});

test("an engine's keys are never shown", async () => {
  const cli = commandLine();
  const set = '--set=discovery.engines=https://me:s3cret@a.example/?api_key=s3cret&q={searchTerms} | X-Key: s3cret';
  const shown = await cli.text('config', 'show', set);
  expect(shown).toContain('https://***@a.example/?api_key=***&q={searchTerms} | X-Key: ***');
  const refused = await cli.run('config', 'show', set.replace('X-Key:', 'X-Key'));
  expect(refused.status).toBe(2);
  expect(shown + (await cli.text('config', 'show', '--json', set)) + refused.stderr).not.toContain('s3cret');
});

test('an import merges folders with tags, and keeps and names a feed that fails', async () => {
  const bees = await blog('bees');
  const [gone, other] = [`${bees.url}/gone.xml`, await blog('wasps')];
  const list = opml(
    `<outline text="蜂">${[bees.feed, other.feed, gone, 'file:///a.xml'].map(outline).join('')}</outline>`,
  );
  const cli = commandLine({ 'in.opml': SAVED_AS['UTF-16LE'](list) });
  await cli.text('feeds', 'add', bees.feed, '--tag', 'old');
  const { stdout, stderr } = await cli.run('feeds', 'import', 'in.opml', '--json');
  expect(JSON.parse(stdout)).toMatchObject({ imported: 3, added: 2, rejected: 1, failed: 1 });
  expect(stderr).toContain(`${gone}: The server answered 404`);
  expect(await cli.json('feeds', 'list')).toMatchObject([
    { tags: ['old', '蜂'] },
    { items: 5 },
    { url: gone, title: 'Listed' },
  ]);
  expect(await cli.find('tag:蜂')).toHaveLength(10);
});

test('options survive an export and an import', async () => {
  const s = await site({ '/': page('Notices', 'hello', [['/1.html', 'The first notice of the year']]) });
  const from = commandLine();
  await from.text('feeds', 'add', s.url, '--select', 'ul > li', '--every', '5m', '--no-full-text', '--tag', 'a&b');
  const to = commandLine({ 'out.opml': await from.text('feeds', 'export') });
  await to.text('feeds', 'import', 'out.opml');
  const options = { page: true, select: 'ul > li', every: 300, fullText: false, tags: ['a&b'] };
  expect(await to.json('feeds', 'list')).toMatchObject([{ url: `${s.url}/`, items: 1, ...options }]);
});

test('a long list is stored with no request', async () => {
  const s = await site();
  const cli = commandLine({
    'in.opml': opml(Array.from({ length: 2000 }, (_, n) => outline(`${s.url}/${n}`)).join('')),
  });
  expect(await cli.json('feeds', 'import', 'in.opml', '--no-poll')).toMatchObject({ imported: 2000, waiting: 2000 });
  expect(s.log).toEqual([]);
});
