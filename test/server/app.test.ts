import { get } from 'node:http';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { open, type Settings } from '../../dist/library.js';
import { jsonLines } from '../support/command.ts';
import { scratch } from '../support/scratch.ts';
import { page, site } from '../support/site.ts';

async function serving(pages: object[] = [], settings: Settings = {}) {
  const freshet = await open({ data: join(scratch(), 'data'), ...settings });
  onTestFinished(() => freshet.close());
  if (pages.length > 0) await freshet.import(Readable.from([Buffer.from(jsonLines(...pages))]));
  const { url } = await freshet.serve({ port: 0 });
  const html = async (path: string) => (await fetch(new URL(path.replaceAll('&amp;', '&'), url))).text();
  return { freshet, url, html };
}

const jams = (count: number) =>
  Array.from({ length: count }, (_, n) => ({
    url: `https://a.example/${n}`,
    title: `Jam ${n}`,
    text: `Marmalade number ${n}.`,
  }));

test('the page leads from a folded site to all its hits', async () => {
  const { html } = await serving(jams(5));
  const link = /href="([^"]+)">4 more from a\.example/.exec(await html('/?q=marmalade&perSite=1'))?.[1] ?? '';
  expect((await html(link)).match(/<h2/g)).toHaveLength(5);
});

describe('the API', () => {
  test('searches, with a limit and an offset', async () => {
    const { url } = await serving(jams(5));
    const result = await (await fetch(`${url}/api/search?q=marmalade&limit=2&offset=4&sort=&match=all`)).json();
    expect(result).toMatchObject({ query: 'marmalade', total: 5, hits: [{ site: 'a.example', highlights: [[0, 9]] }] });
    expect(await (await fetch(`${url}/api/search`)).json()).toMatchObject({ total: 0, hits: [] });
    expect(await (await fetch(`${url}/healthz`)).json()).toEqual({ ok: true });
  });

  test('counts, folds, explains and completes', async () => {
    const { html } = await serving(jams(5));
    expect(
      JSON.parse(await html('/api/search?q=marmalade&facets=Site,+type,&perSite=1&explain=true&limit=99999')),
    ).toMatchObject({
      limit: 1000,
      hits: [{ moreFromSite: 4, explain: expect.arrayContaining([expect.objectContaining({ name: 'term' })]) }],
      facets: { site: [{ value: 'a.example', count: 5 }], type: [{ count: 5 }] },
    });
    expect(JSON.parse(await html('/api/suggest?q=jam+mar'))).toEqual({
      query: 'jam mar',
      suggestions: ['jam marmalade'],
    });
  });

  test('answers every mistake with a problem that names it', async () => {
    const { url } = await serving();
    const mistakes = [
      ['GET', '/api/search?q=a&limit=ten', 400, 'limit'],
      ['GET', '/api/search?q=a&facets=site,size', 400, 'site, tag, lang, type, feed or date'],
      ['GET', '/api/search?q=a&perSite=0', 400, 'perSite'],
      ['GET', '/api/search?q=a&explain=why', 400, 'true or false'],
      ['GET', '/api/suggest?q=a&limit=ten', 400, 'limit'],
      ['GET', '/api/search?q=a&offset=-1', 400, 'offset'],
      ['GET', '/api/search?q=a&sort=size', 400, 'relevance or date'],
      ['GET', '/api/search?q=a&match=some', 400, 'any or all'],
      ['GET', '/api/nothing', 404, 'nothing'],
      ['POST', '/api/search', 405, 'use GET'],
      ['GET', '/page?url=notes.txt', 400, 'url'],
      ['GET', '/page?url=https://a.example/none', 404, 'not in the index'],
    ] as const;
    for (const [method, path, status, detail] of mistakes) {
      const response = await fetch(url + path, { method });
      expect([response.status, response.headers.get('content-type')], path).toEqual([
        status,
        'application/problem+json',
      ]);
      expect(await response.json()).toMatchObject({ status, detail: expect.stringContaining(detail) });
    }
  });

  test('reads a query with broken escapes as text', async () => {
    const { url } = await serving(jams(1));
    expect(await (await fetch(`${url}/api/search?q=100%25%ZZ%E9+marmalade`)).json()).toMatchObject({ total: 1 });
  });

  test('answers only to its own names', async () => {
    const { url } = await serving([], { server: { hosts: ['Search.Example'] } });
    const asked = (host: string) =>
      new Promise((resolve, reject) => {
        get(`${url}/healthz`, { headers: { host } }, (response) =>
          text(response).then(() => resolve(response.statusCode)),
        ).on('error', reject);
      });
    for (const host of [
      'localhost:1',
      'app.localhost',
      '192.0.2.1',
      '[::1]:8420',
      'search.example',
      'SEARCH.example.:443',
    ]) {
      expect(await asked(host), host).toBe(200);
    }
    for (const host of ['other.example', 'localhost.other.example', '127.0.0.1.other.example', 'x.search.example']) {
      expect(await asked(host), host).toBe(421);
    }
  });
});

describe('the search page', () => {
  test('highlights matches, and its Next and Previous links walk through every hit', async () => {
    const { html } = await serving(jams(25));
    const seen = [];
    let body = await html('/?q=marmalade');
    expect(body).toContain('<mark>Marmalade</mark>');
    expect(body).not.toContain('rel="prev"');
    for (;;) {
      seen.push(...(body.match(/href="https:\/\/a.example\/\d+"/g) ?? []));
      const next = /rel="next" href="([^"]+)"/.exec(body)?.[1];
      if (!next) break;
      body = await html(next);
    }
    expect([seen.length, new Set(seen).size]).toEqual([25, 25]);
    expect(body).toContain('21–25 of 25 pages');
    expect(body).toContain('rel="prev" href="./?q=marmalade&amp;offset=10"');
  });

  test('offers a correction as a link, with hits or without', async () => {
    const { html } = await serving(jams(3));
    expect(await html('/?q=marmelade&sort=date')).toContain('Did you mean <a href="./?q=marmalade&amp;sort=date">');
    expect(await html('/?q=jam+marmelade')).toMatch(/3 pages.*Did you mean <a href="\.\/\?q=jam\+marmalade">/);
  });

  test('pages by the set size, as far as the settings allow', async () => {
    const { html } = await serving(jams(12), { search: { pageSize: 3, maxHits: 9 } });
    const last = await html('/?q=marmalade&offset=6');
    expect(last).toContain('rel="prev" href="./?q=marmalade&amp;offset=3"');
    expect(last).not.toContain('rel="next"');
  });

  test('keeps markup in pages and queries as text, and allows no script', async () => {
    const markup = '"><script>x()</script>';
    const { url, html } = await serving([{ url: 'https://a.example/', title: markup, text: `marmalade ${markup}` }]);
    for (const path of [`/?q=marmalade ${markup}`, `/?q="zzz ${markup}`, `/page?url=https://a.example/&q=${markup}`]) {
      const body = await html(path);
      expect(body).toContain('&lt;script&gt;');
      expect(body).not.toContain('<script');
    }
    expect((await fetch(url)).headers.get('content-security-policy')).toMatch(
      /^default-src 'none'(?!.*(?:script|unsafe))/,
    );
  });

  test('leads from a file to its stored text, at the right heading', async () => {
    const { freshet, html } = await serving();
    const filler = '<p>Fruit and sugar are boiled together until they set.</p>'.repeat(12);
    const folder = scratch({
      'a b.html': `<title>Jam</title><h1>Jam</h1>${filler}<h2 id="bitter">Bitter kinds</h2><p>Marmalade is made of oranges.</p>`,
    });
    await freshet.crawl([folder]);
    const hits = await html('/?q=marmalade');
    expect(hits).not.toContain('href="file:');
    const link = /href="(page\?[^"]+)#bitter"/.exec(hits)?.[1] ?? '';
    expect(link).toContain(encodeURIComponent(pathToFileURL(join(folder, 'a b.html')).href));
    expect(await html(link)).toMatch(/<h2 id="bitter".*Bitter kinds.*Marmalade is made of oranges/);
  });

  test('shows no file that is not in the index', async () => {
    const { url } = await serving();
    const file = pathToFileURL(join(scratch({ 'notes.txt': 'private' }), 'notes.txt'));
    expect((await fetch(`${url}/page?url=${encodeURIComponent(file.href)}`)).status).toBe(404);
  });

  test('says that the index is empty, then that the crawl is under way', async () => {
    const { freshet, html } = await serving([], { fetch: { delay: '1h' } });
    expect(await html('/')).toContain('The index is empty');
    await freshet.sources.add([(await site({ '/': page('Home', 'welcome', ['/a']) })).url]);
    await vi.waitFor(
      async () => expect(await html('/?q=marmalade')).toMatch(/No page matches.*Still crawling: \d+ pages? so far/),
      10_000,
    );
  });

  test('tells a browser of a mistake in a page', async () => {
    const response = await fetch(`${(await serving()).url}/?q=a&offset=x`, { headers: { accept: 'text/html' } });
    expect(response.status).toBe(400);
    expect(await response.text()).toContain('<h1>offset must be a whole number');
  });
});
