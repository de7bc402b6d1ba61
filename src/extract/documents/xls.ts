import type { CellObject, WorkBook } from '@e965/xlsx';
import { encrypted } from '../unreadable.ts';
import { Cells, printedText } from './cells.ts';
import type { Draft, Job } from './draft.ts';
import { formatNumber, sheetjs } from './sheetjs.ts';

const [BOF, HEADER, FOOTER, NOTE_OR_SHAPE, TEXT_BOX, CONTINUE, CHART_TEXT] = [
  0x809, 0x14, 0x15, 0x5d, 0x1b6, 0x3c, 0x100d,
];
const BIFF8 = 0x600;
const COMMENT_SHAPE = 0x19;

function parse(bytes: Buffer): WorkBook {
  try {
    return sheetjs.read(bytes, {
      dense: true,
      cellNF: true,
      cellText: false,
      cellHTML: false,
      cellFormula: false,
      UTC: true,
    });
  } catch (error) {
    throw /password|encrypt/i.test(String(error)) ? encrypted() : error;
  }
}

function shownIn({ t, v, z }: CellObject, date1904: boolean): string {
  if (t === 'e') return '';
  if (typeof v === 'number') return formatNumber(v, z ?? 0, date1904);
  return typeof v === 'boolean'
    ? String(v).toUpperCase()
    : v instanceof Date
      ? v.toISOString().slice(0, 10)
      : String(v);
}

/** Excel 2 to 2003, Excel's XML of 2003, and the binary workbook of later versions. */
export function readOldWorkbook(bytes: Buffer, job: Job): void {
  const { SheetNames, Sheets, Workbook } = parse(bytes);
  const date1904 = Boolean(Workbook?.WBProps?.date1904);
  const cells = new Cells(job);
  for (const name of SheetNames) {
    cells.startSheet(name);
    if (!Sheets[name]) cells.lose('a sheet that is damaged');
    const comments: string[] = [];
    Sheets[name]?.['!data']?.forEach((row: (CellObject | undefined)[] | undefined, r: number) => {
      row?.forEach((cell, c) => {
        if (!cell) return;
        const value = cell.v instanceof Date ? cell.v.toISOString() : cell.t === 'e' ? `#${cell.v}` : (cell.v ?? '');
        cells.add(r, c, value, () => shownIn(cell, date1904));
        job.draft.link(cell.l?.Target, String(value));
        for (const { t } of cell.c ?? []) comments.push(t ?? '');
      });
    });
    job.draft.breakRow();
    for (const comment of comments) job.draft.add(comment);
  }
  cells.finish();
}

/** A byte that says whether the characters are wide, then the characters. */
const flagged = (data: Buffer): string => data.toString(data[0] & 1 ? 'utf16le' : 'latin1', 1);

/** Text boxes, the titles of charts, headers and footers, which the library passes over. */
export function readSheetMargins(stream: Buffer, draft: Draft): void {
  if (stream.length < 6 || stream.readUInt16LE(0) !== BOF || stream.readUInt16LE(4) !== BIFF8) return;
  const texts = new Set<string>();
  let [box, boxLength, isComment] = ['', 0, false];
  for (let at = 0; at + 4 <= stream.length; ) {
    const type = stream.readUInt16LE(at);
    const data = stream.subarray(at + 4, at + 4 + stream.readUInt16LE(at + 2));
    at += 4 + data.length;
    if (type === HEADER || type === FOOTER) texts.add(printedText(flagged(data.subarray(2))));
    else if (type === CHART_TEXT) texts.add(flagged(data.subarray(3)));
    else if (type === NOTE_OR_SHAPE) isComment = data[4] === COMMENT_SHAPE;
    else if (type === TEXT_BOX && data.length >= 12) [box, boxLength] = ['', isComment ? 0 : data.readUInt16LE(10)];
    else if (type === CONTINUE && box.length < boxLength) {
      box += flagged(data);
      if (box.length >= boxLength) texts.add(box);
    }
  }
  for (const text of texts) draft.add(text);
}
