import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { Allowance } from '../../../src/extract/documents/limits.ts';
import { Zip } from '../../../src/extract/documents/zip.ts';
import { windows1251 } from '../pages.ts';
import { docx, lockedPdf, paragraph, readFile, zip } from './files.ts';

test('a ZIP gives the names and texts of its members, and a bad one costs only itself', async () => {
  const file = zip({
    'a.pdf': lockedPdf(),
    'in/b.docx': docx(paragraph('Tea')),
    'c.png': 'x',
    '__MACOSX/._b': 'x',
    'd.html': '<p>Rice',
  });
  expect(await readFile('all.zip', file)).toMatchObject({
    ...{ type: 'zip', title: 'all.zip', text: 'a.pdf\nin/b.docx\nTea\nc.png\nd.html\nRice' },
    fault: { reason: 'partial', message: 'Left out: a.pdf (encrypted).' },
  });
});

test('a gzipped file is the file within', async () => {
  expect(await readFile('a.csv.gz', gzipSync('tea,1'))).toMatchObject({ type: 'csv', text: 'tea\t1' });
});

test('a ZIP that lost its directory, with names in a code page, is read', async () => {
  const name = 'Отчет о продажах за первый квартал.txt';
  const file = zip({ ['x'.repeat(name.length)]: 'Tea' });
  file.set(windows1251(name), 30);
  expect((await readFile('a.zip', file.subarray(0, -30))).text).toBe(`${name}\nTea`);
});

test('nesting, members and unpacked bytes are limited', async () => {
  const nested = [4, 3, 2, 1].reduce((inner, n) => zip({ 'n.txt': `level${n}`, 'in.zip': inner }), zip({}));
  expect((await readFile('a.zip', nested)).text.match(/level\d/g)).toEqual(['level1', 'level2', 'level3']);
  const many = zip(Object.fromEntries(Array.from({ length: 1005 }, (_, n) => [`${n}.txt`, 'tea'])));
  expect((await readFile('a.zip', many)).text.match(/tea/g)).toHaveLength(1000);
  const archive = new Zip(zip({ a: 'x'.repeat(600) }), Object.assign(new Allowance(), { bytes: 1000 }));
  expect(archive.read('a')).toHaveLength(600);
  expect(() => archive.read('a')).toThrow(/too large/);
});

test("a member's name in Unicode outranks its plain one", () => {
  const extra = { 28789: Buffer.concat([Buffer.of(1, 0, 0, 0, 0), Buffer.from('отчёт.txt')]) };
  const file = Buffer.from(zipSync({ '_____.txt': [Buffer.from('x'), { extra }] }));
  expect(new Zip(file, new Allowance()).names).toEqual(['отчёт.txt']);
});
