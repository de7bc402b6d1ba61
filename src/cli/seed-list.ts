import { parse } from 'csv-parse/sync';

/** What stands where a seed should, and on which line. */
export interface Entry {
  line: number;
  text: string;
  /** In a spreadsheet: its whole row, and the names of the columns. */
  cells?: string[];
  header?: string[];
  /** Nutch's `key=value` pairs. */
  metadata?: string[];
}

interface Row {
  line: number;
  cells: string[];
}

const SEPARATORS = ['\t', ';', ',', '|'];
/** A header is looked for among this many rows, under any title and notes. */
const HEAD_ROWS = 20;
const HAS_SCHEME = /^<?(?:https?|ftps?|file):\/\//i;
const HOST_LIKE = /^(?:[\p{L}\d-]+\.)+\p{L}{2,}(?:[:/]\S*)?$/u;
/** The best name first: a sheet may have both a "site" and a "URL" column. */
const COLUMN_NAMES = [
  /^(?:(?:seed|start|site|page)[ _-]?)?ur[il]s?$/i,
  /^(?:seed|link|href|loc|web ?site|home ?page|(?:web )?address)(?:e?s)?$/i,
  /^(?:ссылк[аи]|链接|連結|网址|網址|リンク)$/i,
  /^(?:site|domain|host|path)s?$/i,
];

const isComment = (text: string): boolean => /^(?:#|\/\/\s|;\s)/.test(text);

function parseRows(text: string, delimiter: string, quote: '"' | false): Row[] {
  const rows: Row[] = [];
  parse(text, {
    delimiter,
    quote,
    relax_column_count: true,
    ltrim: true,
    comment: '#',
    comment_no_infix: true,
    on_record: (cells, { lines }) => void rows.push({ line: lines, cells }),
  });
  return rows;
}

/** A stray quote must not swallow the lines after it, so a file that has one is read without quoting. */
function quotedRows(text: string, delimiter: string): Row[] | undefined {
  const swallowsSeed = (cell: string): boolean => cell.includes('\n') && /^https?:\/\//m.test(cell);
  try {
    const rows = parseRows(text, delimiter, '"');
    return rows.some(({ cells }) => cells.some(swallowsSeed)) ? undefined : rows;
  } catch {
    return undefined;
  }
}

function rowsOf(text: string, delimiter: string): Row[] {
  return (quotedRows(text, delimiter) ?? parseRows(text, delimiter, false))
    .map(({ line, cells }) => ({ line, cells: cells.map((cell) => cell.trim().replace(/^"|"$/g, '')) }))
    .filter(({ cells }) => cells.some(Boolean));
}

/** The row that names a column of seeds, and that column. Of a title and a header that both might, the later one. */
function headerOf(rows: readonly Row[]): { header: Row; column: number } | undefined {
  const firstSeed = rows.findIndex(({ cells }) => cells.some((cell) => HAS_SCHEME.test(cell)));
  const head = rows.slice(0, firstSeed < 0 ? HEAD_ROWS : Math.min(firstSeed, HEAD_ROWS)).reverse();
  const holdsSeeds = (column: number): boolean =>
    firstSeed < 0 || rows.some(({ cells: { [column]: cell = '' } }) => HAS_SCHEME.test(cell) || HOST_LIKE.test(cell));
  for (const name of COLUMN_NAMES) {
    for (const header of head) {
      const column = header.cells.findIndex((cell) => name.test(cell));
      if (column >= 0 && holdsSeeds(column)) return { header, column };
    }
  }
  return undefined;
}

/** The cell of a row that is most like a seed. */
const likeliest = (cells: readonly string[]): string =>
  cells.find((cell) => HAS_SCHEME.test(cell)) ??
  cells.find((cell) => HOST_LIKE.test(cell)) ??
  cells.find(Boolean) ??
  '';

/** Under the separator that parts the most rows. Of two that tie, the one that is rarer inside a cell. */
function tableOf(text: string): Row[] {
  const parted = (rows: readonly Row[]): number => rows.filter(({ cells }) => cells.length > 1).length;
  const tables = SEPARATORS.filter((separator) => text.includes(separator)).map((separator) => rowsOf(text, separator));
  return tables.length > 0
    ? tables.reduce((best, rows) => (parted(rows) > parted(best) ? rows : best))
    : rowsOf(text, ',');
}

/** Editors turn Nutch's tabs into spaces, which no URL holds. */
const cellsOfLine = (line: string): string[] => line.split(/\t| +(?=nutch\.[\w.]+ *=)/).map((cell) => cell.trim());

function metadataIn(cells: readonly string[]): Pick<Entry, 'metadata'> {
  const metadata = cells.filter((cell) => /^[^=/?#]+=/.test(cell)).map((cell) => cell.replace(/\s#.*$/, ''));
  return metadata.length > 0 ? { metadata } : {};
}

/** A line of a plain list, less its bullet, its comment and Nutch's metadata. A comma inside a URL is part of it. */
function seedsOnLine(line: string): string[] {
  const text = likeliest(cellsOfLine(line))
    .replace(/^(?:[-*•]|\d+[.)])\s+/, '')
    .replace(/\s#.*$/, '')
    .trim();
  const words = text.split(/[,;]?\s+|[,;]$/).filter(Boolean);
  if (words.length > 0 && words.every((word) => HAS_SCHEME.test(word))) return words;
  if (HAS_SCHEME.test(text)) return [text.split(/[,;]\s|\s[-–|]\s/)[0].trim()];
  return [/(?:^|[\s,;"(<])(https?:\/\/[^\s"<>)]+)/i.exec(text)?.[1].replace(/[,;]$/, '') ?? text];
}

/** The entries of a seed list: a URL or path on each line, or a spreadsheet with a column of them. */
export function parseSeedList(saved: string, fileName: string): Entry[] {
  // Excel names its separator in a first line; DOS editors end a file with Ctrl-Z.
  const text = saved
    .replace(/\r\n?/g, '\n')
    .replace(/^"?sep=."?$/m, '')
    .replace(/[\0\u200b\ufeff]/g, '')
    .replaceAll('\x1a', '');
  const rows = tableOf(text);
  const { header, column = 0 } = headerOf(rows) ?? {};
  if (header && header.cells.length > 1) {
    const body = rows.filter(({ line, cells }) => line > header.line && cells.join() !== header.cells.join());
    return body.map(({ line, cells }) => ({ line, text: cells[column] ?? '', cells, header: header.cells }));
  }
  if (!header && /\.[ct]sv$/i.test(fileName))
    return rows.map(({ line, cells }) => ({ line, text: likeliest(cells), cells, ...metadataIn(cells) }));
  // Under a header of one cell there are no columns, and a comma is part of its URL.
  return text.split('\n').flatMap((content, at) => {
    if (at < (header?.line ?? 0) || /^[\s,;]*$/.test(content) || isComment(content.trim())) return [];
    return seedsOnLine(content).map((seed) => ({ line: at + 1, text: seed, ...metadataIn(cellsOfLine(content)) }));
  });
}
