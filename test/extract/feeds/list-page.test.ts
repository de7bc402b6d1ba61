import { expect, test } from 'vitest';
import { readListPage } from '../../../src/extract/feeds/list-page.ts';
import { inputOf } from '../pages.ts';

/** Each item as `path | title | day | summary`. */
const rows = (html: string, select?: string) =>
  readListPage(inputOf(html), select)?.items.map(({ link, title, date, summary }) =>
    [link?.replace('http://site.test', ''), title, date?.slice(0, 10), summary].filter(Boolean).join(' | '),
  );
const twice = (row: (n: number) => string) => row(1) + row(2);

const NAV = '<nav><a href="/about">About this fine organisation</a></nav>';
const FOOTER = '<footer><a href="/terms">Terms and conditions of use</a></footer>';

test('what is not HTML is no list', () => {
  expect(readListPage(inputOf('%PDF-1.4', { contentType: 'application/pdf' }))).toBeUndefined();
});

test('a table of notices', () => {
  const row = (n: number) =>
    `<tr><td>1${n}.03.2024<td><a href="/dept/${n}">Roads</a><td><a href="/n/${n}">Closure of bridge number ${n}</a>`;
  expect(rows(`${NAV}<h1>Notices</h1><table>${twice(row)}</table>${FOOTER}`)).toEqual([
    '/n/1 | Closure of bridge number 1 | 2024-03-11 | Roads',
    '/n/2 | Closure of bridge number 2 | 2024-03-12 | Roads',
  ]);
});

test('a Chinese government list, with titles cut short and an unmarked menu', () => {
  const html = `<div><ul><li><a href="/">首页</a><li><a href="/gk">政务公开</a><li><a href="/fw">办事服务</a></ul></div>
    <div><ul><li><a href="/t1.html" title="关于开展安全生产检查的通知">关于开展安全生产...</a><span>[2024-03-01]</span>
    <li><a href="/t2.html"><span>2024-03-02</span>关于调整供暖时间的公告</a></ul>
    <div><a href="index_1.html">2</a> <a href="index_1.html">下一页</a></div></div>`;
  expect(rows(html)).toEqual([
    '/t1.html | 关于开展安全生产检查的通知 | 2024-03-01',
    '/t2.html | 关于调整供暖时间的公告 | 2024-03-02',
  ]);
});

test("a blog's cards", () => {
  const card = (n: number) => `<article><a href="/p${n}"><img alt="A photo"></a><h2><a href="/p${n}">Post</a></h2>
    <time datetime="2024-03-0${n}"></time><p>As <a href="/elsewhere${n}">another long story on the web</a> says.</p>
    <a href="/p${n}">Read more »</a></article><a href="/tag/x${n}">x</a> <a href="/author/ann">Ann</a>
    <a href="/p${n}#comments">3 comments</a> <a href="https://twitter.com/intent/tweet?url=${n}">Tweet</a>`;
  const sidebar = '<div class="sidebar"><a href="/old">A popular story from last year</a></div>';
  expect(
    rows(`${NAV}<div>${twice(card)}<a href="/page/2/">Older</a><a href="page">This page</a></div>${sidebar}`),
  ).toEqual([
    '/p1 | Post | 2024-03-01 | As another long story on the web says.',
    '/p2 | Post | 2024-03-02 | As another long story on the web says.',
  ]);
});

test('a link that wraps its card', () => {
  const card = (n: number) =>
    `<a href="/p${n}"><div>March ${n}, 2024</div><h3>Post ${n}</h3><p>A longer teaser.</p></a>`;
  expect(rows(`<main>${twice(card)}</main>`)).toEqual([
    '/p1 | Post 1 | 2024-03-01 | A longer teaser.',
    '/p2 | Post 2 | 2024-03-02 | A longer teaser.',
  ]);
});

test('a card whose only link says "read more"', () => {
  const card = (n: number) => `<div><h3>Post ${n}</h3><p>Teaser.</p><a href="/p${n}">Read more</a></div>`;
  expect(rows(twice(card))).toEqual(['/p1 | Post 1 | Teaser.', '/p2 | Post 2 | Teaser.']);
});

test('a Japanese definition list', () => {
  const html =
    '<dl><dt>2024年3月1日<dd><a href="/1">休館のお知らせ</a><dt>令和６年３月２日<dd><a href="/2">採用情報</a></dl>';
  expect(rows(html)).toEqual(['/1 | 休館のお知らせ | 2024-03-01', '/2 | 採用情報 | 2024-03-02']);
});

test('a page with no semantic markup', () => {
  const line = (n: number) => `${n} May 2024 - <a href="/n${n}.htm">Results of the spring regatta</a><br>`;
  const menu = '<a href="/club.htm">The club</a><br><a href="/links.htm">Links</a>';
  expect(rows(`<table><tr><td>${menu}<td><font>${twice(line)}</font></table>`)).toEqual([
    '/n1.htm | Results of the spring regatta | 2024-05-01',
    '/n2.htm | Results of the spring regatta | 2024-05-02',
  ]);
});

test('headings with their paragraphs beside them', () => {
  const post = (n: number) => `<h2><a href="/p${n}">Post</a></h2><p>2024-03-0${n}</p><p>Teaser ${n}.</p>`;
  expect(rows(twice(post))).toEqual(['/p1 | Post | 2024-03-01 | Teaser 1.', '/p2 | Post | 2024-03-02 | Teaser 2.']);
});

test('short titles count where the page has nothing else', () => {
  expect(rows(`${NAV}<ul><li><a href="/a">Alpha</a><li><a href="/b">Beta</a></ul>`)).toEqual([
    '/a | Alpha',
    '/b | Beta',
  ]);
});

test("a page's title is not that of one of its sections", () => {
  expect(rows('<p><a href="/r">Release</a><p><a href="/r#m">Migration notes</a>')).toEqual(['/r | Release']);
});

test('a date within a title stays there', () => {
  expect(rows('<a href="/m.pdf">Minutes of 3 March 2024</a>')).toEqual(['/m.pdf | Minutes of 3 March 2024']);
});

test('a selector names a part of the page, or the links themselves', () => {
  const html = '<a href="/x">X</a><aside><p><a href="/a">A</a><p><a class="t" href="/tag/b">B</a></aside>';
  expect(rows(html, 'aside')).toEqual(['/a | A | B']);
  expect(rows(html, 'a.t')).toEqual(['/tag/b | B | A']);
  expect(rows(html, '#none')).toEqual([]);
});
