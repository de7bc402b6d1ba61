import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readSitemap } from '../../src/extract/sitemap.ts';

const BASE = 'http://site.test/maps/sitemap.xml';
const urlset = (...locs: string[]) =>
  `<?xml version="1.0"?><urlset>${locs.map((loc) => `<url><loc>${loc}</loc></url>`).join('')}</urlset>`;
const numbered = (count: number) =>
  urlset(Array.from({ length: count }, (_, n) => `/${n}`).join('</loc></url><url><loc>'));
const paths = (body: string | Uint8Array, expected = false) =>
  readSitemap(Buffer.from(body), BASE, expected)?.pages.map(({ url }) => url.replace('http://site.test', ''));

test('an index lists sitemaps with their dates', () => {
  const xml = '<sitemapindex><sitemap><lastmod>2024-03-01</lastmod><loc>a.xml</loc></sitemap></sitemapindex>';
  expect(readSitemap(Buffer.from(xml), BASE, false)).toEqual({
    pages: [],
    sitemaps: [{ url: 'http://site.test/maps/a.xml', lastmod: Date.UTC(2024, 2, 1) }],
  });
});

test('CDATA, white space, entities and a bare ampersand', () => {
  const xml = urlset('\n <![CDATA[/a?x=1&y=2]]> ', '/b?x=1&amp;y=2', '/c?x=1&copy=2', '', 'javascript:x');
  expect(paths(xml)).toEqual(['/a?x=1&y=2', '/b?x=1&y=2', '/c?x=1&copy=2']);
});

test('namespace prefixes', () => {
  expect(paths('<!-- <html> --><s:urlset><s:url><s:loc>/a</s:loc></s:url></s:urlset>')).toEqual(['/a']);
});

test('images and alternates are not pages', () => {
  const extras = '<image:image><image:loc>/i.png</image:loc></image:image><xhtml:link rel="alternate" href="/de"/>';
  expect(paths(`<urlset><url>${extras}<loc>/a</loc></url></urlset>`)).toEqual(['/a']);
});

test('byte order marks, UTF-16 and gzip', () => {
  const xml = `\ufeff${urlset('/a')}`;
  for (const body of [xml, Buffer.from(xml, 'utf16le'), gzipSync(xml)]) expect(paths(body)).toEqual(['/a']);
});

test('a cut-off file gives its whole addresses', () => {
  expect(paths('<urlset><url><loc>/a</loc></url><url><loc>/b</loc><last')).toEqual(['/a', '/b']);
  expect(paths('<urlset><url><loc>/a</loc></url><url><loc>/unfini')).toEqual(['/a']);
  const zipped = gzipSync(numbered(5000));
  expect(paths(zipped.subarray(0, zipped.length / 2))?.length).toBeGreaterThan(2000);
});

test('stops at 50,000 entries', () => {
  expect(paths(numbered(50_010))).toHaveLength(50_000);
});

test('stops at 50 MiB after gunzip', () => {
  const padding = gzipSync(Buffer.alloc(1 << 20, ' '));
  const parts = [gzipSync(urlset('/a')), ...Array(60).fill(padding), gzipSync(urlset('/beyond'))];
  expect(paths(Buffer.concat(parts), true)).toEqual(['/a']);
}, 30_000);

test.each([
  ['a list', 'My pages\r\n\r\nhttp://site.test/a\r\n'],
  ['RSS', '<rss><channel><link>/</link><item><atom:link href="/x"/><link>/a</link></item></channel></rss>'],
  ['Atom', '<feed><link href="/"/><entry><link rel="edit" href="/x"/><link href="/a"/></entry></feed>'],
])('%s is a sitemap only where one is expected', (_, body) => {
  expect(paths(body, true)).toEqual(['/a']);
  expect(paths(body, false)).toBeUndefined();
});

test('an error page is no sitemap', () => {
  expect(paths('<!doctype html><html><p>See\nhttp://site.test/a\n</p>', true)).toBeUndefined();
  expect(paths('Not found', true)).toBeUndefined();
});

test('any bytes after a gzip header are survived', () => {
  const check = (bytes: Uint8Array, expected: boolean) => {
    expect(paths(Uint8Array.of(0x1f, 0x8b, 8, 0, ...bytes), expected)).toBeUndefined();
  };
  fc.assert(fc.property(fc.uint8Array(), fc.boolean(), check), { seed: 1 });
});
