import type { Metadata } from '../html/metadata.ts';
import type { Block, Outline } from '../html/outline.ts';
import { LONGEST_TITLE, tidy } from '../tidy.ts';
import { dateInLine } from './list-dates.ts';
import { isMoreText } from './list-furniture.ts';
import type { PlacedLink } from './list-links.ts';
import { type Row, rowsOf } from './list-rows.ts';
import { dateOf, firstOf } from './values.ts';

/** Where a title comes from, worst first. */
export const Source = { none: 0, row: 1, label: 2, words: 3, heading: 4 } as const;

/** What one link and its row say. */
export interface Entry {
  url: string;
  title: string;
  source: number;
  /** The link leads into its page, so its text may name only a section. */
  hasFragment: boolean;
  row: Row;
  date: string | undefined;
  summary: string;
}

interface Line {
  text: string;
  block: Block;
}

const LONGEST_SUMMARY = 600;
const LINES_READ = 12;

function lastBlockOf({ raw, block }: PlacedLink, blocks: Block[]): number {
  let last = block;
  while (last - block < LINES_READ && (blocks[last + 1]?.start ?? raw.end) < raw.end) last++;
  return last;
}

/** The text of a row's lines, between two places in the page's text. */
function linesOf(
  { text, blocks }: Outline,
  { first, end }: Pick<Row, 'first' | 'end'>,
  from: number,
  to: number,
): Line[] {
  return blocks.slice(first, end).flatMap((block) => {
    const start = Math.max(from, block.start);
    const line = tidy(text.slice(start, Math.min(to, block.end, start + LONGEST_SUMMARY + 1)), LONGEST_SUMMARY + 1);
    return /[\p{L}\p{N}]/u.test(line) && !isMoreText(line) ? [{ text: line, block }] : [];
  });
}

/** A link may wrap a whole card. */
function bestLine(lines: Line[]): Line | undefined {
  const isTitle = ({ heading, box }: Block): boolean => heading !== undefined || /title|headline/i.test(box.classes);
  return lines.find(({ block }) => isTitle(block)) ?? lines.toSorted((a, b) => b.text.length - a.text.length)[0];
}

function titleOf(link: PlacedLink, own: Line | undefined, beside: Line[]): [title: string, source: number] {
  if (own) {
    // Lists cut long titles short, and give the whole in `title`.
    const isCut = link.title.includes(own.text.replace(/\s*(?:\.{2,}|…+)$/, ''));
    return [
      isCut && /(?:\.\.|…)$/.test(own.text) ? link.title : own.text,
      own.block.heading ? Source.heading : Source.words,
    ];
  }
  const heading = beside.find(({ block }) => block.heading);
  if (heading) return [heading.text, Source.label];
  const label = link.raw.label?.trim();
  if (label && !isMoreText(label)) return [label, Source.label];
  const line = bestLine(beside);
  return line ? [line.text, Source.row] : ['', Source.none];
}

export function entriesOf(
  targets: { url: string; link: PlacedLink }[],
  outline: Outline,
  { times }: Metadata,
  timezone: string,
): Entry[] {
  const rows = rowsOf(targets, outline, (link) => lastBlockOf(link, outline.blocks));
  const timeAt = new Map(times.toReversed().map(({ block, value }) => [outline.blocks[block], value]));
  return targets.map(({ url, link }, index): Entry => {
    const row = rows[index] as Row;
    const { start, end } = link.raw;
    const dates: string[] = [];
    const undated = (line: Line): Line[] => {
      const found = dateInLine(line.text, timezone);
      if (!found) return [line];
      dates.push(found.date);
      return /\p{L}/u.test(found.rest) ? [{ ...line, text: found.rest }] : [];
    };
    const beside = [...linesOf(outline, row, 0, start), ...linesOf(outline, row, end, Infinity)].flatMap(undated);
    const span = { first: link.block, end: lastBlockOf(link, outline.blocks) + 1 };
    const written = linesOf(outline, span, start, end);
    // In "Minutes of 3 March 2024" the date is part of the title.
    const hasOwnDate =
      written.length > 1 || /^\W?\d{4}[-/.]|\d{4}[-/.]\d\d?[-/.]\d\d?\W?$/.test(written[0]?.text ?? '');
    const within = dates.length === 0 && hasOwnDate ? written.flatMap(undated) : written;
    const own = bestLine(within);
    const [title, source] = titleOf(link, own, beside);
    const stated = firstOf(outline.blocks.slice(row.first, row.end), (block) =>
      dateOf(timeAt.get(block) ?? '', timezone),
    );
    const rest = [...within, ...beside].filter(
      (line) => line !== own && line.text !== title && /\p{L}/u.test(line.text),
    );
    const summary = rest.map(({ text }) => text).join('\n');
    return {
      url,
      title: tidy(title || (written[0]?.text ?? ''), LONGEST_TITLE),
      source,
      hasFragment: link.raw.href.includes('#'),
      row,
      date: stated ?? dates[0],
      summary: summary.length > LONGEST_SUMMARY ? '' : summary,
    };
  });
}
