import type { Attributes } from '../selector.ts';
import { linkIn } from './link-targets.ts';
import type { MarkupHandler } from './markup.ts';
import type { Tag } from './tags.ts';
import { TextBuffer } from './text-buffer.ts';

export interface Span {
  start: number;
  end: number;
}

interface Place {
  href: string;
  label: string;
  /** In `all`, as are `column` and `heading`. */
  words: Span;
  /** In `plain`. */
  row?: Span;
  column: Span | undefined;
  heading: Span | undefined;
}

interface Table {
  headers: Span[];
  rows: number;
  column: number;
}

interface Element {
  plain: Span;
  all: Span;
  /** Where the links inside it begin among those that have no row yet. */
  firstWaiting: number;
  link?: Place;
}

const ROWS = new Set(['tr', 'li', 'p', 'dd', 'dt']);
const HEADINGS = new Set(['caption', 'summary', 'legend']);
const UNREAD = new Set(['script', 'style', 'template', 'svg', 'title', 'textarea']);
/** A box with more words or links than this is a section of the page and not a card. */
const LONGEST_CARD = 400;
const MOST_CARD_LINKS = 8;
const WIDEST_TABLE = 100;

/** Notes where each link stands, as spans of the page's text. */
export class LinkPlaces implements MarkupHandler {
  readonly all = new TextBuffer();
  /** The text outside links. */
  readonly plain = new TextBuffer();
  readonly links: Place[] = [];
  title = '';
  base: string | undefined;
  private readonly elements: Element[] = [];
  private readonly tables: Table[] = [];
  private readonly waiting: Place[] = [];
  private heading: Span | undefined;
  private link: Place | undefined;
  private unread: { depth: number; isTitle: boolean } | undefined;

  open(tag: Tag, attributes: Attributes): void {
    this.separate(tag);
    const all = { start: this.all.length, end: this.all.length };
    const element: Element = { all, plain: { start: this.plain.length, end: 0 }, firstWaiting: this.waiting.length };
    const depth = this.elements.push(element);
    if (UNREAD.has(tag.name)) this.unread ??= { depth, isTitle: tag.name === 'title' && !this.title };
    if (this.unread) return;
    if (tag.name === 'base') this.base ??= attributes.get('href');
    if (tag.name === 'img' && this.link) this.link.label ||= attributes.get('alt') ?? '';
    if (tag.tablePart) this.enterTable(tag, attributes, all);
    const target = linkIn(tag, attributes);
    // An option's end tag may be left out.
    if (target || tag.name === 'option') this.endLink();
    if (!target) return;
    const table = this.tables.at(-1);
    const header = table?.headers[table.column - 1];
    // A link in the first row has no header above it.
    const column = table && table.rows > 1 ? header : undefined;
    element.link = this.link = { ...target, words: { ...all }, column, heading: this.heading };
    this.links.push(element.link);
    this.waiting.push(element.link);
  }

  private endLink(): void {
    if (this.link) this.link.words.end = this.all.length;
    this.link = undefined;
  }

  private enterTable(tag: Tag, attributes: Attributes, cell: Span): void {
    if (tag.name === 'table') this.tables.push({ headers: [], rows: 0, column: 0 });
    const table = this.tables.at(-1);
    if (!table) return;
    if (tag.name === 'tr') [table.rows, table.column] = [table.rows + 1, 0];
    if (tag.name !== 'td' && tag.name !== 'th') return;
    const end = Math.min(table.column + Math.max(1, Number(attributes.get('colspan')) || 1), WIDEST_TABLE);
    const isHeader = table.rows === 1 && tag.name === 'th';
    for (; table.column < end; table.column++) if (isHeader) table.headers[table.column] = cell;
  }

  close(tag: Tag): void {
    if (this.unread?.depth === this.elements.length) this.unread = undefined;
    const element = this.elements.pop();
    if (!element) return;
    [element.all.end, element.plain.end] = [this.all.length, this.plain.length];
    if (element.link === this.link) this.endLink();
    if (tag.name === 'table' && !this.unread) this.tables.pop();
    if ((tag.level > 0 || HEADINGS.has(tag.name)) && element.all.end > element.all.start) this.heading = element.all;
    if (tag.block && tag.name !== 'td' && tag.name !== 'th') this.placeLinks(tag, element);
    this.separate(tag);
  }

  /** A link's row is the smallest box around it that has words of its own. */
  private placeLinks(tag: Tag, { plain, firstWaiting }: Element): void {
    const length = plain.end - plain.start;
    const isCrowded = this.waiting.length - firstWaiting > MOST_CARD_LINKS;
    if (length < 3 && !isCrowded && tag.name !== 'li' && tag.name !== 'tr') return;
    const links = this.waiting.splice(firstWaiting);
    const isRow = (ROWS.has(tag.name) && !isCrowded) || (length <= LONGEST_CARD && (tag.name === 'tr' || !isCrowded));
    if (isRow && tag.name !== 'body') for (const link of links) link.row = plain;
  }

  private separate(tag: Tag): void {
    if (tag.block || tag.apart || tag.name === 'br' || tag.name === 'option') this.all.separate();
    else if (tag.name !== 'a') return;
    this.plain.separate();
  }

  text(source: string, start: number, end: number): void {
    if (this.unread?.isTitle) this.title += source.slice(start, end);
    if (this.unread) return;
    this.all.write(source, start, end);
    if (!this.link) this.plain.write(source, start, end);
  }
}
