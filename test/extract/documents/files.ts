// Small documents, built by hand.
import * as XLSX from '@e965/xlsx';
import CFB from 'cfb';
import { zipSync } from 'fflate';
import { read } from '../pages.ts';

type Members = Record<string, string | Uint8Array>;

export const zip = (members: Members) =>
  Buffer.from(zipSync(Object.fromEntries(Object.entries(members).map(([name, body]) => [name, Buffer.from(body)]))));

export function ole(streams: Members): Buffer {
  const container = CFB.utils.cfb_new();
  for (const [name, body] of Object.entries(streams)) CFB.utils.cfb_add(container, name, Buffer.from(body));
  return CFB.write(container, { type: 'buffer' });
}

export const readFile = (name: string, bytes: string | Uint8Array, contentType?: string) =>
  read(bytes, { url: `http://site.test/files/${name}`, contentType });

/** Each is `[kind, target]`, and has the id `r` and its place. */
export const relations = (...all: [string, string][]) =>
  `<Relationships>${all
    .map(
      ([kind, to], i) =>
        `<Relationship Id="r${i}" Type="x/${kind}" Target="${to}" ${/^http/.test(to) ? 'TargetMode="External"' : ''}/>`,
    )
    .join('')}</Relationships>`;

export const office = (main: string, members: Members) =>
  zip({ '_rels/.rels': relations(['officeDocument', main]), ...members });

export const paragraph = (text: string, properties = '') => `<w:p>${properties}<w:r><w:t>${text}</w:t></w:r></w:p>`;

export const docx = (body: string, members: Members = {}) =>
  office('word/document.xml', { 'word/document.xml': `<w:document><w:body>${body}</w:body></w:document>`, ...members });

export const odf = (body: string, members: Members = {}) =>
  zip({
    mimetype: 'x',
    'content.xml': `<office:document-content><office:body>${body}</office:body></office:document-content>`,
    ...members,
  });

export function workbook(rows: unknown[][], bookType: XLSX.BookType = 'xlsx', Author = 'Ada'): Buffer {
  const book = XLSX.utils.book_new(XLSX.utils.aoa_to_sheet(rows), 'Prices');
  return XLSX.write({ ...book, Props: { Author } }, { type: 'buffer', bookType });
}

const HELVETICA = '<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>';
const MINCHO = `<</Type/Font/Subtype/Type0/BaseFont/HeiseiMin-W3/Encoding/90ms-RKSJ-H/DescendantFonts[<</Type/Font
/Subtype/CIDFontType0/BaseFont/HeiseiMin-W3/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>
/FontDescriptor<</Type/FontDescriptor/FontName/HeiseiMin-W3/Flags 6>>>>]>>`;

/** A page for each content stream, with the fonts `/F` and, for Shift_JIS, `/J`. The nth page is object `2n + 2`. */
export function pdf(pages: string[], { info = '', catalog = '', page = '', trailer = '', more = [] as string[] } = {}) {
  const objects = [
    `<</Type/Catalog/Pages 2 0 R${catalog}>>`,
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, i) => `${4 + 2 * i} 0 R`).join(' ')}]>>`,
    `<<${info}>>`,
    ...pages.flatMap((content, i) => [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents ${5 + 2 * i} 0 R/Resources<</Font<</F${HELVETICA}/J${MINCHO}>>>>${page}>>`,
      `<</Length ${content.length}>>\nstream\n${content}\nendstream`,
    ]),
    ...more,
  ];
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [i, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${i + 1} 0 obj\n${object}\nendobj\n`;
  }
  const end = `trailer\n<</Size ${objects.length + 1}/Root 1 0 R/Info 3 0 R${trailer}>>\nstartxref\n${file.length}\n%%EOF`;
  return Buffer.from(file + table + end, 'latin1');
}

export const lines = (size: number, top: number, ...texts: string[]) =>
  `BT /F ${size} Tf ${size * 1.2} TL 50 ${top} Td ${texts.map((text) => `(${text}) Tj T*`).join(' ')} ET `;

export const lockedPdf = () =>
  pdf([lines(12, 700, 'x')], {
    trailer: `/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<${'11'.repeat(32)}>/U<${'22'.repeat(32)}>>>`,
  });

export const uint32s = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);

/** Word 97, with its pieces stored in the reverse of their order, as after a fast save. */
export function doc(pieces: string[], flags = 0) {
  let word = Buffer.alloc(1024);
  const places = pieces.toReversed().map((piece) => {
    const isNarrow = /^[\0-\x7f]*$/.test(piece);
    const place = isNarrow ? 0x40000000 + 2 * word.length : word.length;
    word = Buffer.concat([word, Buffer.from(piece, isNarrow ? 'latin1' : 'utf16le')]);
    return Buffer.concat([Buffer.alloc(2), uint32s(place), Buffer.alloc(2)]);
  });
  word.writeUInt32LE(0x00c1a5ec, 0);
  word.writeUInt16LE(flags, 10);
  const starts = [0, ...pieces.map((_, i) => pieces.slice(0, i + 1).join('').length)];
  const table = [Buffer.of(2), uint32s(4 + 12 * pieces.length, ...starts), ...places.reverse()];
  return ole({ WordDocument: word, '0Table': Buffer.concat(table) });
}
