// A streaming reader: a library's model of a large workbook takes gigabytes.
import { Cells, type CellValue, printedText } from './cells.ts';
import type { OoxmlPackage } from './ooxml-package.ts';
import { partsOfKind, relationsOf } from './package-parts.ts';
import { formatNumber } from './sheetjs.ts';
import { type Attributes, elementsNamed, walkXml } from './xml-walk.ts';

interface Workbook {
  parts: OoxmlPackage;
  cells: Cells;
  strings: string[];
  /** The number format of each style. */
  formats: (string | number)[];
  date1904: boolean;
}

const unescaped = (text: string): string =>
  text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));

function sharedStrings(xml: Uint8Array | undefined): string[] {
  const strings: string[] = [];
  let [text, inText] = ['', false];
  walkXml(xml, {
    open(name) {
      inText = name === 't';
      return name === 'rPh' ? 'skip' : undefined;
    },
    text(more) {
      if (inText) text += more;
    },
    close(name) {
      inText = false;
      if (name !== 'si') return;
      strings.push(unescaped(text));
      text = '';
    },
  });
  return strings;
}

function numberFormats(styles: Uint8Array | undefined): (string | number)[] {
  const patterns = new Map<string | undefined, string | undefined>();
  const ids: string[] = [];
  walkXml(styles, {
    open(name, { numFmtId = '0', formatCode }) {
      if (name === 'numFmt') patterns.set(numFmtId, formatCode);
      if (name === 'xf') ids.push(numFmtId);
      return name === 'cellStyleXfs' || name === 'dxfs' ? 'skip' : undefined;
    },
  });
  return ids.map((id) => patterns.get(id) ?? Number(id));
}

function columnOf(reference: string): number {
  let column = 0;
  for (let i = 0; reference.charCodeAt(i) >= 65; i++) column = column * 26 + (reference.charCodeAt(i) & 31);
  return column - 1;
}

function cellValue(written: string, type: string | undefined, { strings, cells }: Workbook): CellValue {
  if (type === 'b') return written === '1' || written === 'true';
  if (type === 's') {
    const string = strings[Number(written)];
    if (string === undefined) cells.lose('cells whose text is missing');
    return string ?? '';
  }
  const isNumber = (type === undefined || type === 'n') && Number.isFinite(Number(written));
  return isNumber ? Number(written) : unescaped(written);
}

function readSheet(part: string, workbook: Workbook): void {
  const { parts, cells, formats, date1904 } = workbook;
  const { draft } = parts.job;
  const relations = relationsOf(parts.zip, part);
  let [row, column, written, formula, reading] = [-1, -1, '', '', ''];
  let cell: Attributes = {};

  function endCell(): void {
    // A formula that was never calculated shows nothing, but is still the cell's content.
    if (!written) return void (formula && cells.add(row, column, `=${formula}`, () => ''));
    const value = cellValue(written, cell.t, workbook);
    cells.add(row, column, value, () => {
      if (typeof value === 'number') return formatNumber(value, formats[Number(cell.s ?? 0)] ?? 0, date1904);
      return typeof value === 'boolean' ? String(value).toUpperCase() : value;
    });
  }

  const isWhole = walkXml(parts.zip.readIfThere(part), {
    open(name, attributes) {
      reading = name;
      if (name === 'row') [row, column] = [Number(attributes.r ?? row + 2) - 1, -1];
      else if (name === 'c') {
        [cell, written, formula] = [attributes, '', ''];
        column = attributes.r ? columnOf(attributes.r) : column + 1;
      } else if (name === 'hyperlink') draft.link(relations.get(attributes.rid)?.target, attributes.display);
      else if (name === 'headerFooter') written = '';
      return name === 'rPh' || name === 'extLst' ? 'skip' : undefined;
    },
    text(text) {
      if (reading === 'f') formula += text;
      else if (reading === 'v' || reading === 't' || /^(?:odd|even|first)/.test(reading)) written += text;
    },
    close(name) {
      reading = '';
      if (name === 'c') endCell();
      else if (name === 'sheetData') draft.breakRow();
      else if (name === 'headerFooter') draft.add(printedText(written));
      else if (/^(?:odd|even|first)/.test(name)) written += '\n';
    },
  });
  if (!isWhole) cells.lose('a sheet that is missing or cut short');
}

export async function readXlsx(parts: OoxmlPackage, main: string): Promise<void> {
  const { zip, job } = parts;
  const [xml, relations] = [zip.read(main), relationsOf(zip, main)];
  const partOfKind = (kind: string): Buffer | undefined => zip.readIfThere(partsOfKind(relations, kind)[0]);
  const workbook: Workbook = {
    parts,
    cells: new Cells(job),
    strings: sharedStrings(partOfKind('sharedStrings') ?? zip.readIfThere('xl/sharedStrings.xml')),
    formats: numberFormats(partOfKind('styles')),
    date1904: elementsNamed(xml, 'workbookPr').some(({ date1904 }) => date1904 === '1' || date1904 === 'true'),
  };
  for (const [index, { name = '', rid }] of elementsNamed(xml, 'sheet').entries()) {
    const part = relations.get(rid)?.target ?? `xl/worksheets/sheet${index + 1}.xml`;
    workbook.cells.startSheet(name);
    readSheet(part, workbook);
    await parts.readRelated(part);
  }
  workbook.cells.finish();
}
