import { expect, test } from 'vitest';
import { read, windows1251 } from '../pages.ts';

const links = async (...page: Parameters<typeof read>) =>
  (await read(...page)).links.map(({ url, text, nofollow }) =>
    [url.replace('http://site.test', ''), text, nofollow && 'nofollow'].filter(Boolean).join(' '),
  );

test('anchors, areas, frames and next pages are links; resources are not', async () => {
  const html = `<link rel=next href=n><link rel=stylesheet href=s><img src=i><A HREF=" a?x=1&amp;y&copy=2#f ">One
    <b>two</b></A><area href=/m alt=Map><iframe src=/if></iframe><frame src=/f><noframes><a href=/nf>Plain</a></noframes>`;
  expect(await links(html)).toEqual(['/docs/n', '/docs/a?x=1&y&copy=2 One two', '/m Map', '/if', '/f', '/nf Plain']);
});

test('only what can be fetched is a link', async () => {
  const hrefs = ['mailto:a@b', 'javascript:x()', 'data:,x', '#top', 'http://[', 'ftp://files.test/a'];
  expect(await links(hrefs.map((href) => `<a href="${href}"></a>`).join(''))).toEqual(['ftp://files.test/a']);
});

test("an image's alt stands in for words", async () => {
  expect(await links('<a href=/a><img alt="Logo"></a>')).toEqual(['/a Logo']);
});

test('an unclosed link ends at the next', async () => {
  expect(await links('<a href=/a>one <a href=/b>two')).toEqual(['/a one', '/b two']);
});

test('hidden menus are followed, and templates are not', async () => {
  expect(await links('<ul hidden><li><a href=/a>x</a></ul><template><a href=/{{b}}>x</a></template>')).toEqual(['/a']);
});

test('the first base applies, to earlier links too', async () => {
  expect(await links('<a href=a></a><base target=_top><base href=/one/><base href=/two/>')).toEqual(['/one/a']);
  expect(await links('<base href="javascript:x"><a href=a></a>')).toEqual(['/docs/a']);
});

test("a query is encoded in the page's charset, and a path in UTF-8", async () => {
  const page = windows1251('<meta charset=windows-1251><a href="/я?q=я&#35486;"></a>');
  expect(await links(page)).toEqual(['/%D1%8F?q=%FF%26%2335486%3B']);
});

test('a repeat is listed once, and is followed if any copy may be', async () => {
  const html = '<a href=/a rel=nofollow>x</a><a href=/a#b>x</a><a href=/a>y</a><a href=/b rel="ugc NOFOLLOW">z</a>';
  expect(await links(html)).toEqual(['/a x', '/a y', '/b z nofollow']);
});

test('the limit counts targets', async () => {
  const html = '<a href=/a>1</a><a href=/a>2</a><a href=/b>3</a><a href=/c>4</a><a href=/a>5</a>';
  expect(await links(html, { settings: { maxLinks: 2 } })).toEqual(['/a 1', '/a 2', '/b 3', '/a 5']);
});
