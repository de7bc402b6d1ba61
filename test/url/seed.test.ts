import { homedir } from 'node:os';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { UsageError } from '../../src/config/errors.ts';
import { normalizeUrl } from '../../src/url/normalize.ts';
import { seedUrl } from '../../src/url/seed.ts';

const fileUrl = (path) => normalizeUrl(pathToFileURL(path).href);

test.each([
  ['example.com/docs', 'https://example.com/docs'],
  ['example.com:8443', 'https://example.com:8443/'],
  ['example.com:80/a', 'http://example.com/a'],
  ['example.com/?from=http://a.test/', 'https://example.com/?from=http://a.test/'],
  ['example.com?to=a@b', 'https://example.com/?to=a@b'],
  ['//example.com/a', 'https://example.com/a'],
  ['пример.рф', 'https://xn--e1afmkfd.xn--p1ai/'],
  ['localhost:3000', 'http://localhost:3000/'],
  ['wiki:8080/a', 'http://wiki:8080/a'],
  ['192.168.1.5/a', 'http://192.168.1.5/a'],
  ['10.0.0.1:443', 'https://10.0.0.1/'],
  ['[::1]:81', 'http://[::1]:81/'],
  [' "<HTTP://Example.com/a?utm_id=1>"\r', 'http://example.com/a'],
  ['src', fileUrl('src/')],
  ['.', fileUrl('./')],
  [fileUrl('src'), fileUrl('src/')],
  ['package.json', fileUrl('package.json')],
  ['./not here #1', fileUrl('not here #1')],
  ['~/not-here', fileUrl(`${homedir()}/not-here`)],
])('%j is %s', (input, url) => {
  expect(seedUrl(input)).toBe(url);
});

test.each([
  ['""', 'empty'],
  ['htp://example.com', 'did you mean "http://example.com"'],
  ['https//example.com', 'did you mean "https://example.com"'],
  ['http:/example.com', 'did you mean "http://example.com"'],
  ['https://https://example.com', 'twice'],
  ['gopher://example.com', 'gopher: URLs are not supported'],
  ['mailto:me@example.com', 'mailto: URLs are not supported'],
  ['http://exa mple.com', 'not a valid URL'],
  [`http://example.com/${'a'.repeat(3000)}`, 'longer than 2048'],
  ['dcos/manual', 'not a file or folder'],
  ['missing.html', 'not a file or folder'],
  ['2024', 'not a file or folder'],
])('mistake %# is explained', (input, words) => {
  expect(() => seedUrl(input)).toThrow(UsageError);
  expect(() => seedUrl(input)).toThrow(words);
});

test.each([
  'https://me:hunter2@a.test',
  'me:hunter2@a.test',
  'htp://me:hunter2@a.test',
  'https://me:hunter2/x@a.test',
  'ftp://me:hunter2@a.test',
])('the password in %s is refused and not repeated', (input) => {
  expect(() => seedUrl(input)).toThrow(/^(?!.*hunter2).*(not supported|not a valid)/);
});
