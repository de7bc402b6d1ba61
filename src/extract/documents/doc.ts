// Word 2 to 2003. The body, notes, headers, comments and text boxes are one run of characters, kept in pieces.
import { decode } from '../charset.ts';
import { damaged, encrypted } from '../unreadable.ts';
import { charsetOfCodePage, decodeCodePage } from './code-pages.ts';
import { deletedRuns, headingRuns, type Run } from './doc-formatting.ts';
import type { Draft } from './draft.ts';
import { hyperlinkIn } from './fields.ts';

interface Piece extends Run {
  /** Bytes to a character. */
  width: 1 | 2;
}

const [FAST_SAVED, ENCRYPTED, SECOND_TABLE] = [0x4, 0x100, 0x200];
const FIRST_OF_WORD_97 = 106;
const NARROW = 0x40000000;
const [CELL_END, FIELD_START, FIELD_RESULT, FIELD_END, HARD_HYPHEN] = ['\x07', '\x13', '\x14', '\x15', '\x1e'];
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are Word's own marks
const MARKS = /[\r\f\x07\x0e\x13-\x15\x1e]/g;

function piecesOf(table: Buffer, start: number, isUnicode: boolean, streamLength: number): Piece[] {
  let at = start;
  while (table[at] === 1) at += 3 + table.readUInt16LE(at + 1);
  if (table[at] !== 2) throw damaged('its table of text is missing');
  const count = Math.floor((table.readUInt32LE(at + 1) - 4) / 12);
  const list = table.subarray(at + 5);
  const pieces: Piece[] = [];
  for (let i = 0, total = 0; i < count; i++) {
    const place = list.readUInt32LE(4 * (count + 1) + 8 * i + 2);
    const width = isUnicode && !(place & NARROW) ? 2 : 1;
    const start = isUnicode && width === 1 ? (place - NARROW) >>> 1 : place;
    const length = Math.max(0, list.readUInt32LE(4 * i + 4) - list.readUInt32LE(4 * i)) * width;
    total += length;
    if (total > 4 * streamLength) throw damaged('its text is longer than the file');
    pieces.push({ start, end: start + length, width });
  }
  return pieces;
}

/** `levels` has the heading level of paragraphs, by the place of their final mark. */
function write(text: string, levels: ReadonlyMap<number, number>, draft: Draft): void {
  const fields: { instruction: string; resultAt?: number }[] = [];
  let [line, from] = ['', 0];
  for (const { 0: mark, index } of `${text}\r`.matchAll(MARKS)) {
    const hidden = fields.findLast(({ resultAt }) => resultAt === undefined);
    const run = text.slice(from, index) + (mark === HARD_HYPHEN ? '-' : '');
    if (hidden) hidden.instruction += run;
    else line += run;
    from = index + 1;
    if (mark === FIELD_START) fields.push({ instruction: '' });
    else if (mark === FIELD_RESULT && hidden) hidden.resultAt = line.length;
    else if (mark === FIELD_END) {
      const field = fields.pop();
      draft.link(hyperlinkIn(field?.instruction ?? ''), line.slice(field?.resultAt ?? line.length));
    } else if (mark !== HARD_HYPHEN && mark !== FIELD_RESULT) {
      draft.addAt(levels.get(index) ?? 0, line);
      // A row ends in a mark of its own, right after its last cell's.
      if (mark === CELL_END && text[index - 1] !== CELL_END) draft.endCell();
      else draft.breakRow();
      line = '';
      // A field that is never closed must not hide the rest.
      fields.length = 0;
    }
  }
}

function readWord97(word: Buffer, table: Buffer, draft: Draft): void {
  const [deleted, headings] = [deletedRuns(word, table), headingRuns(word, table)];
  const levels = new Map<number, number>();
  let text = '';
  for (const { start, end, width } of piecesOf(table, word.readUInt32LE(0x1a2), true, word.length)) {
    const bytes = Buffer.from(word.subarray(start, end));
    for (const run of deleted) {
      const [from, to] = [Math.max(run.start - start, 0), Math.min(run.end - start, bytes.length)];
      if (from < to) bytes.fill(0, from, to);
    }
    for (const run of headings) {
      if (run.end > start && run.end <= end) levels.set(text.length + (run.end - start) / width - 1, run.level);
    }
    text += width === 2 ? bytes.toString('utf16le') : decodeCodePage(bytes, 1252);
  }
  write(text, levels, draft);
}

/** These versions keep text in the code page of its font, so the text itself is the best witness. */
function readOldWord(word: Buffer, codePage: number | undefined, draft: Draft): void {
  const isInPieces = word.readUInt16LE(10) & FAST_SAVED && word.readUInt16LE(2) > 100;
  const pieces = isInPieces
    ? piecesOf(word, word.readUInt32LE(0x160), false, word.length)
    : [{ start: word.readUInt32LE(0x18), end: word.readUInt32LE(0x1c) }];
  const bytes = Buffer.concat(pieces.map(({ start, end }) => word.subarray(start, end)));
  const stated = charsetOfCodePage(codePage ?? 1252);
  const forced = stated === 'windows-1252' || stated.startsWith('utf') ? undefined : stated;
  // The detector takes Word's marks for a sign of binary data.
  const { charset } = decode(
    bytes.map((byte) => (byte > 0 && byte < 32 ? 10 : byte)),
    { forced },
  );
  draft.charset = charset;
  write(decode(bytes, { forced: charset }).text, new Map(), draft);
}

export function readDoc(
  word: Buffer,
  tables: (Buffer | undefined)[],
  codePage: number | undefined,
  draft: Draft,
): void {
  const flags = word.readUInt16LE(10);
  if (flags & ENCRYPTED) throw encrypted();
  const table = tables[flags & SECOND_TABLE ? 1 : 0];
  if (word.readUInt16LE(2) < FIRST_OF_WORD_97) readOldWord(word, codePage, draft);
  else if (table) readWord97(word, table, draft);
  else throw damaged('its table of text is missing');
}
