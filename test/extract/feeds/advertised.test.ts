import { expect, test } from 'vitest';
import { isCommentFeed } from '../../../src/extract/feeds/advertised.ts';
import { read } from '../pages.ts';

test("a page's feeds, each once and with comments last", async () => {
  const html = `<base href="/blog/"><link rel="alternate" type="application/rss+xml" href="comments/feed/">
    <link rel="ALTERNATE home" type="Application/Atom+XML; charset=utf-8" title=" News " href="atom">
    <link rel="feed" href="atom"><link rel="alternate" type="application/json" title="JSON Feed" href="feed.json">`;
  const linkHeaders = ['</rss>; rel="alternate"; type="application/rss+xml"; title="A, B"'];
  expect((await read(html, { linkHeaders })).feeds).toEqual([
    { url: 'http://site.test/blog/atom', title: 'News' },
    { url: 'http://site.test/blog/feed.json', title: 'JSON Feed' },
    { url: 'http://site.test/rss', title: 'A, B' },
    { url: 'http://site.test/blog/comments/feed/', title: '', ofComments: true },
  ]);
});

test('translations, style sheets, APIs and oEmbed are no feeds', async () => {
  const html = `<link rel="alternate" hreflang="de" href="/de/feed"><link rel="alternate stylesheet" href="/rss.css">
    <link rel="alternate" type="application/json" href="/wp-json/wp/v2/posts/1?feed">
    <link rel="alternate" type="text/xml+oembed" href="/embed?url=/feed">`;
  expect((await read(html)).feeds).toBeUndefined();
});

test.each([
  'Site » Comments Feed',
  'Comments on: Hello',
  'Site » Kommentar-Feed',
  'Site » Flux des commentaires',
  'Site » Feed de los comentarios',
  'Site » Feed dei commenti',
  'Сайт » Лента комментариев',
  '站点 » 评论 Feed',
  'サイト » コメントフィード',
])('"%s" is the title of a comment feed', (title) => expect(isCommentFeed('http://a.test/f', title)).toBe(true));

test.each(['/comments/feed/', '/?feed=comments-rss2', '/feeds/123/comments/default', '/comments.xml'])(
  '%s is the address of a comment feed',
  (path) => expect(isCommentFeed(`http://a.test${path}`, '')).toBe(true),
);

test.each([
  'No Comment » Feed',
  'Commentary',
  'News and comment from Leeds',
  '经济评论 » Feed',
  '经济评论',
  'Comment | The Daily',
])('"%s" is not', (title) => expect(isCommentFeed('http://comments.test/comment/rss', title)).toBe(false));
