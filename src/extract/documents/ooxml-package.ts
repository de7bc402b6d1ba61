import type { Job } from './draft.ts';
import { OoxmlText, type PartContext } from './ooxml-text.ts';
import { partsOfKind, relationsOf } from './package-parts.ts';
import { walkXml } from './xml-walk.ts';
import type { Zip } from './zip.ts';

const WITH_TEXT =
  'drawing diagramData chart chartUserShapes footnotes endnotes notesSlide comments header footer'.split(' ');
const TEMPLATES = ['slideLayout', 'slideMaster'];
const EMBEDDED = ['aFChunk', 'package', 'oleObject'];

/** Reads the parts of an Office file, each once, with all that they refer to. */
export class OoxmlPackage {
  readonly zip: Zip;
  readonly job: Job;
  readonly #seen = new Set<string>();

  constructor(zip: Zip, job: Job) {
    this.zip = zip;
    this.job = job;
  }

  #isNew(part: string): boolean {
    return this.zip.has(part) && !this.#seen.has(part) && Boolean(this.#seen.add(part));
  }

  async readPart(part: string, context: PartContext = {}): Promise<void> {
    if (this.job.draft.isFull || !this.#isNew(part)) return;
    const relations = relationsOf(this.zip, part);
    walkXml(this.zip.read(part), new OoxmlText(this.job.draft, { ...context, relations }));
    // A chart's workbook only repeats its labels.
    if (!/\/charts\//.test(part)) await this.readRelated(part);
  }

  async readRelated(part: string): Promise<void> {
    const relations = relationsOf(this.zip, part);
    for (const related of partsOfKind(relations, ...WITH_TEXT)) await this.readPart(related);
    for (const related of partsOfKind(relations, ...TEMPLATES)) {
      if (!/slideMasters\//.test(part)) await this.readPart(related, { isTemplate: true });
    }
    for (const related of partsOfKind(relations, ...EMBEDDED)) {
      // An OLE object is named `.bin`, as programs are, which are not read.
      if (this.#isNew(related)) await this.job.embed(related.replace(/\.bin$/i, ''), () => this.zip.read(related));
    }
  }
}
