import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { jsonLines } from '../support/command.ts';
import { DAY, installation, movableClock } from '../support/engine.ts';
import { scratch } from '../support/scratch.ts';
import { anyPage, hub, page, redirect, site } from '../support/site.ts';
import { loading } from './modules.ts';

const rtf = (text) => ({ type: 'application/rtf', body: `{\\rtf1 ${text}}` });
const messageAt = async (freshet, url) => (await freshet.explain(url)).message;

async function crawled(routes, settings) {
  const web = await site(routes);
  const freshet = await installation(settings);
  const summary = await freshet.crawl([`${web.url}/`]);
  return { web, freshet, summary };
}

describe('protocol', () => {
  const wiki = (more = '') => `protocol: { schemes: ['wiki'], ${more} fetch({ url, etag }) {
    const name = url.split('/').at(-1);
    if (name === 'bad') throw new Error('no such space');
    if (name === 'slow') return new Promise(() => {});
    if (!['', 'one'].includes(name)) return { status: 404 };
    if (etag === 'v1') return { status: 304 };
    const links = name ? '' : '<a href="one"></a><a href="bad"></a><a href="slow"></a>';
    return { contentType: 'text/html', etag: 'v1', body: '<title>Wiki</title><p>café page' + name + links };
  } }`;
  const fetch = { delay: 0, timeout: 0.2 };

  test('a new scheme is crawled, and shown under --public-url; a throw or a hang costs one page', async () => {
    const freshet = await installation({ ...loading({ wiki: wiki() }), fetch });
    await expect(freshet.crawl(['wiki://Team'])).rejects.toThrow('--public-url');
    await freshet.crawl(['wiki://Team'], { publicUrl: 'https://wiki.example/' });
    expect((await freshet.find('café')).sort()).toEqual(['https://wiki.example/', 'https://wiki.example/one']);
    expect(await messageAt(freshet, 'wiki://team/bad')).toContain('The plugin wiki failed: no such space.');
    expect(await messageAt(freshet, 'wiki://team/slow')).toContain('The plugin wiki gave no answer');
    expect(await freshet.crawl([], { refresh: true })).toMatchObject({ unchanged: 2, indexed: 0 });
  });

  test("the plugin's own mapping gives the hit its address, and a page with none is left out", async () => {
    const mapping = `publicUrl: (url) => (url.endsWith('one') ? 'https://wiki.example/?id=1' : undefined),`;
    const freshet = await installation({ ...loading({ wiki: wiki(mapping) }), fetch });
    await freshet.crawl(['wiki://team/']);
    expect(await freshet.find('café')).toEqual(['https://wiki.example/?id=1']);
    expect((await freshet.pages.show('https://wiki.example/?id=1')).text).toContain('pageone');
    expect(await freshet.why('wiki://team/')).toBe('no-public-url');
  });

  test("a web page's link or redirect never leads into a plugin's scheme", async () => {
    const web = await site({ '/': hub('wiki://team/one'), '/moved': redirect('wiki://team/one') });
    const settings = loading({ wiki: wiki(`publicUrl: () => 'https://wiki.example/',`) });
    const freshet = await installation({ ...settings, scope: { within: 'anywhere' } });
    await freshet.crawl([`${web.url}/`, `${web.url}/moved`]);
    expect(await freshet.paths('common')).toEqual(['/']);
    expect(await freshet.find('café')).toEqual([]);
  });

  test('an excluded protocol makes no request', async () => {
    const { web, summary } = await crawled({ '*': anyPage }, { plugins: { exclude: ['protocol-http'] } });
    expect(summary.failedSeeds[0].message).toContain('protocol-http is left out');
    expect(web.log).toEqual([]);
  });
});

describe('URL filter and normaliser', () => {
  const routes = () => ({ '/': hub('/a', '/secret', '/bad'), '*': anyPage });
  const picky = `urlFilter(url) { if (url.endsWith('/bad')) throw new Error('oops'); return !url.includes('secret'); }`;

  test('a filter keeps links and seeds out, and stored links are judged again when it comes or goes', async () => {
    const { web, freshet } = await crawled(routes(), loading({ picky }));
    expect(await freshet.paths('common')).toEqual(['/', '/a']);
    expect(await freshet.explain(`${web.url}/secret`)).toMatchObject({ reason: 'excluded', rule: 'picky' });
    expect(await messageAt(freshet, `${web.url}/bad`)).toContain('The plugin picky failed: oops.');
    await expect(freshet.crawl([`${web.url}/secret`])).rejects.toThrow('is refused: picky');

    await (await freshet.reopen()).crawl();
    expect(await freshet.paths('common')).toEqual(['/', '/a', '/bad', '/secret']);
    expect(web.hits('/')).toBe(1);
    await freshet.crawl();
    expect(await freshet.paths('common')).toEqual(['/', '/a']);
  });

  test('the built-in filters and rewrites can be excluded', async () => {
    const scope = { exclude: ['secret'], rules: ['-bad', '+.'], rewrites: ['/a$ => /b'] };
    const { freshet } = await crawled(routes(), { scope, plugins: { exclude: ['url(filter|normalizer)-.*'] } });
    expect(await freshet.paths('common')).toEqual(['/', '/a', '/bad', '/secret']);
  });

  test('a normaliser spells links and redirects, after scope.rewrites', async () => {
    const lower = `urlNormalizer(url) { if (url.endsWith('/trap')) throw new Error('oops'); return url.toLowerCase(); }`;
    const pages = { '/': hub('/A', '/old', '/r', '/t'), '/r': redirect('/C'), '/t': redirect('/trap'), '*': anyPage };
    const { web, freshet } = await crawled(pages, { ...loading({ lower }), scope: { rewrites: ['/old => /NEW'] } });
    expect(await freshet.paths('common')).toEqual(['/', '/a', '/c', '/new']);
    expect(await messageAt(freshet, `${web.url}/t`)).toContain('The plugin lower failed: oops.');
  });
});

describe('parser', () => {
  const calendar = `parser: { mediaTypes: ['text/calendar'], endings: ['ics'], parse({ bytes }) {
    const text = new TextDecoder().decode(bytes);
    if (text === 'throw') throw new Error('bad event');
    if (text === 'exit') process.exit(1);
    while (text === 'hang');
    return { title: 'Event', text: 'parsed ' + text, date: '2024-05-01', links: [{ url: 'linked' }] };
  } }`;
  const event = (body) => ({ type: 'text/calendar', body });

  test('reads a new type; a throw, a hang or an exit names the plugin and costs one page', async () => {
    const events = Object.fromEntries(['good', 'throw', 'hang', 'exit'].map((name) => [`/${name}`, event(name)]));
    const routes = { '/': hub(...Object.keys(events)), ...events, '*': anyPage };
    const { web, freshet, summary } = await crawled(routes, { ...loading({ calendar }), extract: { timeout: 4 } });
    expect(summary).toMatchObject({ indexed: 3, failed: 3 });
    expect((await freshet.search('parsed type:calendar')).hits).toMatchObject([{ date: '2024-05-01T00:00:00.000Z' }]);
    expect(await freshet.paths('common')).toEqual(['/', '/linked']);
    expect(await messageAt(freshet, `${web.url}/throw`)).toContain('The plugin calendar failed: bad event.');
    expect(await messageAt(freshet, `${web.url}/hang`)).toMatch(/The plugin calendar failed: .*extract\.timeout/);
    expect(await messageAt(freshet, `${web.url}/exit`)).toContain('The plugin calendar failed');
  });

  test('knows files by their ending, inside a ZIP too', async () => {
    const folder = scratch({ 'a.ics': 'picnic', 'b.zip': zipSync({ 'c.ics': strToU8('concert') }) });
    const freshet = await installation(loading({ calendar }));
    await freshet.crawl([folder]);
    expect(await freshet.find('"parsed picnic"')).toEqual([expect.stringMatching(/a\.ics$/)]);
    expect(await freshet.find('"parsed concert"')).toEqual([expect.stringMatching(/b\.zip$/)]);
  });

  test('the map gives the order, and a hang on a document is named too', async () => {
    const picky = `parser: { mediaTypes: ['application/rtf'], parse({ url }) {
      while (url.endsWith('hang'));
      return url.endsWith('mine') ? { text: 'plugged' } : undefined;
    } }`;
    const routes = {
      '/': hub('/mine', '/other', '/hang'),
      '/mine': rtf('alpha'),
      '/other': rtf('beta'),
      '/hang': rtf('x'),
    };
    const settings = loading({ picky }, { parsers: { 'application/rtf': ['picky', 'parse-rtf'] } });
    const { web, freshet } = await crawled(routes, { ...settings, extract: { documentTimeout: 4 } });
    expect([await freshet.paths('plugged'), await freshet.paths('alpha OR beta')]).toEqual([['/mine'], ['/other']]);
    expect(await messageAt(freshet, `${web.url}/hang`)).toMatch(/The plugin picky failed: .*documentTimeout/);
  });

  test('an excluded parser reads nothing, inside a ZIP either', async () => {
    const zip = zipSync({ 'a.rtf': strToU8(rtf('hidden').body), 'b.txt': strToU8('visible') });
    const routes = {
      '/': hub('/doc', '/all.zip'),
      '/doc': rtf('hidden'),
      '/all.zip': { type: 'application/zip', body: zip },
    };
    const { web, freshet } = await crawled(routes, { plugins: { exclude: ['parse-rtf'] } });
    expect([await freshet.paths('hidden'), await freshet.paths('visible')]).toEqual([[], ['/all.zip']]);
    expect(await freshet.why(`${web.url}/doc`)).toBe('type');
  });
});

describe('indexing filter', () => {
  const team = `indexingFilter: { fields: ['team'], filter({ url, title }) {
    if (url.endsWith('draft')) return 'drop';
    if (url.endsWith('bad')) return { fields: { other: 'x' } };
    return { title: title + ' one', fields: { team: url.endsWith('a') ? ['Sales', 'Big Deals'] : 'Sales' } };
  } }`;
  const second = `indexingFilter: { filter: ({ title, fields }) => ({ title: title + ' two' + (fields.team?.length ?? 0) }) }`;
  const routes = () => ({ '/': hub('/draft', '/bad'), '/draft': page('Draft', 'common draft', ['/a']), '*': anyPage });

  test('adds fields that are searched, counted and shown, and drops a page but not its links', async () => {
    const { web, freshet } = await crawled(routes(), loading({ team }));
    expect(await freshet.paths('common')).toEqual(['/', '/a']);
    const found = await freshet.search('common team:"big deals"');
    expect(found.hits).toMatchObject([{ title: '/a one', fields: { team: ['Sales', 'Big Deals'] } }]);
    expect(await freshet.paths('team:sales -team:"big deals"')).toEqual(['/']);
    expect((await freshet.search('common', { facets: ['team'] })).facets.team).toEqual([
      { value: 'Sales', count: 2 },
      { value: 'Big Deals', count: 1 },
    ]);
    expect(await freshet.explain(`${web.url}/draft`)).toMatchObject({ reason: 'not-indexed', rule: 'team' });
    expect(await messageAt(freshet, `${web.url}/bad`)).toContain('The plugin team failed: the field "other"');
  });

  test('runs in the given order, and unchanged pages are read again when the plugins change', async () => {
    const { freshet } = await crawled({ '*': anyPage }, {});
    async function titleUnder(more) {
      const again = await freshet.reopen(loading({ team, second }, more));
      await again.crawl([], { refresh: true });
      return (await again.search('common')).hits[0].title;
    }
    expect(await titleUnder({})).toBe('/ one two1');
    expect(await titleUnder({ indexingOrder: ['index-anchor', 'second', 'team'] })).toBe('/ two0 one');
    expect(await titleUnder({ indexingOrder: ['index-anchor', 'second'] })).toBe('/ two0');
  });

  test('has its fields exported, and those that it declares imported again', async () => {
    const size = `indexingFilter: { fields: ['size'], filter: ({ bytes }) => bytes.length ? { fields: { size: 'some' } } : undefined }`;
    const { freshet } = await crawled({ '*': anyPage }, loading({ team, size }));
    const other = await installation(loading({ size }));
    await other.import(freshet.export());
    expect((await other.search('common size:some')).hits.map(({ fields }) => fields)).toEqual([{ size: ['some'] }]);
  });

  test('applies to imports', async () => {
    const freshet = await installation(loading({ team }));
    const lines = jsonLines(...['a', 'draft'].map((name) => ({ url: `https://example.com/${name}`, text: name })));
    await freshet.import(`${scratch({ 'pages.jsonl': lines })}/pages.jsonl`);
    expect([await freshet.paths('team:sales'), await freshet.paths('draft')]).toEqual([['/a'], []]);
  });

  test('without index-anchor, a page is not found by the links to it', async () => {
    const { freshet } = await crawled({ '/': hub(['/a', 'zebra']), '*': anyPage }, {});
    expect(await freshet.paths('zebra')).toEqual(['/', '/a']);
    const without = await freshet.reopen({ plugins: { exclude: ['index-anchor'] } });
    await without.reindex();
    expect(await without.paths('zebra')).toEqual(['/']);
  });
});

test('a schedule times the next visit, and one that fails changes nothing', async () => {
  const pass = movableClock();
  const hurry = `schedule({ url }) { if (url.endsWith('bad')) throw new Error('oops'); return url.endsWith('news') ? 600 : undefined; }`;
  const { web, freshet } = await crawled({ '/': hub('/news', '/bad', '/a'), '*': anyPage }, loading({ hurry }));
  const visits = () => ['/news', '/bad', '/a'].map(web.hits);
  pass(601);
  await freshet.crawl();
  expect(visits()).toEqual([2, 1, 1]);
  pass(DAY);
  await freshet.crawl();
  expect(visits()).toEqual([3, 2, 2]);
});
