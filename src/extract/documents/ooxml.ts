import { damaged } from '../unreadable.ts';
import type { Job } from './draft.ts';
import { propertiesIn } from './dublin-core.ts';
import { OoxmlPackage } from './ooxml-package.ts';
import { partsOfKind, relationsOf } from './package-parts.ts';
import { elementsNamed, walkXml } from './xml-walk.ts';
import type { Zip } from './zip.ts';

const USUAL_MAIN_PARTS = ['word/document.xml', 'xl/workbook.xml', 'xl/workbook.bin', 'ppt/presentation.xml'];

/** A style's id is in the author's language, but the name of a built-in one is always in English. */
function headingLevels(styles: Uint8Array | undefined): Map<string | undefined, number> {
  const levels = new Map<string | undefined, number>();
  let id: string | undefined;
  walkXml(styles, {
    open(name, { styleId, val = '' }) {
      if (name === 'style') id = styleId;
      if (name === 'name' && /^(?:heading \d|title)$/i.test(val)) levels.set(id, Number(val.at(-1)) || 1);
      if (name === 'outlineLvl' && id && Number(val) < 9) levels.set(id, Number(val) + 1);
    },
  });
  return levels;
}

async function readSlides(parts: OoxmlPackage, main: string): Promise<void> {
  const relations = relationsOf(parts.zip, main);
  const inOrder = elementsNamed(parts.zip.read(main), 'sldId').flatMap(({ rid }) => relations.get(rid)?.target ?? []);
  for (const slide of inOrder) await parts.readPart(slide);
}

/** The main part of a Word, Excel or PowerPoint file, if the ZIP is one. */
export function mainPartOf(zip: Zip): string | undefined {
  if (!zip.has('[Content_Types].xml') && !zip.has('_rels/.rels')) return undefined;
  const stated = partsOfKind(relationsOf(zip, ''), 'officeDocument');
  return [...stated, ...USUAL_MAIN_PARTS].find((part) => zip.has(part));
}

export async function readOoxml(zip: Zip, main: string, job: Job): Promise<void> {
  const { draft } = job;
  const parts = new OoxmlPackage(zip, job);
  const [core = 'docProps/core.xml'] = partsOfKind(relationsOf(zip, ''), 'core-properties');
  draft.properties = propertiesIn(zip.readIfThere(core));
  if (/^xl\/|workbook/i.test(main)) {
    draft.type = 'xlsx';
    if (main.endsWith('.bin')) (await import('./xls.ts')).readOldWorkbook(zip.bytes, job);
    else await (await import('./xlsx.ts')).readXlsx(parts, main);
  } else if (/^ppt\/|presentation/i.test(main)) {
    draft.type = 'pptx';
    await readSlides(parts, main);
  } else if (/^word\/|document/i.test(main)) {
    draft.type = 'docx';
    const [styles] = partsOfKind(relationsOf(zip, main), 'styles');
    await parts.readPart(main, { levels: headingLevels(zip.readIfThere(styles)) });
  } else throw damaged('it holds no document, workbook or presentation');
}
