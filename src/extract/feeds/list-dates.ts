import { dateOf } from './values.ts';

const DAY = [
  '\\d{4} ?[-/.年년] ?\\d\\d? ?[-/.月월] ?\\d\\d?(?!\\d)[日일]?',
  '\\d\\d?[-/.]\\d\\d?[-/.]\\d{4}',
  '\\d\\d?(?:st|nd|rd|th|er|\\.)?[ -](?:de )?\\p{L}{3,10}\\.?,?[ -](?:de )?\\d{4}',
  '\\p{L}{3,10}\\.? \\d\\d?(?:st|nd|rd|th)?,? \\d{4}',
  '(?:令和|平成) ?(?:\\d\\d?|元)年 ?\\d\\d?月 ?\\d\\d?日',
].join('|');
const DATE = new RegExp(`(?<![\\da-z])(?:${DAY})(?!\\d)(?:,? \\d\\d?:\\d\\d(?::\\d\\d)?(?: ?[ap]m\\b)?)?`, 'giu');
const YEAR_BEFORE_ERA: Record<string, number> = { 令和: 2018, 平成: 1988 };
/** With more words than this around it, a date is part of a sentence. */
const LONGEST_LABEL = 40;

function withoutEra(date: string): string {
  return date.replace(/^(令和|平成) ?(\d+|元)/, (_, era: string, year: string) =>
    String((YEAR_BEFORE_ERA[era] as number) + (Number(year) || 1)),
  );
}

/** The date that a line plainly gives, and the line without it. */
export function dateInLine(line: string, timezone: string): { date: string; rest: string } | undefined {
  const text = line.replace(/[０-９]/g, (digit) => digit.normalize('NFKC'));
  for (const { 0: written, index } of text.matchAll(DATE)) {
    const [before, after] = [line.slice(0, index), line.slice(index + written.length)];
    const isAtEdge = !/\p{L}/u.test(before) || !/\p{L}/u.test(after);
    const date = isAtEdge || before.length + after.length <= LONGEST_LABEL ? dateOf(withoutEra(written), timezone) : '';
    if (date)
      return { date, rest: `${before.replace(/[[(（【]\s*$/, '')} ${after.replace(/^\s*[\])）】]/, '')}`.trim() };
  }
  return undefined;
}
