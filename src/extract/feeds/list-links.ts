import type { RawLink } from '../html/links.ts';
import type { MarkupHandler } from '../html/markup.ts';
import type { Box } from '../html/outline.ts';
import { PageReader, Selection } from '../html/page-reader.ts';
import type { Tag } from '../html/tags.ts';
import type { Attributes, Matcher } from '../selector.ts';

/** A link, with where it lies in the page. */
export interface PlacedLink {
  raw: RawLink;
  box: Box;
  /** The index of the block in which it starts. */
  block: number;
  classes: string;
  title: string;
  /** Whether the selector matches the link itself, or an element around it. */
  selected: 'itself' | 'within' | undefined;
}

const MAX_LINKS = 50_000;

/** Reads a page as usual, and notes where each `<a>` lies. */
export class ListReader implements MarkupHandler {
  readonly page: PageReader;
  readonly links: PlacedLink[] = [];
  private readonly selection: Selection | undefined;
  private depth = 0;
  private selectedAt = 0;

  constructor(select: Matcher | undefined, drop: Matcher | undefined) {
    this.page = new PageReader(undefined, drop);
    this.selection = select && new Selection(select);
  }

  open(tag: Tag, attributes: Attributes): void {
    const { page } = this;
    const matches = this.selection?.enter(tag, attributes, ++this.depth);
    if (matches) this.selectedAt ||= this.depth;
    const known = page.links.length;
    page.open(tag, attributes);
    const raw = page.links[known];
    if (!raw || tag.name !== 'a' || this.links.length === MAX_LINKS) return;
    const { currentBox: box, position: block } = page.outline;
    const [classes = '', title = ''] = [attributes.get('class'), attributes.get('title')];
    const within = this.selectedAt ? 'within' : undefined;
    this.links.push({ raw, box, block, classes, title, selected: matches ? 'itself' : within });
  }

  close(tag: Tag, stated: boolean): void {
    if (this.selection && this.depth-- === this.selectedAt) this.selectedAt = 0;
    this.page.close(tag, stated);
  }

  text(source: string, start: number, end: number): void {
    this.page.text(source, start, end);
  }
}
