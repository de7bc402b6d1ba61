import { expect, test } from 'vitest';
import { RUSSIAN, read } from '../pages.ts';

test.each([
  ['<title> A &amp;\n B </title><title>second</title><h1>x</h1>', 'A & B'],
  ['<svg><title>icon</title></svg><h2>First</h2><h1>Second</h1>', 'First'],
  ['<title></title><meta property="og:title" content="Shared">', 'Shared'],
  ['<p>words', 'page'],
])('the title of %s', async (html, title) => {
  expect((await read(html)).title).toBe(title);
});

test('description and language', async () => {
  const page = await read('<html lang="de-AT"><meta name="Description" content=" Kurz\n gesagt ">');
  expect(page).toMatchObject({ description: 'Kurz gesagt', lang: 'de' });
  expect((await read('<p>Debian', { contentLanguage: 'fr' })).lang).toBe('fr');
  expect((await read(`<html lang=en><p>${RUSSIAN}`)).lang).toBe('ru');
});

const linked = (json: string) => `<script type="application/ld+json">${json}</script>`;

test.each([
  ['a meta', '<meta name=last-modified content=2025-01-01><meta name=DC.date content=2024-03-01>'],
  ['JSON-LD', linked('{"@graph":[{"comment":{"datePublished":"2025-01-01"}},{"datePublished":"2024-03-01"}]}')],
  ['broken JSON-LD', linked('{"datePublished": "2024-03-01",}')],
  [
    'the time by the headline',
    '<h1>A</h1><time datetime=2024-03-01>x</time><aside><time datetime=2025-01-01>x</aside>',
  ],
  ['a time after a useless meta', '<meta name=date content=0000-00-00><time pubdate datetime=2024-03-01></time>'],
])('the date comes from %s', async (_, html) => {
  expect((await read(html, { timezone: 'Europe/Moscow' })).date).toBe('2024-02-29T21:00:00.000Z');
});

test.each([
  ['the words', '<p>Founded on 2024-03-01.'],
  ['a footer', '<p>words<footer><time datetime=2024-03-01>x</time></footer>'],
  ['a list of events', `<h1>Events</h1>${'<p><time datetime=2024-03-01>x</time>'.repeat(4)}`],
])('no date comes from %s', async (_, html) => {
  expect((await read(html)).date).toBeUndefined();
});

test('a canonical counts in the head only', async () => {
  const link = '<link rel="Canonical" href="../a">';
  expect((await read(`<head><noscript><img></noscript>${link}</head>`)).canonical).toBe('http://site.test/a');
  expect((await read(`<p>comment ${link}`)).canonical).toBeUndefined();
});

const refresh = (content: string) => `<meta http-equiv="Refresh" content="${content}">`;

test.each(['0;url=/a', "1, URL = '/a'", '0.5; /a'])('refresh "%s" is a redirect', async (content) => {
  expect((await read(refresh(content))).refresh).toBe('http://site.test/a');
});

test('a slow refresh is a link', async () => {
  const page = await read(refresh('30; url=/a'));
  expect([page.refresh, page.links]).toEqual([undefined, [{ url: 'http://site.test/a', text: '' }]]);
});

test('a reload, or a refresh for browsers without scripts, is no redirect', async () => {
  for (const html of [refresh('0'), refresh('0;url=page'), `<noscript>${refresh('0;url=/a')}</noscript>`]) {
    expect((await read(html)).refresh).toBeUndefined();
  }
});

test('meta robots add up, for all crawlers and for ours', async () => {
  const html = '<meta name=ROBOTS content=nosnippet><meta name=freshet content=NoIndex><meta name=other content=none>';
  expect((await read(html)).robots).toEqual({ noindex: true, nofollow: false, maxSnippet: 0 });
});
