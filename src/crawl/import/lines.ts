// Lines of text from a stream of any size, as editors and shells save them.

export const MAX_LINE_BYTES = 32 * 2 ** 20;
const NEWLINE = 0x0a;

export type Line = { number: number; text: string } | { number: number; problem: string };

/** Windows PowerShell writes UTF-16. JSON starts with an ASCII character, which gives it away without a BOM too. */
function utf16Of([first, second]: Uint8Array): string | undefined {
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  return (first === 0xfe && second === 0xff) || (first === 0 && second !== 0) ? 'utf-16be' : undefined;
}

async function* asUtf8(input: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  let head: Uint8Array | undefined = new Uint8Array();
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (let chunk of input) {
    if (head) {
      head = Buffer.concat([head, chunk]);
      if (head.length < 2) continue;
      const charset = utf16Of(head);
      decoder = charset === undefined ? undefined : new TextDecoder(charset);
      [chunk, head] = [head, undefined];
    }
    yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk;
  }
  if (head) yield head;
}

export async function* linesOf(input: AsyncIterable<Uint8Array>): AsyncIterable<Line> {
  // It drops a BOM from each line, which also mends files that were joined together.
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let parts: Uint8Array[] = [];
  let size = 0;
  let number = 0;
  const add = (part: Uint8Array): void => {
    size += part.length;
    if (size <= MAX_LINE_BYTES) parts.push(part);
  };
  const take = (): Line => {
    const [taken, length] = [parts, size];
    [parts, size, number] = [[], 0, number + 1];
    if (length > MAX_LINE_BYTES) return { number, problem: `it is longer than ${MAX_LINE_BYTES / 2 ** 20} MB` };
    try {
      return { number, text: decoder.decode(Buffer.concat(taken)) };
    } catch {
      return { number, problem: 'it is not UTF-8; save the file as UTF-8' };
    }
  };

  let afterReturn = false;
  for await (const chunk of asUtf8(input)) {
    if (chunk.length === 0) continue;
    // JSON has no bare CR, so one ends a line, as on old Macs.
    const text = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length).toString('latin1');
    let start = afterReturn && chunk[0] === NEWLINE ? 1 : 0;
    for (const end of text.matchAll(/\r\n?|\n/g)) {
      if (end.index < start) continue;
      add(chunk.subarray(start, end.index));
      start = end.index + end[0].length;
      yield take();
    }
    add(chunk.subarray(start));
    afterReturn = text.endsWith('\r');
  }
  if (size > 0) yield take();
}
