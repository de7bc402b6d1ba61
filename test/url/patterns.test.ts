import { expect, test } from 'vitest';
import { UsageError } from '../../src/config/errors.ts';
import { compilePattern } from '../../src/url/patterns.ts';

test.each([
  ['/blog/', '/a/blog/b', '/blogs'],
  ['\\.pdf$|\\.doc$', '/a.doc', '/a.pdf.html'],
  ['/\\d{4}/', '/2024/', '/24/'],
  ['(?i)/PRINT', '/print', '/a'],
  ['/новости/', '/%D0%BD%D0%BE%D0%B2%D0%BE%D1%81%D1%82%D0%B8/%E9', '/news/'],
  ['(/[^/]+)\\1/', '/a/a/', '/a/b/'],
  ['(?i)/docs/(?!OLD)', '/DOCS/new', '/docs/old'],
  ['*.pdf', '/a/b.pdf?v=1', '/a.pdf.html'],
  ['*.{pdf,doc}', '/a.doc', '/a.docx'],
  ['*/private/*', '/a/private/b/c', '/privateer'],
  ['*?print=*', '/a?print=1', '/aprint=1'],
  ['/docs/**/*.html', '/docs/a.html', '/blog/a.html'],
  ['**/docs/*.html', '/a/docs/b.html', '/docs/a/b.html'],
  ['**/old/**', '/a/old/b/c', '/bold/a'],
])('%s matches %s and not %s', (pattern, hit, miss) => {
  expect([hit, miss].map((path) => compilePattern(pattern)(`http://site.test${path}`))).toEqual([true, false]);
});

test.each(['(a+)+$', '(a+)+\\1$'])('%s does not hang', (pattern) => {
  expect(compilePattern(pattern)(`http://site.test/${'a'.repeat(200)}!`)).toBe(false);
});

test.each(['', '(a', '[z-a]', '?page=', 'a\\'])('%j is refused', (pattern) => {
  expect(() => compilePattern(pattern)).toThrow(UsageError);
});
