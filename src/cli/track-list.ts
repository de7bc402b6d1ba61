// The list of files for `track add --list`.
import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { messageOf, UsageError } from '../config/errors.ts';
import { decodeUserFile } from '../extract/user-text.ts';
import { parseSeedList } from './seed-list.ts';

export interface ListedFile {
  line: number;
  url: string;
  name: string | undefined;
  from: string | undefined;
  text: string | undefined;
}

const COLUMNS = {
  name: /^(?:track[ _-]?)?name$/i,
  from: /^(?:from|page|start)(?:[ _-]?(?:url|page))?$/i,
  text: /^(?:link[ _-]?)?(?:text|words)$/i,
};

/** With no header, the cells of a row that begins with its URL are taken in the order url, name, from, text. */
export function parseTrackList(saved: string, fileName: string): ListedFile[] {
  return parseSeedList(saved, fileName).map(({ line, text: url, cells = [], header }) => {
    const titles = header ?? (cells[0] === url ? ['url', 'name', 'from', 'text'] : []);
    const cell = (column: RegExp): string | undefined =>
      cells[titles.findIndex((title, at) => column.test(title) && (column !== COLUMNS.from || cells[at] !== url))] ||
      undefined;
    return { line, url, name: cell(COLUMNS.name), from: cell(COLUMNS.from), text: cell(COLUMNS.text) };
  });
}

export async function readTrackList(path: string): Promise<ListedFile[]> {
  const bytes = await (path === '-' ? buffer(process.stdin) : readFile(path)).catch((error) => {
    throw new UsageError(
      `cannot read ${path}: ${error.code === 'ENOENT' ? 'there is no such file' : messageOf(error)}`,
    );
  });
  const text = decodeUserFile(bytes);
  if (text.startsWith('PK\x03\x04') || text.includes('\x01'))
    throw new UsageError(`${path} is not a text file; save it as CSV or plain text`);
  return parseTrackList(text, path);
}
