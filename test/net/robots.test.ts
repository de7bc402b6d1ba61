import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseRobots } from '../../src/net/robots.ts';

const parse = (text) => parseRobots(Buffer.from(text), 'Freshet');
const allows = (text, path) => parse(text).check(`http://site.test${path}`).allowed;
const ANY = 'User-agent: *\n';

test('the longest rule decides and is named; Allow wins a tie', () => {
  const rules = parse(`${ANY}Disallow: /a # no\nAllow: /a/b\nDisallow: /c\nAllow: /c`);
  expect(rules.check('http://site.test/a/x')).toEqual({ allowed: false, rule: 'Disallow: /a' });
  expect(rules.check('http://site.test/a/b')).toEqual({ allowed: true, rule: 'Allow: /a/b' });
  expect(rules.check('http://site.test/c').allowed).toBe(true);
  expect(rules.check('http://site.test/d')).toEqual({ allowed: true });
});

test.each([
  ['a group of our own, even an empty one', `${ANY}Disallow: /\nUser-agent: freshet\nDisallow:`, '/a', true],
  ['our groups merged', 'User-agent: Freshet\nDisallow: /b\nUser-agent: FRESHET/1.0\nDisallow: /a', '/a', false],
  ['a longer name', 'User-agent: Freshet-News\nDisallow: /', '/a', true],
  ['a list of names', 'User-agent: other, freshet\nDisallow: /', '/a', false],
  ['a sitemap within a group', 'User-agent: freshet\nSitemap: /s\nUser-agent: b\nDisallow: /', '/a', false],
  ['rules before any group', 'Disallow: /', '/a', true],
  ['robots.txt itself', `${ANY}Disallow: /`, '/robots.txt', true],
  ['a query', `${ANY}Disallow: /*?sort=`, '/a?sort=up', false],
  ['escapes of unreserved characters', `${ANY}Disallow: /%7ea`, '/~a', false],
  ['an escaped slash', `${ANY}Disallow: /a%2Fb`, '/a/b', true],
  ['a literal star', `${ANY}Disallow: /%2a`, '/*', false],
  ['a space', `${ANY}Disallow: /a b`, '/a%20b', false],
  ['a character that ends in byte A0', `${ANY}Disallow: /à`, '/%C3%A9', true],
  ['a BOM and bare carriage returns', '\uFEFFUser-agent: *\rDisallow: /я', '/%D1%8F', false],
  ['UTF-16', Buffer.from(`\uFEFF${ANY}Disallow: /я`, 'utf16le'), '/%D1%8F', false],
  ['a legacy charset', Buffer.from(`${ANY}Disallow: /caf\xe9`, 'latin1'), '/caf%E9', false],
  ['misspellings and a missing colon', 'useragent *\nDissalow /a', '/a', false],
  ['a thousand wildcards', `${ANY}Disallow: /${'*a'.repeat(1000)}b`, `/${'a'.repeat(2000)}`, true],
])('%s', (_, text, path, allowed) => {
  expect(allows(text, path)).toBe(allowed);
});

test.each([
  [`${ANY}Crawl-delay: 0,5`, 0.5],
  [`${ANY}Crawl-delay: soon\nCrawl-delay: -1`, undefined],
  [`${ANY}Crawl-delay: 1\n\nUser-agent: other\nCrawl-delay: 100`, 1],
  [`${ANY}Crawl-delay: 9\nDisallow: /a\nUser-agent: freshet\nAllow: /`, undefined],
])('Crawl-delay in %j', (text, seconds) => {
  expect(parse(text).crawlDelay).toBe(seconds);
});

test('sitemaps are given once each, as written', () => {
  expect(parse('Sitemap: /я.xml\nsitemap: http://a.test/b\nSitemap: /я.xml').sitemaps).toEqual([
    '/я.xml',
    'http://a.test/b',
  ]);
});

test('wildcards match as a regular expression would', () => {
  const property = fc.property(
    fc.stringMatching(/^\/[ab*]{0,6}\$?$/),
    fc.stringMatching(/^\/[ab]{0,6}$/),
    (rule, path) => {
      expect(allows(`${ANY}Disallow: ${rule}`, path)).toBe(!new RegExp(`^${rule.replaceAll('*', '.*')}`).test(path));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
