import { expect, test } from 'vitest';
import {
  folderOf,
  hostOf,
  inArea,
  isAssetUrl,
  isDocumentUrl,
  movedRoot,
  originOf,
  sameSite,
} from '../../src/url/scope.ts';

test.each([
  ['https://a.test:81/b/c?d=/e', 'https://a.test:81/b/', 'a.test', 'https://a.test:81'],
  ['http://[::1]/', 'http://[::1]/', '[::1]', 'http://[::1]'],
  ['http://[::1]:81/a:b', 'http://[::1]:81/', '[::1]', 'http://[::1]:81'],
  ['file:///a/b', 'file:///a/', '', 'file://'],
])('the parts of %s', (url, ...parts) => {
  expect([folderOf(url), hostOf(url), originOf(url)]).toEqual(parts);
});

test.each([
  ['document', '/a.PDF /a.docx?v=1 /a.epub /wiki/manual.pdf'],
  ['asset', '/a.JPG /a.tar.gz /app.js?v=2 /js/jQuery.min.js /wiki/images/a/X.jpg /shot-12:30.png'],
  [
    'page',
    '/ /a.html /a.pdf/ /get?file=a.zip /wiki/Node.js /wiki/File:X.jpg /wiki/File:X.pdf /tags/vue.js /package/chart.js',
  ],
  ['page', '/w/%D0%A4:X.jpg /me/repo/blob/main/a.css'],
])('a %s: %s', (kind, paths) => {
  for (const path of paths.split(' ')) {
    const url = `http://a.zip${path}`;
    expect([isDocumentUrl(url), isAssetUrl(url)], path).toEqual([kind === 'document', kind === 'asset']);
  }
});

test.each([
  ['http://a.test/docs/x', 'https://a.test/docs/index.html', 'folder'],
  ['https://a.test/docs?x', 'https://a.test/docs/', 'folder'],
  ['https://a.test/docs2/', 'https://a.test/docs/', 'host'],
  ['https://a.test:81/docs/', 'https://a.test/docs/', 'host'],
  ['https://b.example.co.uk/', 'https://www.example.co.uk/', 'domain'],
  ['https://other.co.uk/', 'https://example.co.uk/', 'anywhere'],
  ['https://b.github.io/', 'https://a.github.io/', 'anywhere'],
  ['http://10.0.0.1/', 'http://10.1.0.1/', 'anywhere'],
  ['file:///docs/a', 'file:///docs/', 'folder'],
  ['https://a.test/docs/', 'file:///docs/', 'anywhere'],
  ['file:///other/a', 'file:///docs/', undefined],
  ['file://a.test/docs/', 'https://a.test/docs/', undefined],
])('%s is first inside %s within %s', (url, root, narrowest) => {
  expect(['folder', 'host', 'domain', 'anywhere'].find((within) => inArea(url, root, within))).toBe(narrowest);
});

test('a site is a host and a port', () => {
  expect(sameSite('http://a.test/a', 'https://a.test/b')).toBe(true);
  expect(sameSite('http://a.test/', 'http://a.test:81/')).toBe(false);
});

test.each([
  ['http://a.test/', 'https://www.a.test/en/home.html', 'https://www.a.test/'],
  ['http://a.test/docs', 'http://a.test/docs/', 'http://a.test/docs/'],
  ['http://a.test/docs/', 'http://a.test/manual/a', 'http://a.test/manual/a'],
  ['http://a.test/', 'http://b.test/a/', 'http://b.test/a/'],
])('%s redirected to %s moves to %s', (root, target, moved) => {
  expect(movedRoot(root, target)).toBe(moved);
});
