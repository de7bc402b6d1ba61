import { expect, test } from 'vitest';
import { lines, lockedPdf, pdf, readFile } from './files.ts';

test('lines are joined into paragraphs, and a broken word is mended', async () => {
  const body = lines(
    12,
    700,
    'The harbour authority has published its new time-',
    'table for the winter ferries to the islands.',
  );
  const { text, title } = await readFile(
    'a.pdf',
    pdf([lines(24, 760, 'Ferries') + body + lines(12, 600, 'Fares')], { info: '/Title(Microsoft Word - Document1)' }),
  );
  expect(text).toBe(
    'Ferries\nThe harbour authority has published its new timetable for the winter ferries to the islands.\nFares',
  );
  expect(title).toBe('Ferries');
});

test('Japanese in a font that is not embedded has no spaces between glyphs or lines', async () => {
  const content = `BT /J 12 Tf 50 700 Td [<93fa> -400 <967b${'82a0'.repeat(10)}>] TJ 0 -14 Td <8cea> Tj ET`;
  expect((await readFile('a.pdf', pdf([content]))).text).toBe(`日本${'あ'.repeat(10)}語`);
});

test('properties, links, comments, bookmarks and pages are read', async () => {
  const file = pdf([lines(12, 700, 'One'), lines(12, 700, 'Fares')], {
    info: "/Title(Timetable)/Author(Ada)/ModDate(D:20240131120000+01'00')",
    catalog: '/Outlines<</First 8 0 R>>',
    page: '/Annots[<</Subtype/Link/Rect[0 0 9 9]/A<</S/URI/URI(next.pdf)>>>> <</Subtype/Text/Rect[0 0 9 9]/Contents(Check)>>]',
    more: ['<</Title(Fares)/Dest[6 0 R/Fit]>>'],
  });
  expect(await readFile('a.pdf', file)).toMatchObject({
    ...{
      type: 'pdf',
      title: 'Timetable',
      author: 'Ada',
      date: '2024-01-31T11:00:00.000Z',
      text: 'One\nCheck\nFares\nCheck',
    },
    links: [{ url: 'http://site.test/files/next.pdf' }],
    headings: [
      { title: 'Page 1', anchor: 'page=1', offset: 0 },
      { title: 'Fares', anchor: 'page=2', offset: 10 },
    ],
  });
});

test('a PDF that gives no text says why', async () => {
  await expect(readFile('a.pdf', lockedPdf())).rejects.toThrow(/encrypted/);
  await expect(readFile('a.pdf', '%PDF-1.4\nrubbish')).rejects.toThrow(/damaged/);
  expect(await readFile('scan.pdf', pdf(['', '']))).toMatchObject({ title: 'scan.pdf', fault: { reason: 'no-text' } });
});
