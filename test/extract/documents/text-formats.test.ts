import { expect, test } from 'vitest';
import { mayExtract } from '../../../src/extract/media-type.ts';
import { RUSSIAN, windows1251 } from '../pages.ts';
import { lines, pdf, readFile } from './files.ts';

test.each([
  ["the document's code page", "\\ansicpg1251 \\'c4\\'e0", 'Да'],
  ["a font's code page, with a plain second byte", "{\\fonttbl{\\f1\\fcharset128 M;}}{\\f1 \\'83e}\\'e9", 'テé'],
  ['Unicode and its stand-ins', "\\uc2\\u26085\\'93\\'fa\\uc1\\u-10179?\\u-8704?", '日😀'],
  ['a footnote after the body', 'One{\\footnote Note} two', 'One two\nNote'],
  ['no pictures, deletions or unknown groups', '{\\pict\\bin2 }}}{\\deleted old}{\\*\\new x}kept', 'kept'],
  ['tables', 'A\\cell B\\cell\\row C\\cell\\row', 'A\tB\nC'],
])('RTF: %s', async (_, body, text) =>
  expect((await readFile('a.doc', `{\\rtf1${body.startsWith('\\') ? '' : ' '}${body}}`)).text).toBe(text),
);

test('RTF: properties and links', async () => {
  const info = '{\\info{\\title Plan}{\\author Ada}{\\revtim\\yr2024\\mo5\\dy1}}';
  const link = '{\\field{\\*\\fldinst HYPERLINK "http://other.test/"}{\\fldrslt Site}}';
  expect(await readFile('a', `{\\rtf1${info}${link}}`)).toMatchObject({
    ...{ type: 'rtf', title: 'Plan', author: 'Ada', date: '2024-05-01T00:00:00.000Z' },
    links: [{ url: 'http://other.test/', text: 'Site' }],
  });
});

test('CSV: the delimiter and the charset are found, and an open quote loses nothing', async () => {
  expect((await readFile('a.csv', windows1251(`"${RUSSIAN}";1,5\nb;2\n`))).text).toBe(`${RUSSIAN}\t1,5\nb\t2`);
  expect((await readFile('a.csv', 'a,"b\nc,d')).text).toBe('a\t"b\nc\td');
});

test.each([
  ['a.xls', 'application/vnd.ms-excel', '<table><tr><td>tea</table>', 'html'],
  ['a.xls', 'application/vnd.ms-excel', 'tea\t1\nrice\t2', 'tsv'],
  ['a.csv', 'application/vnd.ms-excel', 'tea,1', 'csv'],
  ['a.csv', 'text/plain', 'tea,1', 'csv'],
  ['a.pdf', 'application/pdf', '<!doctype html><p>tea', 'html'],
  ['get.php', 'text/html', pdf([lines(12, 700, 'tea')]), 'pdf'],
  ['a.doc', 'application/octet-stream', pdf([lines(12, 700, 'tea')]), 'pdf'],
  ['about', 'text/html', '<!doctype html><pre>tea %PDF-1.4\n1 0 obj', 'html'],
])('%s sent as %s is told by its content (%#)', async (name, header, body, type) => {
  expect(await readFile(name, body, header)).toMatchObject({ type, text: expect.stringContaining('tea') });
});

test('a body is read unless both its header and its name speak against it', () => {
  expect(mayExtract('application/x-attachment', 'http://site.test/get')).toBe(true);
  expect(mayExtract('image/jpeg', 'http://site.test/a.pdf')).toBe(true);
  expect(mayExtract('image/jpeg', 'http://site.test/get')).toBe(false);
});
