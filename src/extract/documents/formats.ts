// Hands a document to the reader of its format, which is loaded when first needed.
import { type DocumentType, OLE_SIGNATURE } from '../document-types.ts';
import type { ExtractInput } from '../extraction.ts';
import { damaged, encrypted } from '../unreadable.ts';
import { readDoc } from './doc.ts';
import type { Job } from './draft.ts';
import { propertiesIn } from './dublin-core.ts';
import { EPUB_CONTAINER, readEpub } from './epub.ts';
import { isEncryptedOdf, isOdf, readFlatOdf, readOdf } from './odf.ts';
import { mainPartOf, readOoxml } from './ooxml.ts';
import { OoxmlText } from './ooxml-text.ts';
import { readRtf } from './rtf.ts';
import { walkXml } from './xml-walk.ts';
import { Zip } from './zip.ts';

const WORD_2 = 0xa5db;
const EXCEL_2_TO_8 = [0x009, 0x209, 0x409, 0x809];

/** Gives the ZIP back if it is only an archive. */
async function readZipped(bytes: Buffer, job: Job): Promise<Zip | true> {
  const zip = new Zip(bytes, job.allowance);
  const main = mainPartOf(zip);
  if (main) await readOoxml(zip, main, job);
  else if (isOdf(zip)) readOdf(zip, job);
  else if (isEncryptedOdf(zip)) throw encrypted();
  else if (zip.has(EPUB_CONTAINER)) readEpub(zip, job.draft);
  else if (job.draft.type !== 'zip' && zip.has('[Content_Types].xml')) throw damaged('its main part is missing');
  else return zip;
  return true;
}

async function readOfficeXml(bytes: Buffer, job: Job): Promise<void> {
  const opening = bytes.toString('latin1', 0, 1024);
  if (opening.includes('<office:document')) return readFlatOdf(bytes, job);
  const isWord = opening.includes('<w:wordDocument');
  job.draft.type = isWord ? 'doc' : 'xls';
  job.draft.properties = propertiesIn(bytes.subarray(0, 16_384));
  if (isWord) walkXml(bytes, new OoxmlText(job.draft));
  else (await import('./xls.ts')).readOldWorkbook(bytes, job);
}

/** The oldest Word and Excel files have no container. */
async function readBare(bytes: Buffer, job: Job): Promise<void> {
  const signature = bytes.length > 32 ? bytes.readUInt16LE(0) : 0;
  if (signature === WORD_2) readDoc(bytes, [], undefined, job.draft);
  else if (EXCEL_2_TO_8.includes(signature)) (await import('./xls.ts')).readOldWorkbook(bytes, job);
  else throw damaged(`it is no ${job.draft.type} file`);
}

/** Fills the job's draft. False if the file turns out to be of a kind that we do not read. */
export async function readFormat(input: ExtractInput, { family }: DocumentType, job: Job): Promise<Zip | boolean> {
  const bytes = Buffer.from(input.bytes.buffer, input.bytes.byteOffset, input.bytes.length);
  if (bytes.toString('latin1', 0, 8) === OLE_SIGNATURE) {
    const outcome = await (await import('./ole.ts')).readOle(bytes, job);
    return typeof outcome === 'boolean' ? outcome : readZipped(outcome, job);
  }
  if (family === 'zip') return readZipped(bytes, job);
  if (family === 'pdf') await (await import('./pdf.ts')).readPdf(bytes, job);
  else if (family === 'csv') (await import('./csv.ts')).readCsv(input, job.draft);
  else if (family === 'office-xml') await readOfficeXml(bytes, job);
  else if (family === 'rtf' && bytes.includes('{\\rtf')) await readRtf(bytes, job);
  else await readBare(bytes, job);
  return true;
}
