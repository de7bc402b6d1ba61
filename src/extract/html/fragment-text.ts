import type { Attributes } from '../selector.ts';
import { type MarkupHandler, readMarkup } from './markup.ts';
import { isHidden } from './roles.ts';
import type { Tag } from './tags.ts';
import { TextBuffer } from './text-buffer.ts';

class FragmentReader implements MarkupHandler {
  readonly buffer = new TextBuffer();
  private depth = 0;
  private hiddenAt = 0;
  private preformatted = 0;

  private boundary(tag: Tag): void {
    if (tag.block || tag.name === 'br') this.buffer.endLine();
    else if (tag.apart) this.buffer.separate();
  }

  open(tag: Tag, attributes: Attributes): void {
    this.depth++;
    if (tag.preformatted) this.preformatted++;
    if (this.hiddenAt) return;
    this.boundary(tag);
    if (tag.silent || isHidden(tag, attributes)) this.hiddenAt = this.depth;
  }

  close(tag: Tag): void {
    if (tag.preformatted) this.preformatted--;
    if (this.depth-- === this.hiddenAt) this.hiddenAt = 0;
    if (!this.hiddenAt) this.boundary(tag);
  }

  text(source: string, start: number, end: number): void {
    if (this.hiddenAt) return;
    if (this.preformatted > 0) this.buffer.writePreformatted(source, start, end);
    else this.buffer.write(source, start, end);
  }
}

/** All the visible text of a piece of HTML, a line for each block. */
export function fragmentText(html: string): string {
  const reader = new FragmentReader();
  readMarkup(html, reader);
  return reader.buffer.toString().trimEnd();
}
