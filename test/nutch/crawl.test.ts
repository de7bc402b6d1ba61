// Each property's effect on a crawl.
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { ftpServer } from '../support/daemons.ts';
import { DAY, movableClock } from '../support/engine.ts';
import { scratch } from '../support/scratch.ts';
import { anyPage, hub, page, plain, redirect, site } from '../support/site.ts';
import { normalizer, nutchEngine, pagesAsked } from './conf.ts';

const filler = (words: number): string => 'filler '.repeat(words);

test('identity, limits, charset, links and summaries', async () => {
  const s = await site({
    '/robots.txt': plain(
      'User-agent: acme\nDisallow: /\n\nUser-agent: oldbot\nDisallow: /staff\n\nUser-agent: *\nDisallow: /big',
    ),
    '/': `${hub('/staff', '/big', '/wordy', '/legacy', '/hop1')}<form action="/form"></form><script>go("/scripted.html")</script>`,
    '/big': page('Big', `chutney <!--${filler(600)}--> beyond`),
    '/wordy': page('A title that runs on', `${filler(20)} one two marmalade three four five ${filler(30)} late`),
    '/legacy': { type: 'text/html', body: Buffer.from('<p>x\xe4x', 'latin1') },
    '/hop1': redirect('/hop2'),
    '/hop2': redirect('/hop3'),
    '*': anyPage,
  });
  const freshet = await nutchEngine({
    'http.agent.name': 'Acme Spider',
    'http.agent.version': '2',
    'http.agent.description': 'intranet',
    'http.agent.url': 'http://acme.example/',
    'http.agent.email': 'bot at acme',
    'http.robots.agents': 'missing, OldBot,*',
    'http.accept.language': 'ja,en;q=0.7',
    'http.content.limit': 2000,
    'http.redirect.max': 2,
    'fetcher.store.content': true,
    'indexer.max.title.length': 7,
    'indexer.max.tokens': 40,
    'parser.character.encoding.default': 'ISO-8859-7',
    'parser.html.form.use_action': true,
    'plugin.includes': 'protocol-http|parse-(html|js)|index-basic|summary-basic|query-.*|response-.*',
    'searcher.summary.length': 4,
    'searcher.summary.context': 1,
    'searcher.max.hits.per.page': 2,
    'searcher.max.hits': 3,
  });
  await freshet.crawl([s.url]);
  expect(s.log.at(-1).headers).toMatchObject({
    'user-agent': 'Acme Spider/2 (intranet; http://acme.example/; bot at acme)',
    'accept-language': 'ja,en;q=0.7',
  });
  expect(pagesAsked(s).sort()).toEqual(['/', '/big', '/form', '/hop1', '/hop2', '/legacy', '/scripted.html', '/wordy']);
  expect(await Promise.all(['chutney', 'beyond', 'late', 'xδx'].map(freshet.paths))).toEqual([
    ['/big'],
    [],
    [],
    ['/legacy'],
  ]);
  const [hit] = (await freshet.search('marmalade')).hits;
  expect(hit).toMatchObject({ title: 'A title', snippet: '…two marmalade three four…', highlights: [[5, 14]] });
  expect(String((await freshet.pages.raw(hit.url)).bytes)).toContain('late');
  const pages = await Promise.all(
    [0, 2].map((offset) => freshet.search('common OR filler OR chutney', { offset, limit: 9 })),
  );
  expect(pages.map(({ hits }) => hits.length)).toEqual([2, 1]);
});

test('filters, normalisers, the outlink limit and a skipped cut page', async () => {
  const other = await site({ '*': anyPage });
  const s = await site({
    '/': hub('/DRAFT/x', '/a?b=1', '/old/1', '/big', `${other.url}/far`, '/over'),
    '/moved': redirect('/draft/y'),
    '/big': page('Big', `chutney ${filler(400)}`),
    '/new/1': page('New', 'first second'),
  });
  const files = {
    'regex-urlfilter.txt': '# ours\n-[?=]\n-/(?i)draft/\n+^http://127',
    'regex-normalize.xml': normalizer(['/old/(\\d++)', '/new/$1']),
  };
  const values = {
    'db.max.outlinks.per.page': 3,
    'http.content.limit': 2000,
    'parser.skip.truncated': true,
    'indexer.max.content.length': 5,
  };
  const freshet = await nutchEngine(values, files);
  await freshet.crawl([s.url, `${s.url}/moved`]);
  expect([pagesAsked(s).sort(), pagesAsked(other)]).toEqual([['/', '/big', '/moved', '/new/1'], ['/far']]);
  expect((await freshet.explain(`${s.url}/DRAFT/x`)).rule).toContain('(regex-urlfilter.txt, line 3: -/(?i)draft/)');
  expect((await freshet.explain('https://a.example/')).rule).toBe('no rule of regex-urlfilter.txt accepts it');
  expect(await Promise.all(['chutney', 'first', 'second'].map(freshet.paths))).toEqual([[], ['/new/1'], []]);
  await expect(freshet.crawl([`${s.url}/?q`])).rejects.toThrow(/is refused: -\[\?=\]/);
});

test.each([
  ['1.2', true, ['/', '/a'], []],
  ['1.2', false, ['/', '/a'], ['/a']],
  ['current', true, ['/'], []],
] as const)(
  'in %s, db.ignore.internal.links = %s; external links and redirects are dropped',
  async (version, ignore, asked, byAnchor) => {
    const other = await site({ '*': anyPage });
    const s = await site({ '/': hub(['/a', 'quince'], other.url), '/away': redirect(other.url), '*': anyPage });
    const freshet = await nutchEngine(
      { 'db.ignore.internal.links': ignore, 'db.ignore.external.links': true },
      {},
      { version },
    );
    await freshet.crawl([s.url, `${s.url}/away`]);
    expect([pagesAsked(s).filter((path) => path !== '/away'), other.log]).toEqual([asked, []]);
    expect((await freshet.paths('quince')).filter((path) => path !== '/')).toEqual(byAnchor);
  },
);

test('pace: the delay, a Crawl-delay in its place, and one that is too long', async () => {
  const asking = (seconds: number) =>
    site({ '/robots.txt': plain(`User-agent: *\nCrawl-delay: ${seconds}`), '/': hub('/a'), '*': anyPage });
  const [quick, greedy] = [await asking(0.2), await asking(3)];
  const freshet = await nutchEngine(
    { 'fetcher.server.delay': 0.1, 'fetcher.max.crawl.delay': 2 },
    {},
    { version: '1.2' },
  );
  const usual = await site({ '/': hub('/a'), '*': anyPage });
  await freshet.crawl([usual.url, greedy.url]);
  expect(usual.log[2].at - usual.log[1].at).toBeGreaterThan(95);
  expect(pagesAsked(greedy)).toEqual([]);
  // With an hour between requests, this would not end.
  await (await nutchEngine({ 'fetcher.server.delay': 3600 }, {}, { version: '1.2' })).crawl([quick.url]);
  expect(pagesAsked(quick)).toEqual(['/', '/a']);
});

test.each([
  [{ 'fetcher.threads.per.host': 3, 'fetcher.server.delay': 3600 }, 1, 3],
  [{ 'fetcher.threads.fetch': 1 }, 2, 1],
])('threads: %j', async (values, hosts, most) => {
  const seen = { now: 0, most: 0 };
  const slow = async (request: { path: string }) => {
    seen.most = Math.max(seen.most, ++seen.now);
    await sleep(request.path.length === 2 ? 150 : 0);
    seen.now--;
    return anyPage(request);
  };
  const sites = await Promise.all(
    Array.from({ length: hosts }, () => site({ '/': hub('/a', '/b', '/c', '/d'), '*': slow })),
  );
  await (await nutchEngine(values)).crawl(sites.map(({ url }) => url));
  expect(seen.most).toBe(most);
});

test('http.timeout bounds each silence, and not the whole answer', async () => {
  const s = await site({
    '/drip': async (_request, response) => {
      response.writeHead(200, { 'content-type': 'text/plain' });
      for (let drop = 0; drop < 20; drop++) await sleep(50).then(() => response.write('drop '));
      response.end();
    },
    '/silent': () => undefined,
  });
  const freshet = await nutchEngine({ 'http.timeout': 700 });
  const [drip, silent] = await Promise.all(['/drip', '/silent'].map((path) => freshet.inspect(s.url + path)));
  expect([drip.error ?? drip.text.length, silent.error]).toEqual([99, expect.stringContaining('silent for 0.7 s')]);
});

const ADAPTIVE = {
  'db.fetch.schedule.class': 'org.apache.nutch.crawl.AdaptiveFetchSchedule',
  'db.fetch.interval.default': 30 * DAY,
  'db.fetch.schedule.adaptive.inc_rate': 0.5,
  'db.fetch.schedule.adaptive.dec_rate': 0.5,
  'db.fetch.schedule.adaptive.min_interval': `${20 * DAY}.0`,
  'db.fetch.schedule.adaptive.max_interval': 40 * DAY,
  'db.fetch.schedule.adaptive.sync_delta': false,
};

test.each([
  [{ 'db.fetch.interval.default': 0, 'db.default.fetch.interval': 7 }, [7, 7, 7]],
  [{ 'db.fetch.interval.default': 100 * DAY, 'db.fetch.interval.max': 10 * DAY }, [9, 9, 9]],
  [ADAPTIVE, [30, 40, 20]],
])('days to the next visit when new, unchanged and changed: %#', async (values, expected) => {
  const [s, pass] = [await site({ '/': page('Home', 'one') }), movableClock()];
  const freshet = await nutchEngine(values);
  const days: number[] = [];
  for (const text of ['one', 'one', 'two']) {
    s.routes['/'] = page('Home', text);
    await freshet.crawl([s.url]);
    const { fetchedAt, nextDue } = await freshet.explain(s.url);
    days.push((Date.parse(nextDue) - Date.parse(fetchedAt)) / 1000 / DAY);
    pass(50 * DAY);
  }
  expect(days).toEqual(expected);
});

test('boosts decide the order of hits', async () => {
  const s = await site({
    '/': hub('/quince', '/b', ['/c', 'quince']),
    '/quince': page('A', 'alpha'),
    '/b': page('Quince', 'beta'),
    '/c': page('C', 'gamma'),
  });
  const best: string[] = [];
  for (const field of ['url', 'title', 'anchor']) {
    const boosts = {
      'query.url.boost': 0.25,
      'query.title.boost': 0.25,
      'query.anchor.boost': 0.25,
      [`query.${field}.boost`]: 20,
    };
    const freshet = await nutchEngine({ ...boosts, 'query.phrase.boost': 0, 'indexer.score.power': 0 });
    await freshet.crawl([s.url]);
    const [hit] = (await freshet.search('quince', { explain: true })).hits;
    expect(hit.explain?.filter(({ name }) => name === 'links')).toEqual([]);
    best.push(new URL(hit.url).pathname);
  }
  expect(best).toEqual(['/quince', '/b', '/c']);
});

test('link weights and the injected score decide what is fetched first', async () => {
  const near = await site({ '/': hub('/inner'), '*': anyPage });
  const far = await site({ '/': hub(`${near.url}/outer`) });
  const values = {
    'db.ignore.external.links': false,
    'db.score.link.internal': 0.1,
    'db.score.link.external': 1,
    'db.score.injected': 5,
  };
  const freshet = await nutchEngine(values);
  await freshet.crawl([near.url, far.url], { depth: 0 });
  await freshet.crawl([near.url, far.url], { depth: 1 });
  expect(pagesAsked(near)).toEqual(['/', '/outer', '/inner']);
  expect((await freshet.sources.list()).map(({ score }) => score)).toEqual([5, 5]);
});

test('the proxy and its credentials', async () => {
  const target = await site();
  const proxy = await site({
    '*': ({ url }) => (/robots|sitemap/.test(url) ? { status: 404 } : page('Proxied', 'quince')),
  });
  const [host, port] = proxy.host.split(':');
  const values = {
    'http.proxy.host': host,
    'http.proxy.port': port,
    'http.proxy.username': 'me',
    'http.proxy.password': 'p@ss:/',
  };
  const freshet = await nutchEngine(values);
  await freshet.crawl([target.url]);
  expect([await freshet.paths('quince'), target.log]).toEqual([['/'], []]);
  expect(proxy.log.at(-1).headers['proxy-authorization']).toBe(`Basic ${btoa('me:p@ss:/')}`);
});

test('plugins that are left out, the parser map, a module in plugin.folders, and the limit for files', async () => {
  const folder = scratch({ 'a.txt': `early ${filler(30)} late` });
  const s = await site({
    '/': hub('/notes.rtf', '/source', ['/a', 'quince'], '/refused'),
    '/notes.rtf': { type: 'application/rtf', body: '{\\rtf1 damson}' },
    '/source': { type: 'text/plain', body: 'see <a href="/mapped">this</a>' },
    '*': anyPage,
  });
  const values = {
    'plugin.includes': 'protocol-(http|file)|parse-(html|text|rtf)|index-(basic|anchor)|mine',
    'plugin.excludes': 'parse-rtf',
    'plugin.folders': 'extras',
    'indexingfilter.order': 'org.apache.nutch.indexer.basic.BasicIndexingFilter',
    'parse.plugin.file': 'parsers.xml',
    'file.content.limit': 100,
  };
  const freshet = await nutchEngine(values, {
    'extras/mine.mjs': "export default { id: 'mine', urlFilter: (url) => !url.endsWith('refused') };",
    'parsers.xml': '<parse-plugins><mimeType name="text/plain"><plugin id="parse-html"/></mimeType></parse-plugins>',
  });
  await freshet.crawl([s.url, pathToFileURL(`${folder}/a.txt`).href]);
  expect([s.hits('/mapped'), s.hits('/refused')]).toEqual([1, 0]);
  expect(await Promise.all(['damson', 'quince', 'early', 'late'].map(freshet.paths))).toEqual([
    [],
    ['/'],
    [`${folder}/a.txt`],
    [],
  ]);
});

test('ftp.content.limit cuts a file on an FTP server', async () => {
  const ftp = await ftpServer({ 'a.txt': `early ${filler(100)} late` });
  const freshet = await nutchEngine({ 'plugin.includes': 'protocol-ftp|parse-(html|text)', 'ftp.content.limit': 300 });
  await freshet.crawl([`${ftp.url}/`]);
  expect(await Promise.all(['early', 'late'].map(freshet.paths))).toEqual([['/a.txt'], []]);
});

test('parser.timeout ends a parser that hangs', async () => {
  const s = await site({ '/': page('Home', 'quince') });
  const plugin = "export default { id: 'stuck', indexingFilter: { filter() { for (;;); } } };";
  const freshet = await nutchEngine(
    { 'parser.timeout': 1, 'plugin.folders': 'extras' },
    { 'extras/stuck.mjs': plugin },
  );
  await freshet.crawl([s.url]);
  expect(await freshet.explain(s.url)).toMatchObject({ indexed: false, message: expect.stringMatching(/\b1 s\b/) });
});
