import { DomUtils, parseDocument } from 'htmlparser2';
import { expect, onTestFinished, test } from 'vitest';
import { open } from '../../src/library.ts';
import { freshetQuery } from '../../src/server/nutch/query.ts';
import { jsonLines } from '../support/command.ts';
import { scratch } from '../support/scratch.ts';

const PAGES = [
  { url: 'https://a.example/1', title: 'Jam & <b>', text: 'orange marmalade <script>alert(1)</script>' },
  { url: 'https://a.example/2', title: 'Curd', text: 'lemon marmalade U.S.A.' },
  { url: 'https://a.example/3', title: 'Butter', text: 'quince marmalade or jelly USA' },
  { url: 'https://www.a.example/4', title: 'Able', text: 'marmalade orange cake' },
];

async function served(settings = {}) {
  const folder = scratch({ 'pages.jsonl': jsonLines(...PAGES) });
  const freshet = await open({ data: `${folder}/data`, ...settings });
  onTestFinished(() => freshet.close());
  await freshet.import(`${folder}/pages.jsonl`);
  const { url } = await freshet.serve({ port: 0 });
  const get = (path: string, init?: RequestInit) => fetch(new URL(path, url), init);
  const text = async (path: string) => (await get(path)).text();
  const json = async (parameters: string) => (await get(`/search?rt=json&${parameters}`)).json();
  return { get, text, json };
}

const elements = (xml: string, name: string) =>
  DomUtils.getElementsByTagName(name, parseDocument(xml, { xmlMode: true }));
const texts = (xml: string, name: string) => elements(xml, name).map(DomUtils.textContent);
const childNames = (xml: string, name: string) => elements(xml, name)[0].children.flatMap((child) => child.name ?? []);

test('/opensearch has the shape of 1.2, escapes page text, and its links work', async () => {
  const { get, text } = await served();
  const feed = await text('/opensearch?query=alert');
  expect(childNames(feed, 'channel').join(' ')).toBe(
    'title description link opensearch:totalResults opensearch:startIndex opensearch:itemsPerPage nutch:query item',
  );
  expect(childNames(feed, 'item').join(' ')).toBe(
    'title description link nutch:site nutch:cache nutch:explain nutch:segment nutch:digest nutch:boost nutch:tstamp',
  );
  expect(texts(feed, 'description')[1]).toBe(
    'orange marmalade &lt;script&gt;<span class="highlight">alert</span>(1)&lt;/script&gt;',
  );
  expect(texts(feed, 'nutch:tstamp')[0]).toMatch(/^\d{17}$/);
  for (const name of ['link', 'nutch:cache', 'nutch:explain'])
    expect(await text(texts(feed, name)[0])).toContain('a.example/1');

  const first = await text('/opensearch?query=marmalade&hitsPerPage=2');
  const last = await text(texts(first, 'nutch:nextPage')[0]);
  expect([first, last].map((page) => elements(page, 'item').length)).toEqual([2, 1]);
  expect(texts(await text(texts(last, 'nutch:showAllHits')[0]), 'nutch:moreFromSite')).toEqual([]);
  expect(texts(await text(texts(first + last, 'nutch:moreFromSite')[0]), 'opensearch:totalResults')).toEqual(['3']);
  const sorted = await text('/opensearch?query=marmalade&sort=title&reverse=true&hitsPerSite=1');
  expect(texts(sorted, 'title').slice(1)).toEqual(['Jam & <b>', 'Able']);
  expect(texts(await text('/opensearch?query=%01'), 'nutch:query')).toEqual(['']);

  const bad = [
    '/opensearch?query=a&start=x',
    '/opensearch?query=a&sort=x',
    '/search',
    '/search?query=a&rt=x',
    '/search?query=a&rt=json&func=alert(1)',
    '/cached.jsp?id=L2V0Yw',
  ];
  for (const path of bad) expect((await get(path)).status, path).toBe(400);
});

test("/search takes every parameter, and reads Nutch's queries", async () => {
  const { get, text, json } = await served();
  const answer = await json('query=marmalade&rows=x&start=1&dupes=0&sort=url&field=url&field=title&summary=no&lang=de');
  expect(answer).toMatchObject({
    lang: 'de',
    sort: 'url',
    reverse: false,
    start: 1,
    end: 4,
    rows: 10,
    totalhits: 4,
    withSummary: false,
    fields: 'url,title',
  });
  expect(answer.documents[0]).toEqual({
    indexno: 0,
    indexkey: expect.any(String),
    fields: { title: ['Curd'], url: ['https://a.example/2'] },
  });
  expect([(await json('query=marmalade')).end, (await json('query=marmalade&ddf=type')).end]).toEqual([2, 1]);

  const totals = {
    'marmalade orange': 2,
    'marmalade -orange': 2,
    'orange-marmalade': 1,
    'marmalade site:a.example': 3,
    'lemon OR quince': 0,
    'marma*': 0,
    'the (lemon)': 1,
    'marmalade +or': 1,
    'marmalade url:4': 1,
    the: 0,
  };
  for (const [query, total] of Object.entries(totals))
    expect((await json(`query=${encodeURIComponent(query)}`)).totalhits, query).toBe(total);

  const posted = await get('/search', {
    method: 'POST',
    body: new URLSearchParams({ query: 'alert' }),
    headers: { 'accept-language': 'fr-CH' },
  });
  expect([posted.headers.get('cache-control'), posted.headers.get('cross-origin-resource-policy')]).toEqual([
    'max-age=86400',
    'same-origin',
  ]);
  const xml = await posted.text();
  expect(childNames(xml, 'search').join(' ')).toBe('query totalhits lang reverse start end rows totalhits withSummary');
  expect([texts(xml, 'lang')[0], texts(xml, 'value')[0]]).toEqual(['fr', 'Jam &amp; &lt;b&gt;']);
  expect(await text('/search?query=alert&rt=json&func=app.show')).toMatch(/^app\.show\(\{[^<]*\}\)$/);
});

test('the defaults of /search are settings', async () => {
  const { get } = await served({ legacy: { format: 'json', hitsPerSite: 0, maxAge: 5, otherOrigins: true } });
  const response = await get('/search?query=marmalade');
  const headers = ['cache-control', 'cross-origin-resource-policy'].map((name) => response.headers.get(name));
  expect([(await response.json()).end, ...headers]).toEqual([4, 'max-age=5', 'cross-origin']);
});

test.each([
  ['C++ U.S.A. author:bob', '+"C++" +("usa" OR "u.s.a") +"author:bob"'],
  ['-"a b" 東京 type:application/pdf', '-"a b" 東京 type:"pdf"'],
])('the query %s', (query, ours) => {
  expect(freshetQuery(query)).toBe(ours);
});

test('an acronym is found with its dots and without', async () => {
  const { json, text } = await served();
  const count = async (query: string) => (await json(`dupes=0&query=${query}`)).totalhits;
  expect(await Promise.all(['USA', 'u.s.a.', 'marmalade+-USA', 'CAKE'].map(count))).toEqual([2, 2, 2, 1]);
  expect(texts(await text('/opensearch?query=CAKE'), 'description')[1]).toContain('"highlight">cake<');
});
