import { expect, test } from 'vitest';
import { RUSSIAN, windows1251 } from '../pages.ts';
import { doc, docx, odf, office, ole, paragraph, readFile, relations, uint32s, zip } from './files.ts';

test('docx: headings, tables, links, notes, headers and properties; a text box once, and nothing deleted', async () => {
  const box = `<w:txbxContent>${paragraph('Box')}</w:txbxContent>`;
  const body = `${paragraph('Plan', '<w:pPr><w:pStyle w:val="1"/></w:pPr>')}
    <w:p><w:del><w:r><w:t>Old</w:t></w:r></w:del><w:hyperlink r:id="r0"><w:r><w:t>Site</w:t></w:r></w:hyperlink></w:p>
    <w:tbl><w:tr><w:tc>${paragraph('A')}</w:tc><w:tc>${paragraph('B')}</w:tc></w:tr></w:tbl>
    <w:p><mc:AlternateContent><mc:Choice>${box}</mc:Choice><mc:Fallback>${box}</mc:Fallback></mc:AlternateContent></w:p>`;
  const file = docx(body, {
    'word/_rels/document.xml.rels': relations(
      ['hyperlink', 'http://other.test/'],
      ['styles', 's.xml'],
      ['footnotes', 'f.xml'],
      ['header', '/word/h.xml'],
    ),
    'word/s.xml': '<w:styles><w:style w:styleId="1"><w:name w:val="heading 1"/></w:style></w:styles>',
    'word/f.xml': paragraph('Note'),
    'word/h.xml': paragraph('Head'),
    'docProps/core.xml':
      '<p><dc:title>untitled</dc:title><dc:creator>Ada</dc:creator><dcterms:modified>2024-05-01T10:00:00Z</dcterms:modified></p>',
  });
  expect(await readFile('a.zip', file, 'application/zip')).toMatchObject({
    ...{
      type: 'docx',
      title: 'Plan',
      author: 'Ada',
      date: '2024-05-01T10:00:00.000Z',
      text: 'Plan\nSite\nA\tB\nBox\nNote\nHead',
    },
    links: [{ url: 'http://other.test/', text: 'Site' }],
  });
});

test("pptx: slides in the presentation's order with their notes, and no prompts from the layout", async () => {
  const shape = (text: string, role = '') =>
    `<p:sp>${role && `<p:ph type="${role}"/>`}<p:txBody><a:p><a:t>${text}</a:t></a:p></p:txBody></p:sp>`;
  const file = office('ppt/presentation.xml', {
    'ppt/presentation.xml': '<p><p:sldId id="9" r:id="r1"/><p:sldId id="8" r:id="r0"/></p>',
    'ppt/_rels/presentation.xml.rels': relations(['slide', '1.xml'], ['slide', '2.xml']),
    'ppt/1.xml': shape('Last'),
    'ppt/2.xml': shape('First', 'title'),
    'ppt/_rels/2.xml.rels': relations(['notesSlide', 'n.xml'], ['slideLayout', 'l.xml']),
    'ppt/n.xml': shape('Say this', 'body'),
    'ppt/l.xml': shape('Click to edit', 'title'),
  });
  expect(await readFile('a.pptx', file)).toMatchObject({ type: 'pptx', title: 'First', text: 'First\nSay this\nLast' });
});

test('doc: pieces in either width, fields and tables', async () => {
  const file = doc(['See \x13 HYPERLINK "http://other.test/" \x14', 'сайт\x15\r', 'A\x07B\x07\x07C\x07\x07']);
  expect(await readFile('a.doc', file)).toMatchObject({
    type: 'doc',
    text: 'See сайт\nA\tB\nC',
    links: [{ url: 'http://other.test/', text: 'сайт' }],
  });
});

test('Word 6 is read in the code page that its text shows', async () => {
  const head = Buffer.alloc(256);
  head.writeUInt32LE(0x0065a5dc, 0);
  uint32s(256, 256 + RUSSIAN.length).copy(head, 0x18);
  expect((await readFile('a.doc', ole({ WordDocument: Buffer.concat([head, windows1251(RUSSIAN)]) }))).text).toBe(
    RUSSIAN,
  );
});

test('ppt: only the current version of a slide is read', async () => {
  const record = (type: number, head: number, ...data: Buffer[]) =>
    Buffer.concat([uint32s(type * 65_536 + head, Buffer.concat(data).length), ...data]);
  const slide = (text: string) =>
    record(1006, 15, record(3999, 0, uint32s(0)), record(4000, 0, Buffer.from(text, 'utf16le')));
  const parts = [
    record(1000, 15, record(4080, 15, record(1011, 0, uint32s(2, 0, 0, 256, 0)))),
    slide('Stale'),
    slide('現在'),
  ];
  const at = (count: number) => Buffer.concat(parts.slice(0, count)).length;
  parts.push(record(6002, 0, uint32s(0x200001, 0, at(2))), record(4085, 0, uint32s(0, 0, 0, at(3))));
  const file = ole({ 'PowerPoint Document': Buffer.concat(parts), 'Current User': uint32s(0, 0, 0, 0, at(4)) });
  expect(await readFile('a.ppt', file)).toMatchObject({ type: 'ppt', title: '現在', text: '現在' });
});

test('odt: a note follows its paragraph, and the footer the body', async () => {
  const note = '<text:note><text:note-citation>1</text:note-citation><text:p>Note</text:p></text:note>';
  const file = odf(`<office:text><text:h>Plan</text:h><text:p>One${note}<text:s/>two</text:p></office:text>`, {
    'styles.xml': '<style:footer><text:p>Foot</text:p></style:footer>',
  });
  expect(await readFile('a', file)).toMatchObject({ type: 'odt', title: 'Plan', text: 'Plan\nOne two\nNote\nFoot' });
});

test('epub: chapters in reading order', async () => {
  const file = zip({
    'META-INF/container.xml': '<rootfile full-path="b/book.opf"/>',
    'b/book.opf':
      '<p><dc:title>Tides</dc:title><item id="a" href="a%20b.html"/><item id="z" href="z.html"/><itemref idref="z"/><itemref idref="a"/></p>',
    'b/a b.html': '<head><title/></head><p>Ebb&nbsp;tide</p>',
    'b/z.html': '<h1>Flood</h1>',
  });
  expect(await readFile('a.epub', file)).toMatchObject({ type: 'epub', title: 'Tides', text: 'Flood\nEbb tide' });
});

test.each([
  ['docx', ole({ EncryptedPackage: 'x' })],
  ['doc', doc(['x'], 0x100)],
  ['odt', odf('', { 'META-INF/manifest.xml': '<manifest:encryption-data/>' })],
])('an encrypted %s says so', (ending, file) => expect(readFile(`a.${ending}`, file)).rejects.toThrow(/encrypted/));

test.each([
  ['doc', doc(['One\x0eTwo'])],
  ['rtf', '{\\rtf1 One\\column Two}'],
])('a column break in a %s file parts words', async (_, file) =>
  expect((await readFile('a', file)).text).toBe('One\nTwo'),
);

test('words that carry metadata in OpenDocument are read', async () => {
  const file = odf('<office:text><text:p>By <text:meta>Ada</text:meta> alone</text:p></office:text>');
  expect((await readFile('a', file)).text).toBe('By Ada alone');
});
