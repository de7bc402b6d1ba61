import { encrypted } from '../unreadable.ts';
import type { Job } from './draft.ts';
import { propertiesIn } from './dublin-core.ts';
import { OdfSheets } from './odf-sheets.ts';
import { type Attributes, walkXml, type XmlVisitor } from './xml-walk.ts';
import type { Zip } from './zip.ts';

const TYPES = new Map(Object.entries({ text: 'odt', spreadsheet: 'ods', presentation: 'odp', drawing: 'odg' }));
const SKIPPED = new Set(
  `tracked-changes note-citation ruby-text binary-data creator date time creator-initials page-number page-count sheet-name
  index-title-template meta settings scripts title desc`.split(/\s+/),
);
const SPACES = new Map(Object.entries({ s: ' ', tab: '\t', 'line-break': '\n' }));
const MAX_SPACES = 1000;

class OdfText implements XmlVisitor {
  readonly #job: Job;
  readonly #isMain: boolean;
  readonly #paragraphs: { text: string; level: number }[] = [];
  /** Notes, comments and frames follow the paragraph or sheet that they interrupt. */
  readonly #asides: string[] = [];
  sheets: OdfSheets | undefined;
  #link: { href: string | undefined; start: number } | undefined;
  #parent = '';
  #inBody = false;
  #inTitle = false;
  #inComment = false;

  constructor(job: Job, isMain: boolean) {
    this.#job = job;
    this.#isMain = isMain;
  }

  open(name: string, attributes: Attributes): 'skip' | undefined {
    const paragraph = this.#paragraphs.at(-1);
    // Within a paragraph, these are fields that show their value. In a header, that is only a sample.
    const isField =
      paragraph && this.#isMain && !this.#inComment && /^(?:title|date|time)$/.test(name) && this.#parent !== 'frame';
    const isPrompt = name === 'frame' && !this.#inBody && attributes.class !== undefined;
    // Around words, it only attaches data to them.
    if (paragraph && name === 'meta') return undefined;
    if ((SKIPPED.has(name) && !isField) || isPrompt || attributes.display === 'false') return 'skip';
    if (this.#parent === 'body' && this.#isMain && TYPES.has(name)) {
      this.#job.draft.type = TYPES.get(name) as string;
      if (name === 'spreadsheet') this.sheets = new OdfSheets(this.#job);
    }
    this.#parent = name;
    this.sheets?.open(name, attributes);
    if (name === 'body') this.#inBody = true;
    else if (name === 'annotation') this.#inComment = true;
    else if (name === 'frame') this.#inTitle = attributes.class === 'title';
    else if (name === 'table-row' && !this.sheets) this.#job.draft.breakRow();
    else if (name === 'a') this.#link = { href: attributes.href, start: paragraph?.text.length ?? 0 };
    else if (name === 'h') this.#paragraphs.push({ text: '', level: Number(attributes['outline-level']) || 1 });
    else if (name === 'p') {
      this.#paragraphs.push({ text: '', level: this.#inTitle || attributes['style-name'] === 'Title' ? 1 : 0 });
    } else if (paragraph && SPACES.has(name)) {
      paragraph.text += SPACES.get(name)?.repeat(Math.min(Math.max(1, Number(attributes.c) || 1), MAX_SPACES));
    }
    return undefined;
  }

  text(text: string): void {
    const paragraph = this.#paragraphs.at(-1);
    if (paragraph) paragraph.text += text.replace(/[\n\r\t]+/g, ' ');
  }

  close(name: string): void {
    const { draft } = this.#job;
    this.sheets?.close(name);
    if (name === 'p' || name === 'h') this.#endParagraph();
    else if (name === 'annotation') this.#inComment = false;
    else if (name === 'frame') this.#inTitle = false;
    else if (name === 'a' && this.#link) {
      // A relative link starts from within the file, as if that were a folder.
      draft.link(this.#link.href?.replace(/^\.\.\//, ''), this.#paragraphs.at(-1)?.text.slice(this.#link.start));
    } else if (name === 'table' || (name === 'table-row' && !this.sheets)) {
      draft.breakRow();
      this.#addAsides();
    } else if (name === 'table-cell' && !this.sheets) draft.endCell();
  }

  #endParagraph(): void {
    const { text, level } = this.#paragraphs.pop() ?? { text: '', level: 0 };
    if (this.#paragraphs.length > 0 || (this.sheets && this.#inComment)) this.#asides.push(text);
    else if (!this.sheets?.take(text)) {
      this.#job.draft.addAt(level, text);
      this.#addAsides();
    }
  }

  #addAsides(): void {
    for (const aside of this.#asides.splice(0)) this.#job.draft.add(aside);
  }
}

function readContent(xml: Uint8Array, job: Job): void {
  const reader = new OdfText(job, true);
  if (!walkXml(xml, reader)) reader.sheets?.cells.lose('the end, which is missing');
  reader.sheets?.cells.finish();
}

export const isOdf = (zip: Zip): boolean =>
  zip.has('content.xml') && (zip.has('mimetype') || zip.has('META-INF/manifest.xml'));

/** Newer versions encrypt the whole package as one member. */
export const isEncryptedOdf = (zip: Zip): boolean =>
  zip.readIfThere('META-INF/manifest.xml')?.includes(':encryption-data') === true;

export function readOdf(zip: Zip, job: Job): void {
  job.draft.type = 'odt';
  if (isEncryptedOdf(zip)) throw encrypted();
  job.draft.properties = propertiesIn(zip.readIfThere('meta.xml'));
  readContent(zip.read('content.xml'), job);
  // Headers and footers are among the styles; charts and other objects have folders of their own.
  for (const name of zip.names.filter((name) => name === 'styles.xml' || name.endsWith('/content.xml'))) {
    walkXml(zip.read(name), new OdfText(job, false));
  }
}

/** OpenDocument as one XML file. */
export function readFlatOdf(xml: Uint8Array, job: Job): void {
  job.draft.properties = propertiesIn(xml);
  readContent(xml, job);
}
