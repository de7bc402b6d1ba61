import { expect, test } from 'vitest';
import { odf, office, readFile, relations, workbook } from './files.ts';

const hashOf = async (file: Buffer) => (await readFile('a', file)).cellsHash;

const xlsx = (sheet: string) =>
  office('xl/workbook.xml', {
    'xl/workbook.xml': '<workbook><sheet name="S" r:id="r0"/></workbook>',
    'xl/_rels/workbook.xml.rels': relations(['worksheet', '1.xml'], ['sharedStrings', 's.xml']),
    'xl/s.xml': '<sst><si><r><t>東</t></r><r><t>京</t></r><rPh><t>トウキョウ</t></rPh></si></sst>',
    'xl/1.xml': sheet,
  });

test.each(['xlsx', 'xlsb', 'biff8', 'xlml'] as const)('%s shows numbers and dates as their cells do', async (type) => {
  const shown = (v: number, z: string) => ({ t: 'n', v, z });
  const rows = [
    ['Чай', shown(0.25, '0%'), shown(1234.5, '#,##0.00')],
    [shown(45_688, 'dd.mm.yyyy'), 4_601_234_567_890],
  ];
  expect((await readFile('a', workbook(rows, type))).text).toBe(
    'Prices\nЧай\t25%\t1,234.50\n31.01.2025\t4601234567890',
  );
});

test('shared and inline strings, without readings, and the footer', async () => {
  const cells = '<c t="s"><v>0</v></c><c t="inlineStr"><is><t>Inline</t></is></c><c t="b"><v>1</v></c>';
  const sheet = `<w><sheetData><row>${cells}</row></sheetData><headerFooter><oddFooter>&amp;LDraft&amp;R&amp;P</oddFooter></headerFooter></w>`;
  expect((await readFile('a', xlsx(sheet))).text).toBe('S\n東京\tInline\tTRUE\nDraft');
});

test.each(['xlsx', 'biff8', 'ods'] as const)('the hash of %s goes by values and places alone', async (type) => {
  const hash = await hashOf(workbook([['tea', 1]], type));
  expect(hash).toMatch(/^\w{64}$/);
  expect(await hashOf(workbook([['tea', { t: 'n', v: 1, z: '0.00' }]], type, 'Grace'))).toBe(hash);
  for (const rows of [[['tea', 1.001]], [['tea', null, 1]], [['tea', '1']]])
    expect(await hashOf(workbook(rows, type))).not.toBe(hash);
});

test('cells past the limit on text still count', async () => {
  const filler = `<c t="inlineStr"><is><t>${'x'.repeat(5_100_000)}</t></is></c>`;
  const [one, two] = await Promise.all(
    [1, 2].map((n) => readFile('a', xlsx(`<row>${filler}<c><v>${n}</v></c></row>`))),
  );
  expect([one.text.length, one.fault?.reason]).toEqual([5_000_000, 'partial']);
  expect(one.cellsHash).not.toBe(two.cellsHash);
});

test('a sheet that is cut short gives its text and no hash', async () => {
  const { text, cellsHash } = await readFile('a', xlsx('<w><row><c><v>7</v></c>'));
  expect([text, cellsHash]).toEqual(['S\n7', undefined]);
});

test('ods: repeated cells are written out, and a million empty rows cost nothing', async () => {
  const rows = `<t:table-row><t:table-cell t:number-columns-repeated="2"><x:p>a</x:p></t:table-cell></t:table-row>
    <t:table-row t:number-rows-repeated="1048575"><t:table-cell t:number-columns-repeated="16384"/></t:table-row>`;
  const file = odf(`<office:spreadsheet><t:table t:name="S">${rows}</t:table></office:spreadsheet>`);
  expect(await readFile('a', file)).toMatchObject({ type: 'ods', text: 'S\na\ta' });
});

test("a threaded comment comes without Excel's notice", async () => {
  const notice =
    '[Threaded comment]\n\nYour version allows it: https://go.microsoft.com/fwlink/?linkid=870924\n\nComment:';
  const file = office('xl/workbook.xml', {
    'xl/workbook.xml': '<workbook><sheet name="S"/></workbook>',
    'xl/worksheets/_rels/sheet1.xml.rels': relations(['comments', '../c.xml']),
    'xl/c.xml': `<comment><text><t>${notice}\n  Note: too dear</t></text></comment>`,
  });
  expect((await readFile('a', file)).text).toBe('S\nNote: too dear');
});
