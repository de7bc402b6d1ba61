import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseSeedList } from '../../src/cli/seed-list.ts';

const A = 'https://a.example/';
const B = 'https://b.example/x';
const seeds = (text: string, name = 'seeds.txt') => parseSeedList(text, name).map((entry) => entry.text);

test.each([
  ['comments and blank lines', `# ours\n\n  ${A}  # the shop\n\t\n${B}`],
  ["Nutch's metadata", `${A}\tnutch.score=10\tkind=a,b\n${B}\tnutch.fetchInterval=60\n`],
  ['bullets and remarks', `- ${A} - the shop\n2. ${B}, the blog\n`],
  ['Markdown links', `* [Shop](${A})\n* [Blog](${B})\n`],
  ['two on a line', `${A} ${B}\n`],
  ['a comma after each', `${A},\n${B},\n`],
  ['a header over one column', `URL\n${A}\n${B}\n`],
  [
    'a header and a title line',
    `Our sites,,\n\nSite,URL,Notes\n"Shop, the",${A},see https://c.example/\n,,\nBlog,${B},\n`,
  ],
  ['semicolons and a sep line', `sep=;\nName;Website\nShop, the;${A}\nBlog;"${B}"\n`],
  ['tabs', `name\turl\nShop\t${A}\nBlog\t${B}\n`],
  ['a cell of several lines', `notes,url\n"one\ntwo",${A}\nx,${B}\n`],
  ['a header that comes again', `name,url\nShop,${A}\nname,url\nBlog,${B}\n`],
  ['a title that is also the name of a column', `Sites,\nName,Link\nShop,${A}\nBlog,${B}\n`],
  ['a stray quote', `name,url\n"Shop,${A}\n5" disks,${B}\n`],
  ['an old end-of-file mark', `${A}\r\n${B}\r\n\x1a`],
])('a list with %s', (_name, text) => expect(seeds(text)).toEqual([A, B]));

test('a sheet without a header gives the cell that is a URL', () => {
  expect(seeds(`Shop,${A},3\n${B},Blog,1\nWiki,c.example,2`, 'sites.CSV')).toEqual([A, B, 'c.example']);
});

test('commas, semicolons, spaces and # inside a URL are part of it', () => {
  const urls = [`${A}map/1,2`, `${A}a;b`, `${A}my file.html`, `${A}#top`];
  expect(seeds(urls.join('\n'))).toEqual(urls);
  expect(seeds(['url', ...urls].join('\n'))).toEqual(urls);
});

test('an entry knows its line', () => {
  expect(parseSeedList(`# x\r\n\r\nnonsense\r\n${A}`, 'a.txt')).toEqual([
    { line: 3, text: 'nonsense' },
    { line: 4, text: A },
  ]);
  expect(parseSeedList(`name,url\n\nShop,\n`, 'a.csv')).toMatchObject([{ line: 3, text: '' }]);
});

test('no bad line costs a good one', () => {
  const junk = fc.string({ unit: fc.constantFrom(...'ab ,;|"\t#.-') });
  fc.assert(
    fc.property(junk, junk, fc.constantFrom('a.txt', 'a.csv'), (first, second, name) => {
      expect(seeds([first, A, second, B].join('\n'), name)).toEqual(expect.arrayContaining([A, B]));
    }),
    { seed: 1, numRuns: 1000 },
  );
});
