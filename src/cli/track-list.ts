// The list of files for `track add --list`.
import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { messageOf, UsageError } from '../config/errors.ts';
import { decodeUserFile } from '../extract/user-text.ts';
import { type Entry, parseSeedList } from './seed-list.ts';

export interface ListedFile {
  line: number;
  url: string;
  name: string | undefined;
  from: string | undefined;
  text: string | undefined;
}

const COLUMNS = {
  name: /^(?:(?:track[ _-]?)?name|название|имя|名称|名前)$/i,
  from: /^(?:(?:from|page|start)(?:[ _-]?(?:url|page))?|страница|页面|ページ)$/i,
  text: /^(?:(?:link[ _-]?)?(?:text|words)|текст(?: ссылки)?)$/i,
};
/** An address may hold spaces, but not after its file's ending. */
const WITH_NOTE = /^(\S+:\/\/[^/]+\/.*?\.(?:[ct]sv|xls[xmb]?|ods|pdf|docx?|zip|xml|json))\s+(?!.*\.\w{2,4}$)/i;

/** With no header: url, name, from, text. The name may come first, if that column tells every row apart. */
function titlesOf({ text, cells = [] }: Entry, startsWithNames: boolean): string[] {
  if (cells[0] === text) return ['url', 'name', 'from', 'text'];
  return startsWithNames && cells[1] === text ? ['name', 'url'] : [];
}

export function parseTrackList(saved: string, fileName: string): ListedFile[] {
  const entries = parseSeedList(saved, fileName);
  const names = new Set(entries.flatMap(({ cells = [] }) => (/\p{L}/u.test(cells[0] ?? '') ? cells[0] : [])));
  return entries.map((entry) => {
    const { line, text, cells = [], header } = entry;
    const titles = header ?? titlesOf(entry, names.size === entries.length);
    const cell = (column: RegExp): string | undefined =>
      cells[titles.findIndex((title, at) => column.test(title) && (column !== COLUMNS.from || cells[at] !== text))] ||
      undefined;
    const name = cell(COLUMNS.name)?.replace(/\s*[/\\]\s*/g, '-');
    return { line, url: WITH_NOTE.exec(text)?.[1] ?? text, name, from: cell(COLUMNS.from), text: cell(COLUMNS.text) };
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
