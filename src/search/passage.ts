const ELLIPSIS = '…';
/** How far a cut may move to fall between words. */
const REACH = 24;
const SENTENCE_END = /[.!?]\s+|[。！？\n]\s*/g;
const WIDE = /[\u2e80-\ud7ff\uf900-\ufaff\uff01-\uff60]/g;

/** How many units of the text around an offset fill so many columns. */
export function unitsFor(columns: number, text: string, offset: number): number {
  const sample = text.slice(Math.max(0, offset - columns / 8), offset + columns / 2);
  const wideShare = 1 - sample.replace(WIDE, '').length / sample.length || 0;
  return Math.round(columns / (1 + wideShare));
}

/**
 * At most `length` units of the text, on one line, with an ellipsis where a sentence is cut. It shows the place
 * `focus`, after at most `lead` units, and starts no earlier than `floor`.
 */
export function cutPassage(text: string, focus: number, lead: number, length: number, floor = 0): string {
  const { start, isClean } = findStart(text, focus, Math.max(floor, focus - lead), floor);
  const head = isClean ? '' : ELLIPSIS;
  // Runs of white space shrink, so more is read than is shown.
  const end = start + length * 4;
  const line = head + oneLine(text.slice(start, end));
  if (line.length <= length && end >= text.length) return line;
  const room = Math.min(line.length, length) - ELLIPSIS.length;
  if (room <= head.length) return '';
  const space = line.lastIndexOf(' ', room);
  const cut = space > head.length && space >= room - Math.min(REACH, room / 2) ? space : characterStart(line, room);
  const shown = line.slice(0, cut).trimEnd();
  return /[.!?。！？]$/.test(shown) ? shown : shown + ELLIPSIS;
}

/** The start of the focus's sentence if it is near enough, else of a word. */
function findStart(text: string, focus: number, earliest: number, floor: number): { start: number; isClean: boolean } {
  const before = text.slice(earliest, focus);
  const sentence = [...before.matchAll(SENTENCE_END)].at(-1);
  if (sentence) return { start: earliest + sentence.index + sentence[0].length, isClean: true };
  if (earliest === floor || text[earliest - 1] === '\n') return { start: earliest, isClean: true };
  const space = before.slice(0, REACH).search(/\s/);
  return { start: space >= 0 ? earliest + space + 1 : characterStart(text, earliest), isClean: false };
}

/** Steps back so as not to part a surrogate pair, or a letter from its marks. */
function characterStart(text: string, offset: number): number {
  let at = offset;
  while (at > 0 && offset - at < REACH && /[\udc00-\udfff\p{M}\uff9e\uff9f]/u.test(text[at] ?? '')) at--;
  return at;
}

function oneLine(text: string): string {
  // Leaving single spaces alone makes this several times as fast.
  return text.replace(/[\s\p{Cc}]{2,}|[^\S ]|\p{Cc}/gu, ' ').trim();
}
