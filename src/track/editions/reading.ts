// What a downloaded file says.
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { readInputOf } from '../../crawl/fetch/page-fetch.ts';
import { withinLimit } from '../../crawl/read/size-limit.ts';
import type { Extraction } from '../../extract/extraction.ts';
import { mediaTypeOf } from '../../extract/media-type.ts';
import type { Held } from '../held.ts';
import type { Download } from './download.ts';

type Stored = Pick<Download, 'path' | 'name' | 'size' | 'contentType'>;

/** A ZIP or OLE file under a name that says nothing may be a workbook too. */
const MAY_HOLD_CELLS = /excel|spreadsheet|office\+xml|ole-storage|\/zip$/;

/** As much as a crawl would read. The stored name and the bytes say more of the type than a download script does. */
export async function extractFile(
  { config, readers }: Held,
  file: Stored,
  from: string,
): Promise<Extraction | undefined> {
  const settings = config.forUrl(from);
  const maxBytes = Math.max(settings.fetch.maxBytes, settings.fetch.maxDocumentBytes);
  const body = new Uint8Array(await buffer(createReadStream(file.path, { end: maxBytes - 1 })));
  const url = new URL(encodeURIComponent(file.name), from).href;
  const charset = /;\s*charset=.*/i.exec(file.contentType ?? '')?.[0] ?? '';
  const response = { body, contentType: `application/octet-stream${charset}`, truncated: file.size > maxBytes };
  return readers.extract(readInputOf(url, withinLimit(response, url, settings.fetch), settings));
}

/** Null unless the file is a workbook that can be read whole. */
export async function cellsHashOf(held: Held, file: Download, from: string): Promise<string | null> {
  const type = mediaTypeOf(file.head, new URL(encodeURIComponent(file.name), from).href, undefined);
  if (!MAY_HOLD_CELLS.test(type) || /\.zip$/i.test(file.name)) return null;
  return (await extractFile(held, file, from).catch(() => undefined))?.cellsHash ?? null;
}
