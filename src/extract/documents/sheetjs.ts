import { createRequire } from 'node:module';

/** Its CommonJS build brings the code pages that Excel 5 and 95 need. */
export const sheetjs = createRequire(import.meta.url)('@e965/xlsx') as typeof import('@e965/xlsx');

const SHORT_DATE = 14;

/** Excel shows this format in the reader's own way, so it is given in the one that is never ambiguous. */
const SHORT_DATE_FORMAT = 'yyyy-mm-dd';

/** A number as its cell shows it. `format` is a pattern, or the number of a built-in one. */
export function formatNumber(value: number, format: string | number, date1904: boolean): string {
  // General would round a long id or phone number to 1.23457E+11.
  if (format === 0 || /^general$/i.test(String(format))) return String(Number(value.toPrecision(15)));
  try {
    const isShortDate = format === SHORT_DATE || format === 'm/d/yy';
    return sheetjs.SSF.format(isShortDate ? SHORT_DATE_FORMAT : withLiteralsQuoted(format), value, { date1904 });
  } catch {
    return String(value);
  }
}

/** The formatter refuses the bare dots of `dd.mm.yyyy` and the bare kanji of `yyyy年m月`. */
function withLiteralsQuoted(format: string | number): string | number {
  if (typeof format === 'number') return format;
  return format.replace(/"[^"]*"|\[[^\]]*\]|[\\_*].|((?<=[dmy])\.|[^ -~]+)/gi, (all, bare) =>
    bare ? `"${bare}"` : all,
  );
}
