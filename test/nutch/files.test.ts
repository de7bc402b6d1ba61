import { describe, expect, test } from 'vitest';
import { ruleRefusal } from '../../src/crawl/frontier/link-rules.ts';
import { rewrittenUrl } from '../../src/url/rewrites.ts';
import { SAVED_AS } from '../support/scratch.ts';
import { configuration, confWith, normalizer, property } from './conf.ts';

const NAME = 'http.agent.name';

describe('property files', () => {
  test('the last definition wins, but not over a final one, and an empty one is skipped', async () => {
    const stock = configuration(
      { 'fetcher.server.delay': 5, 'parser.timeout': 9 },
      property(NAME, 'Fixed', '<final>true</final>'),
    );
    const site = configuration(
      { [NAME]: 'Mine', 'fetcher.server.delay': 2, 'parser.timeout': '' },
      property(' fetcher.server.delay\n', ' 3 '),
    );
    const { settings, notes } = await confWith({}, { 'nutch-default.xml': stock, 'nutch-site.xml': site });
    expect([settings.fetch.agent, settings.fetch.delay, settings.extract.timeout]).toEqual(['Fixed', 3, 9]);
    expect(notes).toContain(
      'nutch-site.xml, line 2: http.agent.name has no effect: it is final in nutch-default.xml, line 4',
    );
  });

  test('includes are read in place, and references expand until one is unknown', async () => {
    const includes = '<xi:include href="more/a.xml"/><xi:include href="none.xml"><xi:fallback/></xi:include>';
    const site = configuration(
      { team: 'Old', [NAME]: `\${team}Bot`, 'http.agent.description': `\${env.WHO} \${none} \${team}` },
      includes,
    );
    const files = { 'nutch-site.xml': site, 'more/a.xml': configuration({ team: '<![CDATA[Acme]]>' }) };
    const { settings, notes } = await confWith({}, files, { env: { WHO: 'R&D' } });
    expect([settings.fetch.agent, settings.fetch.userAgent]).toEqual([
      'AcmeBot',
      `{agent}/{version} (R&D \${none} \${team})`,
    ]);
    expect(notes?.join()).not.toMatch(/team has no effect/);
  });

  test.each([
    [
      '<configuration>\n<property><name>a</value></property></configuration>',
      /site.xml, line 2: <\/value> comes where <name> of line 2/,
    ],
    ['<configuration>\n\n<property>', /line 3: <property> is never closed/],
    ['<configuration/>\n<property/>', /line 2: <property> stands after/],
    ['<html/>', /line 1: it must hold one <configuration>/],
    ['<configuration>\n<xi:include href="nutch-site.xml"/></configuration>', /line 2: .* include each other/],
    ['<configuration><xi:include href="http://127.0.0.1/a.xml"/></configuration>', /only files are read/],
    [configuration({ [NAME]: `x\${${NAME}}` }), /line 2: http.agent.name .* refers to itself/],
    [configuration({ 'plugin.includes': 'parse-(html' }), /line 2: plugin.includes is not a valid pattern/],
    [
      configuration({ 'urlfilter.regex.file': 'mine.txt' }),
      /line 2: urlfilter.regex.file names mine.txt, which is not in/,
    ],
  ])('an error names the file and line: %#', async (site, message) => {
    await expect(confWith({}, { 'nutch-site.xml': site })).rejects.toThrow(message);
  });

  test.each(Object.keys(SAVED_AS))('files saved as %s', async (kind) => {
    const save = SAVED_AS[kind];
    const { settings } = await confWith(
      {},
      {
        'nutch-site.xml': save(`<?xml version="1.0"?>\n${configuration({ [NAME]: 'Bot' })}`),
        'regex-urlfilter.txt': save('-a$\n\n+.\n'),
        'regex-normalize.xml': save(normalizer(['a', 'b'])),
      },
    );
    expect([settings.fetch.agent, settings.scope.rules, settings.scope.rewrites.at(-1)]).toEqual([
      'Bot',
      ['[regex-urlfilter.txt]', '-a$ # line 1', '+. # line 3'],
      'a => b # regex-normalize.xml, line 2',
    ]);
  });

  test('all that has no effect is named with its reason, and a malformed value gives way to the default', async () => {
    const idle = {
      'http.useHttp11': false,
      'http.max.delays': 3,
      'parser.html.impl': 'tagsoup',
      'http.redirect.max': 0,
      'http.proxy.password': 'hunter2',
      'db.fetch.schedule.adaptive.inc_rate': 0.1,
      'fetcher.server.dealy': 1,
      'acme.custom': 1,
    };
    const stock = configuration({ 'fetcher.threads.fetch': 10, 'mapred.stock': 1 });
    const { settings, notes = [] } = await confWith(
      { ...idle, 'fetcher.threads.fetch': 'ten' },
      { 'nutch-default.xml': stock },
    );
    for (const name of Object.keys(idle))
      expect(notes).toContainEqual(expect.stringContaining(`${name} has no effect: `));
    expect(notes.join()).toMatch(/must be a number from 0 up, not "ten".*slip for fetcher.server.delay/);
    expect(notes.join()).not.toMatch(/hunter2|mapred/);
    expect(settings.fetch.concurrency).toBe(10);
  });

  test('a flag beats the environment, which beats the files', async () => {
    const values = { 'fetcher.server.delay': 1, 'fetcher.threads.fetch': 1 };
    const env = { FRESHET_FETCH_DELAY: '2', FRESHET_FETCH_CONCURRENCY: '2' };
    const { fetch } = (await confWith(values, {}, { env, set: ['fetcher.threads.fetch=3'] })).settings;
    expect([fetch.delay, fetch.concurrency]).toEqual([2, 3]);
  });
});

describe('versions', () => {
  const ignoring = { 'db.ignore.internal.links': true };

  test.each([
    [{}, { 'nutch-default.xml': configuration({ 'searcher.dir': 'crawl' }) }, true],
    [{}, { 'crawl-urlfilter.txt': '+.' }, true],
    [{ 'plugin.includes': 'protocol-http|query-basic' }, {}, true],
    [
      { 'indexer.max.tokens': 9 },
      { 'nutch-default.xml': configuration({ 'linkdb.ignore.internal.links': true }) },
      false,
    ],
    [{ 'fetcher.threads.per.queue': 1 }, {}, false],
  ])('are told by their files and properties: %#', async (values, files, follows) => {
    expect((await confWith({ ...ignoring, ...values }, files)).settings.scope.sameHostLinks).toBe(follows);
  });

  test('a flag is asked for only where it matters', async () => {
    await expect(confWith(ignoring)).rejects.toThrow(/--nutch 1.2 or --nutch current/);
    expect((await confWith({ 'db.ignore.internal.links': false })).settings.scope.sameHostLinks).toBe(true);
  });

  test("1.2's crawl command has its own filter and delay, unless only the other filter was edited", async () => {
    const stock = configuration({ 'searcher.dir': 'crawl', 'fetcher.server.delay': 5 });
    const files = { 'nutch-default.xml': stock, 'crawl-urlfilter.txt': '-[?=]\n+^http://MY.DOMAIN.NAME/\n-.' };
    const untouched = await confWith({}, { ...files, 'regex-urlfilter.txt': '-[?=]\n+.' });
    expect([untouched.settings.scope.rules[0], untouched.settings.fetch.delay]).toEqual(['[crawl-urlfilter.txt]', 1]);
    expect(untouched.notes?.join()).toMatch(
      /line 1: -\[\?=\] refuses every URL with a query.*line 2: MY.DOMAIN.NAME is a placeholder/,
    );
    const edited = await confWith({}, { ...files, 'regex-urlfilter.txt': '+^http://a.example/' });
    expect([edited.settings.scope.rules[0], edited.settings.fetch.delay]).toEqual(['[regex-urlfilter.txt]', 5]);
  });
});

describe('filters', () => {
  async function accepted(files: Record<string, string>, urls: string[]): Promise<string[]> {
    const kinds = Object.keys(files).map((name) => name.split('-')[0]);
    const config = await confWith({ 'plugin.includes': `urlfilter-(${kinds.join('|')})` }, files);
    return urls.filter((url) => !ruleRefusal(url, config));
  }

  test.each([
    [{ 'regex-urlfilter.txt': '# note\n +b\n+a$' }, ['http://x/a'], ['http://x/b']],
    [
      { 'regex-urlfilter.txt': '> x.org\n-/a\n<\n+.' },
      ['http://ax.org/a', 'http://x.org/b'],
      ['http://x.org/a', 'http://w.x.org:81/a'],
    ],
    [
      { 'regex-urlfilter.txt': '-[?=]\n-/é\n+^(http|file:/srv)' },
      ['http://x/a%3Db', 'file:///srv/a'],
      ['http://x/?a', 'http://x/%C3%A9'],
    ],
    [
      { 'prefix-urlfilter.txt': '# note\nhttp://x/a.b \n' },
      ['http://x/a.bc'],
      ['http://x/axb', 'http://y/http://x/a.b'],
    ],
    [
      { 'domain-urlfilter.txt': 'se\nB.co.uk\nw.c.org' },
      ['http://a.se/', 'http://w.b.co.uk:81/', 'http://w.c.org/'],
      ['http://ab.co.uk/', 'http://v.w.c.org/', 'http://c.org/a.se/'],
    ],
    [{ 'domaindenylist-urlfilter.txt': 'a.org' }, ['http://b.org/'], ['http://w.a.org/']],
    [{ 'suffix-urlfilter.txt': '.html' }, ['http://x/a.html'], ['http://x/a.HTML', 'http://x/a.html?b']],
    [{ 'suffix-urlfilter.txt': '+IP\n.gif' }, ['http://x/a?b.gif'], ['http://x/a.GIF?b']],
    [{ 'automaton-urlfilter.txt': '+http://x/a.*' }, ['http://x/ab'], ['http://y/http://x/a']],
    [{ 'regex-urlfilter.txt': '+a', 'suffix-urlfilter.txt': 'b' }, ['http://x/ab'], ['http://x/a', 'http://x/b']],
  ])('%j', async (files, good, bad) => {
    expect(await accepted(files, [...good, ...bad])).toEqual(good);
  });

  test('a bad rule is an error with its line, and one that a stray space disarms is pointed out', async () => {
    await expect(confWith({}, { 'regex-urlfilter.txt': '+a\nhttp://x/' })).rejects.toThrow(
      /urlfilter.txt, line 2: a rule must start with/,
    );
    await expect(confWith({}, { 'regex-urlfilter.txt': '\n+(a' })).rejects.toThrow(
      /line 2: \+\(a is not valid: a \( is not closed/,
    );
    const { notes } = await confWith({}, { 'regex-urlfilter.txt': ' -a\n+b ' });
    expect(notes?.join()).toMatch(/line 1: this rule starts with a space.*line 2: the space in this rule/);
  });

  test("1.2's rule for session ids no longer cuts other parameters", async () => {
    const files = { 'regex-normalize.xml': normalizer(['([;_]?((?i)l|j)?((?i)sid)=.*?)(&amp;|$)', '$4']) };
    const { scope } = (await confWith({}, files, { version: '1.2' })).settings;
    expect(['http://x/?newsid=5', 'http://x//a?SID=5&b'].map((url) => rewrittenUrl(url, scope))).toEqual([
      'http://x/?newsid=5',
      'http://x/a?b',
    ]);
  });
});

test('plugin ids and class names map to ours, and the others are named', async () => {
  const parsers = `<parse-plugins><mimeType name="text/x-a"><plugin id="parse-zip"/><plugin id="web"/></mimeType>
    <mimeType name="*"><plugin id="parse-tika"/></mimeType>
    <aliases><alias name="web" extension-id="org.apache.nutch.parse.html.HtmlParser"/></aliases></parse-plugins>`;
  const values = {
    'plugin.includes': 'protocol-(http|ftp)|parse-(html|ms(word|excel)|swf)|\n  index-(basic|anchor)|web',
    'plugin.excludes': '.*-ftp',
    'indexingfilter.order': 'org.apache.nutch.indexer.anchor.AnchorIndexingFilter com.acme.Filter',
  };
  const { settings, notes } = await confWith(values, { 'parse-plugins.xml': parsers });
  expect(settings.plugins).toMatchObject({ parsers: { 'text/x-a': ['parse-html'] }, indexingOrder: ['index-anchor'] });
  expect(settings.plugins.exclude).toEqual(expect.arrayContaining(['protocol-ftp', 'parse-pdf', 'scoring-links']));
  expect(settings.plugins.exclude.filter((id) => /http|html|office|anchor|query/.test(id))).toEqual([]);
  expect(notes?.join()).toMatch(/no counterpart here: parse-swf.*names com.acme.Filter/);
});

test('a value that means nothing is reported, and is never taken for the greatest', async () => {
  const odd = {
    'fetcher.threads.fetch': -1,
    'query.title.boost': -1,
    'db.fetch.interval.default': -5,
    'parser.character.encoding.default': 'klingon',
    'search.response.default.type': 'html',
  };
  const [{ settings, notes }, usual] = [await confWith(odd), (await confWith({})).settings];
  for (const name of Object.keys(odd)) expect(notes).toContainEqual(expect.stringContaining(`${name} must be`));
  expect([settings.fetch.concurrency, settings.ranking, settings.schedule.interval]).toEqual([
    usual.fetch.concurrency,
    usual.ranking,
    usual.schedule.interval,
  ]);
});

test.each([
  ['MS949', 'euc-kr'],
  ['MS936', 'gbk'],
  ['Big5_HKSCS', 'big5'],
  ['ISO8859_5', 'iso-8859-5'],
])("Java's charset %s", async (java, ours) => {
  expect((await confWith({ 'parser.character.encoding.default': java })).settings.extract.fallbackCharset).toBe(ours);
});

test('a mistyped element of the parser map is reported, and a filter may be given as a property', async () => {
  const files = { 'parse-plugins.xml': '<parse-plugins><mimetype name="text/xml"/></parse-plugins>' };
  const { notes, settings } = await confWith({ 'urlfilter.prefix.rules': 'http://a/' }, files);
  expect(notes?.join()).toContain('<mimetype> is no part of <parse-plugins>');
  expect(settings.scope.rules).toHaveLength(2);
  expect(notes?.join()).not.toContain('urlfilter.prefix.rules');
});
