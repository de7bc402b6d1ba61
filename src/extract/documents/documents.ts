// Reads a document, and the files that are packed in it.

import { constants, gunzipSync } from 'node:zlib';
import { messageOf } from '../../config/errors.ts';
import { PluginError } from '../../config/plugin-set.ts';
import { isAssetUrl } from '../../url/scope.ts';
import { type DocumentType, documentTypeOf } from '../document-types.ts';
import type { ExtractInput, Extraction } from '../extraction.ts';
import { mediaTypeOf, titleByName } from '../media-type.ts';
import { readsDocument } from '../parser-plugin.ts';
import { LONGEST_TITLE, tidy } from '../tidy.ts';
import { damaged, overSizeLimit, Unreadable } from '../unreadable.ts';
import { Draft, type Job } from './draft.ts';
import { extractionOf } from './finish.ts';
import { readFormat } from './formats.ts';
import { Allowance, MAX_CHARACTERS, MAX_MEMBERS, MAX_NESTING } from './limits.ts';
import { unpackWithin, Zip } from './zip.ts';

/** Reads what is no document, such as a web page in a ZIP. */
type ReadOther = (input: ExtractInput, mediaType: string) => Promise<Extraction | undefined>;

interface Nest {
  readOther: ReadOther;
  allowance: Allowance;
  depth: number;
}

const SYSTEM_FILE = /(?:^|\/)(?:__MACOSX\/|\.|~\$|Thumbs\.db$)/;
/** Markup takes up more bytes than the text in it. */
const MAX_PAGE_BYTES = 4 * MAX_CHARACTERS;

const urlOfMember = (name: string): string =>
  `file:///${name.toWellFormed().split('/').map(encodeURIComponent).join('/')}`;

function readInner(outer: ExtractInput, url: string, bytes: Uint8Array, nest: Nest): Promise<Extraction | undefined> {
  if (nest.depth >= MAX_NESTING) throw new Unreadable('too-large', `It is packed more than ${MAX_NESTING} deep.`);
  const input = { ...outer, url, bytes, contentType: undefined };
  const mediaType = mediaTypeOf(bytes, url, undefined);
  const type = documentTypeOf(mediaType);
  if (type && readsDocument(type, input.plugins)) return readNested(input, type, { ...nest, depth: nest.depth + 1 });
  return nest.readOther(
    { ...input, bytes: bytes.subarray(0, MAX_PAGE_BYTES), truncated: input.truncated || bytes.length > MAX_PAGE_BYTES },
    mediaType,
  );
}

/** Gives the reason if the member cannot be read. */
async function addMember(
  name: string,
  load: () => Uint8Array,
  input: ExtractInput,
  draft: Draft,
  nest: Nest,
): Promise<Unreadable | undefined> {
  const url = urlOfMember(name);
  if (draft.isFull || isAssetUrl(url)) return undefined;
  if (--nest.allowance.members < 0) return void draft.omissions.add(`the files after the first ${MAX_MEMBERS}`);
  try {
    const inner = await readInner({ ...input, fileName: undefined }, url, load(), nest);
    if (!inner) return undefined;
    if (inner.title !== titleByName({ url }) && !inner.text.includes(inner.title)) draft.add(inner.title);
    draft.append(inner);
    draft.add(inner.extraText);
    for (const { url, text, nofollow } of inner.links) if (!nofollow && !url.startsWith('file:')) draft.link(url, text);
    if (inner.fault?.reason === 'partial') draft.omissions.add(`a part of ${tidy(name, LONGEST_TITLE)}`);
    return undefined;
  } catch (error) {
    const unreadable = error instanceof Unreadable ? error : damaged(messageOf(error));
    const cause = error instanceof PluginError ? `the plugin ${error.id} failed` : unreadable.fault.reason;
    draft.omissions.add(`${tidy(name, LONGEST_TITLE)} (${cause})`);
    return unreadable;
  }
}

async function readArchive(zip: Zip, input: ExtractInput, draft: Draft, nest: Nest): Promise<void> {
  draft.type = 'zip';
  const faults: (Unreadable | undefined)[] = [];
  for (const name of zip.names.filter((name) => !SYSTEM_FILE.test(name))) {
    draft.section(name);
    if (!isAssetUrl(urlOfMember(name))) faults.push(await addMember(name, () => zip.read(name), input, draft, nest));
  }
  if (faults.length > 0 && faults.every(Boolean)) throw faults[0];
}

/** A gzipped file is the file within it. */
function readGzip(input: ExtractInput, nest: Nest): Promise<Extraction | undefined> {
  const flush = input.truncated ? { finishFlush: constants.Z_SYNC_FLUSH } : {};
  const bytes = unpackWithin(nest.allowance, (limit) => gunzipSync(input.bytes, { ...limit, ...flush }));
  return readInner(input, input.url.replace(/\.gz(?=$|\?)/i, ''), bytes, nest);
}

async function readNested(input: ExtractInput, type: DocumentType, nest: Nest): Promise<Extraction | undefined> {
  if (type.family === 'gzip') return readGzip(input, nest);
  if (input.truncated && type.family !== 'csv' && type.family !== 'rtf') throw overSizeLimit();
  const draft = new Draft(type.name);
  const embed: Job['embed'] = async (name, load) => void (await addMember(name, load, input, draft, nest));
  const outcome = await readFormat(input, type, { draft, allowance: nest.allowance, embed });
  if (outcome instanceof Zip) await readArchive(outcome, input, draft, nest);
  if (!outcome && type.name !== 'ole') throw damaged(`it is no ${type.name} file`);
  return outcome ? extractionOf(draft, input) : undefined;
}

/** Throws `Unreadable`, and nothing else. */
export async function readDocument(
  input: ExtractInput,
  type: DocumentType,
  readOther: ReadOther,
): Promise<Extraction | undefined> {
  try {
    return await readNested(input, type, { readOther, allowance: new Allowance(), depth: 0 });
  } catch (error) {
    if (error instanceof Unreadable) throw error;
    throw damaged(
      error instanceof RangeError ? 'a part of it lies beyond its end' : tidy(messageOf(error), LONGEST_TITLE),
    );
  }
}
