// The container of Word, Excel and PowerPoint before 2007, and of their later files when encrypted.
import CFB from 'cfb';
import { encrypted } from '../unreadable.ts';
import { openPackage, openWorkbook } from './default-password.ts';
import { readDoc } from './doc.ts';
import type { Job } from './draft.ts';
import { packagedFile } from './ole-objects.ts';
import { readSummary } from './ole-properties.ts';
import { readPpt } from './ppt.ts';

const STREAM = 2;

/** By path in lower case, without the root's name. */
function streamsOf(bytes: Buffer): Map<string, Buffer> {
  const { FullPaths, FileIndex } = CFB.read(bytes, { type: 'buffer' });
  const streams = new Map<string, Buffer>();
  for (const [i, { type, content }] of FileIndex.entries()) {
    if (type !== STREAM || !content) continue;
    const path = FullPaths[i].slice(FullPaths[i].indexOf('/') + 1).toLowerCase();
    streams.set(path, Buffer.isBuffer(content) ? content : Buffer.from(content));
  }
  return streams;
}

/** An embedded object is a folder of streams, which make a file of their own. */
function fileFrom(streams: Map<string, Buffer>, folder: string): Uint8Array {
  const container = CFB.utils.cfb_new();
  for (const [path, content] of streams) {
    if (path.startsWith(folder)) CFB.utils.cfb_add(container, path.slice(folder.length), content);
  }
  return CFB.write(container, { type: 'buffer' });
}

/** False if it is some other kind of OLE file, and the ZIP if it only holds one in encrypted form. */
export async function readOle(bytes: Buffer, job: Job): Promise<boolean | Buffer> {
  const { draft } = job;
  const streams = streamsOf(bytes);
  const locked = streams.get('encryptedpackage');
  if (locked) return openPackage(streams.get('encryptioninfo'), locked);
  const { codePage, ...properties } = readSummary(streams.get('\x05summaryinformation'));
  draft.properties = properties;
  const word = streams.get('worddocument');
  const workbook = streams.get('workbook') ?? streams.get('book');
  // A file for both PowerPoint 95 and 97 keeps the newer version in a folder.
  const slidesAt = streams.has('pp97_dualstorage/powerpoint document') ? 'pp97_dualstorage/' : '';
  const slides = streams.get(`${slidesAt}powerpoint document`);
  const wrapped = streams.get('package') ?? streams.get('contents') ?? streams.get('package_stream');
  const native = streams.get('\x01ole10native');
  const attached = native && packagedFile(native.subarray(4));
  if (word) {
    draft.type = 'doc';
    readDoc(word, [streams.get('0table'), streams.get('1table')], codePage, draft);
  } else if (workbook) {
    draft.type = 'xls';
    const { readOldWorkbook, readSheetMargins } = await import('./xls.ts');
    const plain = openWorkbook(workbook);
    readOldWorkbook(plain === workbook ? bytes : plain, job);
    readSheetMargins(plain, draft);
  } else if (slides) {
    draft.type = 'ppt';
    if (streams.has('encryptedsummary')) throw encrypted();
    await readPpt(slides, streams.get(`${slidesAt}current user`), job);
  } else if (wrapped && /^(?:PK|%P)/.test(wrapped.toString('latin1', 0, 2))) await job.embed('object', () => wrapped);
  else if (attached) await job.embed(attached.name, () => attached.bytes);
  else return false;

  const objects = [...streams.keys()].flatMap((path) => /^(?:objectpool\/[^/]+|mbd[\da-f]+)\//.exec(path) ?? []);
  for (const folder of new Set(objects)) await job.embed('object', () => fileFrom(streams, folder));
  return true;
}
