import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Unreadable } from '../../../src/extract/unreadable.ts';
import { tryRead } from '../pages.ts';
import { doc, docx, odf, paragraph, readFile, workbook, zip } from './files.ts';

const RUNS = { seed: 6, numRuns: 60 };
const word = fc.string({ unit: fc.constantFrom(...'aZ9é€Я語𠮷&<"{}\\'), minLength: 1, maxLength: 12 });
const escaped = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const units = (text: string) => text.replace(/[^a-z]/g, (unit) => `\\u${(unit.charCodeAt(0) << 16) >> 16}?`);

const WRITERS: [string, (lines: string[]) => Buffer][] = [
  ['docx', (lines) => docx(lines.map((line) => paragraph(escaped(line))).join(''))],
  ['odt', (lines) => odf(lines.map((line) => `<text:p>${escaped(line)}</text:p>`).join(''))],
  ['doc', (lines) => doc(lines.map((line) => `${line}\r`))],
  ['rtf', (lines) => Buffer.from(`{\\rtf1 ${lines.map(units).join('\\par ')}}`)],
  ['xlsx', (lines) => workbook(lines.map((line) => [line]))],
  ['zip', (lines) => zip({ Prices: `\ufeff.\n${lines.join('\n')}` })],
];

test.each(WRITERS)('%s gives back the lines that were written', (type, write) =>
  fc.assert(
    fc.asyncProperty(fc.array(word, { minLength: 1 }), async (lines) => {
      expect((await readFile(`a.${type}`, write(lines))).text.replace(/^Prices\n(?:\.\n)?/, '')).toBe(lines.join('\n'));
    }),
    RUNS,
  ),
);

// The library that opens OLE files is left to the limits of its process.
test.each(WRITERS.filter(([type]) => type !== 'doc'))('a spoilt %s gives sound text or a reason', (type, write) =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(fc.nat(), fc.nat(255))), fc.nat(100), async (changes, cut) => {
      const file = write(['Чай', 'rice']);
      for (const [at, byte] of changes) file[at % file.length] = byte;
      const outcome = await tryRead(file.subarray(0, -cut || undefined), {
        url: `http://site.test/a.${type}`,
        contentType: undefined,
      }).catch((error) => error);
      expect(outcome instanceof Unreadable || (outcome?.text ?? '').isWellFormed()).toBe(true);
      expect(outcome instanceof Error).toBe(outcome instanceof Unreadable);
    }),
    RUNS,
  ),
);
