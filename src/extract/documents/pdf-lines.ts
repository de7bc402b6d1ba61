// A PDF has only glyphs at places. This makes paragraphs of them.

export interface PdfItem {
  str: string;
  dir: string;
  transform: number[];
  width: number;
  hasEOL: boolean;
}

export interface Paragraph {
  text: string;
  /** The size of its type. */
  size: number;
}

interface Line extends Paragraph {
  /** Along the direction of writing. */
  start: number;
  end: number;
  /** Across it. */
  baseline: number;
  isVertical: boolean;
}

const UNSPACED = '[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\u3001-\\u303f\\u30fb\\u30fc\\uff01-\\uff60]';
const SPACE_WITHIN = new RegExp(`(?<=${UNSPACED}) +(?=${UNSPACED})`, 'gu');
/** Fonts often map a kanji to the radical that looks the same, and have ligatures and upright punctuation. */
const LOOKALIKES = /[\u2f00-\u2fd5\ufb00-\ufb06\ufe10-\ufe19\ufe30-\ufe48]/g;
const LIST_ITEM = /^(?:[•◦▪■●○‣*–-]\s|\d{1,3}[.)]\s)/;

function linesOf(items: readonly PdfItem[]): Line[] {
  const lines: Line[] = [];
  let line: Line | undefined;
  for (const { str, dir, transform, width, hasEOL } of items) {
    const [a, b, c, d, x, y] = transform;
    const [scale, size, isVertical] = [Math.hypot(a, b) || 1, Math.hypot(c, d), dir === 'ttb'];
    const [start, baseline] = [(a * x + b * y) / scale, (a * y - b * x) / scale];
    if (str.trim()) {
      const height = Math.max(size, line?.size ?? 0);
      if (line && !isVertical && Math.abs(baseline - line.baseline) > 0.7 * height) line = undefined;
      if (!line) {
        line = { text: '', size, start, end: start, baseline, isVertical };
        lines.push(line);
      }
      // Text that is drawn apart, as in a form or a table, may come with no space.
      if (!isVertical && dir !== 'rtl' && (start - line.end > height || start < line.start - height)) line.text += ' ';
      if (str.length > line.text.length) line.size = size;
      line.end = start + width;
    }
    if (line) line.text += str;
    if (hasEOL) line = undefined;
  }
  return lines;
}

/** A paragraph goes on when the next line is close below, in the same type, and this one had no room left. */
function continues(line: Line, next: Line): boolean {
  if (Math.abs(line.size - next.size) > 0.1 * line.size || LIST_ITEM.test(next.text)) return false;
  if (line.isVertical && next.isVertical) return !/[。」]\s*$/.test(line.text);
  const drop = line.baseline - next.baseline;
  if (drop <= 0 || drop > 2.1 * line.size) return false;
  // Vertical writing that is drawn a character at a time.
  if (line.text.trim().length === 1 && next.text.trim().length === 1) return true;
  const isFull = line.end >= next.end - 6 * line.size && line.end - line.start > 8 * line.size;
  return (
    isFull && !(/[.!?:。！？]\s*$/.test(line.text) && (drop > 1.5 * line.size || next.start > line.start + line.size))
  );
}

export function paragraphsOf(items: readonly PdfItem[]): Paragraph[] {
  const groups: Line[][] = [];
  for (const line of linesOf(items)) {
    const group = groups.at(-1);
    if (group && continues(group[group.length - 1], line)) group.push(line);
    else groups.push([line]);
  }
  return groups.map((lines) => ({
    size: lines[0].size,
    text: lines
      .map(({ text }) => text.trim())
      .join('\n')
      .replace(/(?<=\p{Ll})[-\u2010]\n(?=\p{Ll})|\u00ad\n/gu, '')
      .replace(/(?<=\S-)\n/g, '')
      .replaceAll('\n', ' ')
      .replace(LOOKALIKES, (character) => character.normalize('NFKC'))
      .replace(SPACE_WITHIN, ''),
  }));
}

/** The first page's largest type, if it stands out from the body. */
export function headlineAmong(paragraphs: readonly Paragraph[]): string | undefined {
  const worded = paragraphs.filter(({ text }) => /\p{L}.*\p{L}/u.test(text));
  if (worded.length < 2) return undefined;
  const body = worded.reduce((longest, next) => (next.text.length > longest.text.length ? next : longest));
  const largest = worded.reduce((best, next) => (next.size > best.size * 1.02 ? next : best));
  const smallest = worded.reduce((least, next) => Math.min(least, next.size), largest.size);
  const isProminent = largest.size > 1.15 * (largest === body ? smallest * 1.3 : body.size);
  return isProminent && largest.text.length <= 200 ? largest.text : undefined;
}
