import { expect, test } from 'vitest';
import { RUSSIAN, read, windows1251 } from './pages.ts';

const PAGE = `<script src="/app.js"></script><script>go("/a/b", 'c.html', "text/html", "x.y", "http:\\/\\/other.test\\/")</script>
  <form action="/find"></form><form method="POST" action="/buy"></form>`;

test.each([
  [{}, []],
  [{ formLinks: true }, ['/find']],
  [{ scriptLinks: true }, ['/app.js', '/a/b', '/docs/c.html', 'http://other.test/']],
])('links from scripts and forms under %o', async (settings, urls) => {
  expect((await read(PAGE, { settings })).links.map(({ url }) => url.replace('http://site.test', ''))).toEqual(urls);
});

test.each([5, 400])('a title is cut at %i characters', async (maxTitle) => {
  expect((await read(`<title>${'x'.repeat(500)}</title>`, { settings: { maxTitle } })).title).toHaveLength(maxTitle);
});

test('the fallback charset settles only what detection cannot', async () => {
  const settings = { fallbackCharset: 'iso-8859-5' };
  expect((await read(windows1251('Да'), { settings })).charset).toBe('iso-8859-5');
  expect((await read(windows1251(RUSSIAN), { settings })).charset).toBe('windows-1251');
});

test.each([
  '<meta name="author" content="Ada">',
  '<meta property="article:author" content="https://social.test/ada"><script type="application/ld+json">{"author":[{"name":"Ada"}]}</script>',
])('the author of %s', async (head) => expect((await read(head)).author).toBe('Ada'));
