import { expect, onTestFinished, test, vi } from 'vitest';
import { open } from '../../src/library.ts';
import { jsonLines } from '../support/command.ts';
import { installation } from '../support/engine.ts';
import { scratch } from '../support/scratch.ts';
import { page, site } from '../support/site.ts';
import { loading } from './modules.ts';

const PAGES = jsonLines(
  { url: 'https://example.com/a', title: 'Holiday', text: 'holiday holiday rules', lang: 'en' },
  { url: 'https://example.com/b', title: 'Notes', text: 'a long note with one holiday in it', lang: 'de' },
);
const file = () => `${scratch({ 'pages.jsonl': PAGES })}/pages.jsonl`;
const namesOf = ({ hits }) => hits.map(({ url }) => url.at(-1));

async function filled(settings) {
  const freshet = await installation(settings);
  await freshet.import(file());
  return freshet;
}

test('query filters rewrite the query in turn', async () => {
  const freshet = await filled(
    loading({
      jargon: `queryFilter: (q) => q.replace('pto', 'holiday')`,
      german: `queryFilter: (q) => q + ' lang:de'`,
    }),
  );
  expect(await freshet.search('pto')).toMatchObject({ query: 'pto', hits: [{ title: 'Notes' }] });
  expect(await freshet.find('')).toEqual([]);
});

test('an excluded query field is read as words', async () => {
  const freshet = await filled({ plugins: { exclude: ['query-lang'] } });
  expect(await freshet.paths('holiday lang:de')).toEqual(['/a', '/b']);
  expect(await freshet.paths('holiday site:example.org')).toEqual([]);
});

test('scoring reorders the hits, across pages too, and shows in explain', async () => {
  const freshet = await filled(loading({ notes: `scoring: ({ title }) => (title === 'Notes' ? 100 : undefined)` }));
  const result = await freshet.search('holiday', { explain: true });
  expect(namesOf(result)).toEqual(['b', 'a']);
  expect(result.hits[0].explain).toContainEqual({ name: 'notes', factor: 100 });
  expect(namesOf(await freshet.search('holiday', { offset: 1, limit: 1 }))).toEqual(['a']);
});

test('an excluded built-in scoring takes no part', async () => {
  const steps = async (freshet) =>
    (await freshet.search('holiday rules', { explain: true })).hits[0].explain.map(({ name }) => name);
  expect(await steps(await filled({}))).toEqual(expect.arrayContaining(['nearness', 'links']));
  const left = await steps(await filled({ plugins: { exclude: ['scoring-.*'] } }));
  expect(left.filter((name) => /nearness|links/.test(name))).toEqual([]);
});

test("a summariser's snippet is highlighted, within the page's own limit", async () => {
  const web = await site({ '/': page('Shy', 'holiday', [], '<meta name="robots" content="nosnippet">') });
  const freshet = await filled(loading({ titled: `summarizer: ({ title }, q, snippet) => title + ': ' + snippet` }));
  await freshet.crawl([web.url]);
  const { hits } = await freshet.search('holiday');
  expect(hits.find(({ title }) => title === 'Shy').snippet).toBe('');
  expect(hits.find(({ title }) => title === 'Notes')).toMatchObject({
    snippet: 'Notes: a long note with one holiday in it',
    highlights: [[28, 35]],
  });
  const bare = await freshet.reopen({ plugins: { exclude: ['summary-basic'] } });
  expect((await bare.search('rules')).hits[0].snippet).toBe('');
});

test('a plugin that fails is named, and the search goes on without it', async () => {
  const usual = await (await filled({})).search('holiday');
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => undefined);
  onTestFinished(() => warn.mockRestore());
  const freshet = await filled(
    loading({
      one: `queryFilter: async () => { throw new Error('late'); }`,
      two: `scoring: ({ title }) => (title === 'Notes' ? NaN : 0)`,
      three: `summarizer() { throw new Error('oops\\n  at somewhere'); }`,
    }),
  );
  const { hits, warnings } = await freshet.search('holiday');
  expect(hits).toMatchObject(usual.hits.map(({ url, score, snippet }) => ({ url, score, snippet })));
  expect(warnings).toEqual(
    ['one', 'two', 'three'].map((id) => `The plugin ${id} failed, and was left out of this search.`),
  );
  expect(warn.mock.calls.flat()).toEqual([
    'The plugin one failed: it gave a promise, where it must answer at once.',
    'The plugin two failed: its scoring must give a number from 0 up.',
    'The plugin three failed: oops.',
  ]);
});

test('a response format answers format= over HTTP', async () => {
  const settings = loading({
    lines: `responseFormat: { name: 'urls', contentType: 'text/uri-list', render: ({ hits }) => hits.map((hit) => hit.url).join(' ') }`,
    broken: `responseFormat: { name: 'broken', contentType: 'text/plain', render() { throw new Error('oops'); } }`,
  });
  const freshet = await open({ ...settings, data: scratch() });
  onTestFinished(() => freshet.close());
  await freshet.import(file());
  const { url } = await freshet.serve({ port: 0, onWarning: () => undefined });
  const ask = async (format) => {
    const response = await fetch(`${url}/api/search?q=rules&format=${format}`);
    return [response.status, response.headers.get('content-type'), await response.text()];
  };
  expect(await ask('urls')).toEqual([200, 'text/uri-list', 'https://example.com/a']);
  expect(await ask('')).toEqual([200, 'application/json', expect.stringContaining('"total":1')]);
  expect(await ask('xml')).toEqual([400, expect.any(String), expect.stringContaining('json or urls or broken')]);
  expect(await ask('broken')).toEqual([500, expect.any(String), expect.stringContaining('The plugin broken failed')]);
});
