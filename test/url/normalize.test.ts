import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_URL_LENGTH, normalizeUrl } from '../../src/url/normalize.ts';

const ID = '0a1b2c3d4e5f60718293a4b5c6d7e8f9';

test.each([
  ['case, port and host dot', 'HTTP://Site.TEST.:80/A', 'http://site.test/A'],
  ['an international name', 'https://Я.test:443', 'https://xn--41a.test/'],
  ['a user and password', 'http://me:secret@site.test/', 'http://site.test/'],
  ['a file', 'file://localhost/a//%62;c%3d%e9%?q#f', 'file:///a/b;c=%E9%25'],
])('%s', (_, url, normal) => {
  expect(normalizeUrl(url)).toBe(normal);
});

test.each([
  ['dot segments', '/a/./b/../%2e%2E/c', '/c'],
  ['a fragment and an empty query', '/a?#b', '/a'],
  ['escapes', '/%61%7e%2f%d1%8f я', '/a~%2F%D1%8F%20%D1%8F'],
  ['a legacy charset', '/caf%e9', '/caf%E9'],
  ['a stray percent sign', '/100%/%zz/%%32%30', '/100%/%zz/%%320'],
  ['a session in the path', `/a.html;JSESSIONID=${ID}.node1?b=1`, '/a.html?b=1'],
  ['a dot segment behind a session', '/a/b/..;jsessionid=1/c', '/a/c'],
  ['a cookieless ASP.NET session', '/(X(1)S(lit3py55t21z5v55vlm25s55))/a.aspx', '/a.aspx'],
  ['sessions in the query', `/?PHPSESSID=1&a=1&sid=${ID}&ASPSESSIONIDQQ=B`, '/?a=1'],
  ['tracking', '/?utm_source=a&b=1&gclid=2&fbclid=3&yclid=4', '/?b=1'],
])('%s', (_, path, normal) => {
  expect(normalizeUrl(`http://site.test${path}`)).toBe(`http://site.test${normal}`);
});

test.each([
  `/?newsid=${ID}`,
  '/?sid=42',
  '/?session_id=keynote',
  '/?b=%ff+%7e&a&b=/',
  '/a//b',
  '/Mercury_(planet)/',
  '/a;v=1',
])('leaves %s alone', (path) => {
  expect(normalizeUrl(`http://site.test${path}`)).toBe(`http://site.test${path}`);
});

test('drops the parameters that it is told to', () => {
  const url = 'http://site.test/?Sort=1&sorted=2&ref_a=3&f%5B0%5D=4';
  expect(normalizeUrl(url, ['sort', 'ref_*', 'f[*'])).toBe('http://site.test/?sorted=2');
});

test.each([
  '',
  '/a',
  'mailto:a@site.test',
  'javascript:void(0)',
  'http://',
  'http://./',
  'http://a b/',
  'file:///a%2Fb',
])('refuses %j', (url) => {
  expect(normalizeUrl(url)).toBeUndefined();
});

test('the length limit holds for the result', () => {
  const longest = 'http://site.test/'.padEnd(MAX_URL_LENGTH, 'a');
  expect(normalizeUrl(`${longest}?utm_id=1#${'b'.repeat(20_000)}`)).toBe(longest);
  expect(normalizeUrl(`${longest}a`)).toBeUndefined();
});

test('normalising twice changes nothing', () => {
  const pieces = [
    ..."/./%%?&=;#:@|\\ '(я2e4",
    '..',
    '%2e',
    '%25',
    '%3B',
    '%41',
    '%7C',
    'C',
    ';jsessionid=',
    'utm_a',
    `sid=${ID}`,
    `/(S(${ID}))`,
  ];
  const start = fc.constantFrom('http://a.test', 'https://a.test/', 'http://1', 'file:///', 'file://');
  const property = fc.property(start, fc.array(fc.constantFrom(...pieces), { maxLength: 12 }), (origin, rest) => {
    const normal = normalizeUrl(origin + rest.join(''));
    if (normal) expect(normalizeUrl(normal)).toBe(normal);
  });
  fc.assert(property, { seed: 1, numRuns: 20_000 });
});

test('a path has one spelling however it is escaped', () => {
  const name = fc.string({ unit: fc.constantFrom(...'aя %#?~[]^|\\;&=+\'"\n'), minLength: 1 });
  const property = fc.property(name, (text) => {
    expect(normalizeUrl(pathToFileURL(`/docs/${text}`).href)).toBe(
      normalizeUrl(`file:///docs/${encodeURIComponent(text)}`),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
