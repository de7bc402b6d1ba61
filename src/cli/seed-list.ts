import { parse } from 'csv-parse/sync';

/** What stands where a seed should, and on which line. */
export interface Entry {
  line: number;
  text: string;
}

interface Row {
  line: number;
  cells: string[];
}

const SEPARATORS = [',', ';', '\t', '|'];
/** A header is looked for among this many rows, under any title and notes. */
const HEAD_ROWS = 20;
const HAS_SCHEME = /^<?(?:https?|file):\/\//i;
const HOST_LIKE = /^(?:[\p{L}\d-]+\.)+\p{L}{2,}(?:[:/]\S*)?$/u;
/** The best name first: a sheet may have both a "site" and a "URL" column. */
const COLUMN_NAMES = [
  /^(?:(?:seed|start|site|page)[ _-]?)?ur[il]s?$/i,
  /^(?:seed|link|href|loc|web ?site|home ?page|(?:web )?address)(?:e?s)?$/i,
  /^(?:site|domain|host|path)s?$/i,
];

const isComment = (text: string): boolean => /^(?:#|\/\/\s|;\s)/.test(text);

function rowsOf(text: string, delimiter: string): Row[] | undefined {
  const rows: Row[] = [];
  try {
    parse(text, {
      delimiter,
      relax_quotes: true,
      relax_column_count: true,
      ltrim: true,
      comment: '#',
      comment_no_infix: true,
      on_record: (cells, { lines }) => void rows.push({ line: lines, cells: cells.map((cell) => cell.trim()) }),
    });
  } catch {
    // A quote that is never closed: this is no table.
    return undefined;
  }
  return rows.filter(({ cells }) => cells.some(Boolean));
}

function underHeader(rows: readonly Row[]): Entry[] | undefined {
  for (const [at, { cells }] of rows.slice(0, HEAD_ROWS).entries()) {
    if (cells.some((cell) => HAS_SCHEME.test(cell))) return undefined;
    const column = COLUMN_NAMES.map((name) => cells.findIndex((cell) => name.test(cell))).find((found) => found >= 0);
    if (column === undefined) continue;
    const body = rows.slice(at + 1).filter((row) => row.cells.join() !== cells.join());
    return body.map(({ line, cells }) => ({ line, text: cells[column] ?? '' }));
  }
  return undefined;
}

/** The cell of a row that is most like a seed. */
const likeliest = (cells: readonly string[]): string =>
  cells.find((cell) => HAS_SCHEME.test(cell)) ??
  cells.find((cell) => HOST_LIKE.test(cell)) ??
  cells.find(Boolean) ??
  '';

/** Under the separator that parts the most rows. A tab wins ties, since URLs can hold all the others. */
function tableOf(text: string): Row[] | undefined {
  const parted = (rows: readonly Row[]): number => rows.filter(({ cells }) => cells.length > 1).length;
  const tables = SEPARATORS.toSorted((a, b) => Number(b === '\t') - Number(a === '\t'))
    .filter((separator) => separator === ',' || text.includes(separator))
    .map((separator) => rowsOf(text, separator) ?? []);
  const best = tables.reduce((best, rows) => (parted(rows) > parted(best) || best.length === 0 ? rows : best));
  return best.length > 0 ? best : undefined;
}

/** A line of a plain list, less its bullet, its comment and Nutch's metadata. A comma inside a URL is part of it. */
function seedsOnLine(line: string): string[] {
  const text = likeliest(line.split('\t').map((cell) => cell.trim()))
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
    .replace(/[\u200b\ufeff]/g, '')
    .replaceAll('\x1a', '');
  const rows = tableOf(text);
  const headed = rows && underHeader(rows);
  const isSheet = /\.[ct]sv$/i.test(fileName);
  // A header over one column says nothing about separators: the commas below it are inside URLs.
  const hasColumns = rows?.some(({ cells }) => cells.length > 1 && !cells.some((cell) => HAS_SCHEME.test(cell)));
  if (headed && hasColumns) return headed;
  if (rows && isSheet && !headed) return rows.map(({ line, cells }) => ({ line, text: likeliest(cells) }));
  const firstLine = headed ? (headed[0]?.line ?? Number.POSITIVE_INFINITY) : 1;
  return text.split('\n').flatMap((content, at) => {
    if (at + 1 < firstLine || /^[\s,;]*$/.test(content) || isComment(content.trim())) return [];
    return seedsOnLine(content).map((seed) => ({ line: at + 1, text: seed }));
  });
}
