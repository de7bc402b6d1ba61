// The little of Word 97's formatting that bears on its text, as [MS-DOC] describes it.

/** A stretch of the document's stream, in bytes. */
export interface Run {
  start: number;
  end: number;
}

const PAGE = 512;
const [CHARACTER_PAGES, PARAGRAPH_PAGES] = [0xfa, 0x102];
const DELETED = 0x0800;
/** By the top three bits of a property's code; 0 if its first byte gives its size. */
const OPERAND_SIZES = [1, 1, 2, 4, 2, 2, 0, 3];

/** Each run with the bytes of its properties. An entry of `entrySize` bytes says where in the page those are. */
function* runsOf(word: Buffer, table: Buffer, listedAt: number, entrySize: number): Generator<[Run, Buffer]> {
  const start = word.readUInt32LE(listedAt);
  const list = table.subarray(start, start + word.readUInt32LE(listedAt + 4));
  const pages = Math.floor((list.length - 4) / 8);
  for (let i = 0; i < pages; i++) {
    const at = (list.readUInt32LE(4 * (pages + 1 + i)) & 0x3fffff) * PAGE;
    const page = word.subarray(at, at + PAGE);
    const count = page[PAGE - 1] ?? 0;
    if (4 * (count + 1) + count * entrySize >= PAGE) continue;
    for (let run = 0; run < count; run++) {
      const offset = 2 * page[4 * (count + 1) + run * entrySize];
      if (offset > 0)
        yield [{ start: page.readUInt32LE(4 * run), end: page.readUInt32LE(4 * run + 4) }, page.subarray(offset)];
    }
  }
}

function isDeleted(properties: Buffer): boolean {
  for (let at = 0; at + 3 <= properties.length; ) {
    const code = properties.readUInt16LE(at);
    if (code === DELETED) return (properties[at + 2] & 1) === 1;
    at += 2 + (OPERAND_SIZES[code >> 13] || properties[at + 2] + 1);
  }
  return false;
}

/** What a tracked change has struck out. */
export function deletedRuns(word: Buffer, table: Buffer): Run[] {
  return [...runsOf(word, table, CHARACTER_PAGES, 1)].flatMap(([run, data]) =>
    isDeleted(data.subarray(1, 1 + data[0])) ? run : [],
  );
}

/** The styles numbered 1 to 9 are the headings, in every language. */
export function headingRuns(word: Buffer, table: Buffer): (Run & { level: number })[] {
  return [...runsOf(word, table, PARAGRAPH_PAGES, 13)].flatMap(([run, data]) => {
    const at = data[0] === 0 ? 2 : 1;
    const level = data[at + 1] === 0 ? data[at] : 0;
    return level >= 1 && level <= 9 ? { ...run, level } : [];
  });
}
