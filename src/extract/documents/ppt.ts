import { constants, inflateSync } from 'node:zlib';
import { decodeCodePage } from './code-pages.ts';
import type { Draft, Job } from './draft.ts';
import { atomsIn, liveObjects, type PptRecord, recordsIn } from './ppt-records.ts';
import { unpackWithin } from './zip.ts';

const [DOCUMENT, SLIDE, NOTES, NOTES_ATOM, SLIDE_ENTRY, MASTER, SLIDE_LIST] = [
  1000, 1006, 1008, 1009, 1011, 1016, 4080,
];
const [TEXT_HEADER, WIDE_TEXT, NARROW_TEXT, STRING] = [3999, 4000, 4008, 4026];
const [HYPERLINK, HEADERS, EMBEDDED, COMMENT, SHAPE_OPTIONS] = [4055, 4057, 4113, 12000, 0xf00b];
const [TITLE, OTHER, CENTRED_TITLE] = [0, 4, 6];
const WORD_ART_TEXT = 0x80c0;

/** Long values follow the table of a shape's options, in its order. */
function wordArtIn({ instance: count, data }: PptRecord): string {
  for (let i = 0, at = 6 * count; i < count && 6 * i + 6 <= data.length; i++) {
    const [id, length] = [data.readUInt16LE(6 * i) & 0xbfff, data.readUInt32LE(6 * i + 2)];
    if (id === WORD_ART_TEXT) return data.toString('utf16le', at, at + length);
    if (id & 0x8000) at += length;
  }
  return '';
}

/** On a master, only free text boxes are more than prompts. */
function write(atoms: Iterable<PptRecord & { parent?: number }>, draft: Draft, isMaster = false): void {
  let role = OTHER;
  for (const atom of atoms) {
    const { type, data, instance, parent } = atom;
    if (type === TEXT_HEADER) role = data[0];
    else if (type === SHAPE_OPTIONS) draft.add(wordArtIn(atom));
    else if (type === WIDE_TEXT || type === NARROW_TEXT) {
      const text = type === WIDE_TEXT ? data.toString('utf16le') : decodeCodePage(data, 1252);
      // A star stands for the slide's number or date.
      if (text.trim() === '*' || (isMaster && role !== OTHER)) continue;
      draft.addAt(role === TITLE || role === CENTRED_TITLE ? 1 : 0, text);
    } else if (type === STRING) {
      if (parent === HEADERS || (parent === COMMENT && instance === 1)) draft.add(data.toString('utf16le'));
      if (parent === HYPERLINK && instance === 1) draft.link(data.toString('utf16le'));
    }
  }
}

/** The slides in order, each with the text of its outline, which the document keeps for it. */
function slidesOf(document: PptRecord): { object: number; id: number; outline: PptRecord[] }[] {
  const list = [...recordsIn(document.data)].find(({ type, instance }) => type === SLIDE_LIST && instance === 0);
  const slides: ReturnType<typeof slidesOf> = [];
  for (const atom of list ? atomsIn(list) : []) {
    if (atom.type !== SLIDE_ENTRY || atom.data.length < 16) slides.at(-1)?.outline.push(atom);
    else slides.push({ object: atom.data.readUInt32LE(0), id: atom.data.readUInt32LE(12), outline: [] });
  }
  return slides;
}

function slideOfNotes(notes: PptRecord): number | undefined {
  const atom = [...recordsIn(notes.data)].find(({ type, data }) => type === NOTES_ATOM && data.length >= 4);
  return atom?.data.readUInt32LE(0);
}

export async function readPpt(stream: Buffer, currentUser: Buffer | undefined, job: Job): Promise<void> {
  const { draft, allowance } = job;
  const objects = liveObjects(stream, currentUser);
  const ofType = (wanted: number): PptRecord[] => [...objects.values()].filter(({ type }) => type === wanted);
  const [document] = ofType(DOCUMENT);
  // Without a directory, all the text in the stream is the best there is.
  if (!document) return write(atomsIn({ type: 0, instance: 0, isContainer: true, data: stream }), draft);

  const notes = new Map(ofType(NOTES).map((record) => [slideOfNotes(record), record]));
  for (const { object, id, outline } of slidesOf(document)) {
    write(outline, draft);
    const slide = objects.get(object);
    for (const record of [slide?.type === SLIDE ? slide : undefined, notes.get(id)])
      if (record) write(atomsIn(record), draft);
  }
  for (const record of recordsIn(document.data)) {
    if (record.isContainer && (record.type !== SLIDE_LIST || record.instance === 2)) write(atomsIn(record), draft);
  }
  for (const master of ofType(MASTER)) write(atomsIn(master), draft, true);
  for (const { instance, data } of ofType(EMBEDDED)) {
    await job.embed('object', () =>
      instance
        ? unpackWithin(allowance, (limit) =>
            inflateSync(data.subarray(4), { ...limit, finishFlush: constants.Z_SYNC_FLUSH }),
          )
        : data,
    );
  }
}
