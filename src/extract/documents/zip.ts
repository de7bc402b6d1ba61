import { isUtf8 } from 'node:buffer';
import { constants, inflateRawSync } from 'node:zlib';
import { decode } from '../charset.ts';
import { damaged, encrypted, Unreadable } from '../unreadable.ts';
import { type Allowance, MAX_UNPACKED_BYTES } from './limits.ts';

interface Entry {
  rawName: Buffer;
  flags: number;
  method: number;
  packedSize: number;
  /** Where its local header is. */
  at: number;
}

const LOCAL = Buffer.from('PK\x03\x04', 'latin1');
const END = Buffer.from('PK\x05\x06', 'latin1');
const CENTRAL = 0x02014b50;
const [ENCRYPTED, SIZE_FOLLOWS, UTF8_NAME] = [1, 8, 0x800];
const [STORED, DEFLATED] = [0, 8];
const UNICODE_PATH = 0x7075;
const IN_ZIP64 = 0xffffffff;
const MAX_ENTRIES = 65_535;

/** Runs one of zlib's unpackers within what is left of the limit. */
export function unpackWithin(allowance: Allowance, unpack: (limit: { maxOutputLength: number }) => Buffer): Buffer {
  try {
    const bytes = unpack({ maxOutputLength: Math.max(1, allowance.bytes) });
    allowance.bytes -= bytes.length;
    return bytes;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_BUFFER_TOO_LARGE') throw damaged('its packed data is broken');
    allowance.bytes = 0;
    throw new Unreadable('too-large', `It is too large: it unpacks to more than ${MAX_UNPACKED_BYTES / 2 ** 20} MiB.`);
  }
}

/** The name in UTF-8 that some archivers add to one in their system's code page. */
function unicodeName(extra: Buffer): Buffer | undefined {
  for (let at = 0, end = 0; at + 4 <= extra.length; at = end) {
    end = at + 4 + extra.readUInt16LE(at + 2);
    if (extra.readUInt16LE(at) === UNICODE_PATH && end > at + 9) return extra.subarray(at + 9, end);
  }
  return undefined;
}

/** Undefined if the directory is missing, broken or in the 64-bit form. */
function centralEntries(zip: Buffer): Entry[] | undefined {
  const end = zip.lastIndexOf(END);
  if (end < 0 || end + 22 > zip.length) return undefined;
  const entries: Entry[] = [];
  for (let count = zip.readUInt16LE(end + 10), at = zip.readUInt32LE(end + 16); count > 0; count--) {
    if (at + 46 > end || zip.readUInt32LE(at) !== CENTRAL) return undefined;
    const nameEnd = at + 46 + zip.readUInt16LE(at + 28);
    const extraEnd = nameEnd + zip.readUInt16LE(at + 30);
    const entry = {
      rawName: unicodeName(zip.subarray(nameEnd, extraEnd)) ?? zip.subarray(at + 46, nameEnd),
      flags: zip.readUInt16LE(at + 8),
      method: zip.readUInt16LE(at + 10),
      packedSize: zip.readUInt32LE(at + 20),
      at: zip.readUInt32LE(at + 42),
    };
    if (entry.at === IN_ZIP64) return undefined;
    entries.push(entry);
    at = extraEnd + zip.readUInt16LE(at + 32);
  }
  return entries;
}

const dataStart = (zip: Buffer, at: number): number => at + 30 + zip.readUInt16LE(at + 26) + zip.readUInt16LE(at + 28);

/** Each member has a header of its own too, so an archive that lost its end still gives the rest. */
function localEntries(zip: Buffer): Entry[] {
  const entries: Entry[] = [];
  for (let at = zip.indexOf(LOCAL); at >= 0 && at + 30 <= zip.length && entries.length < MAX_ENTRIES; ) {
    const [flags, size] = [zip.readUInt16LE(at + 6), zip.readUInt32LE(at + 18)];
    const isSized = !(flags & SIZE_FOLLOWS) && size !== IN_ZIP64;
    const rawName = zip.subarray(at + 30, at + 30 + zip.readUInt16LE(at + 26));
    entries.push({ rawName, flags, method: zip.readUInt16LE(at + 8), packedSize: isSized ? size : IN_ZIP64, at });
    at = zip.indexOf(LOCAL, dataStart(zip, at) + (isSized ? size : 0));
  }
  return entries;
}

/** A ZIP file, whose members are unpacked when asked for. The sizes that it states are not trusted. */
export class Zip {
  readonly names: string[] = [];
  readonly bytes: Buffer;
  /** By name in lower case, since Office ignores case. */
  readonly #entries = new Map<string, Entry>();
  readonly #allowance: Allowance;

  constructor(bytes: Buffer, allowance: Allowance) {
    this.bytes = bytes;
    this.#allowance = allowance;
    const central = centralEntries(bytes);
    const entries = central ?? localEntries(bytes);
    if (!central && entries.length === 0) throw damaged('it is no ZIP file');
    // Old archivers write names in their system's code page, which all the names together show best.
    const isLegacy = ({ flags, rawName }: Entry): boolean => !(flags & UTF8_NAME) && !isUtf8(rawName);
    const legacy = entries.filter(isLegacy).flatMap(({ rawName }) => [rawName, Buffer.from('\n')]);
    const { charset } = decode(Buffer.concat(legacy.slice(0, 2000)));
    for (const entry of entries) {
      const written = isLegacy(entry) ? decode(entry.rawName, { forced: charset }).text : entry.rawName.toString();
      const name = written.replaceAll('\\', '/').replace(/^\/+/, '');
      if (name.endsWith('/') || this.has(name)) continue;
      this.names.push(name);
      this.#entries.set(name.toLowerCase(), entry);
    }
  }

  has(name: string): boolean {
    return this.#entries.has(name.toLowerCase());
  }

  read(name: string): Buffer {
    const entry = this.#entries.get(name.toLowerCase());
    if (!entry || entry.at + 30 > this.bytes.length) throw damaged('a part of it is missing');
    if (entry.flags & ENCRYPTED) throw encrypted();
    if (entry.method !== STORED && entry.method !== DEFLATED) throw damaged('it is packed by an unknown method');
    const start = dataStart(this.bytes, entry.at);
    const packed = this.bytes.subarray(start, start + entry.packedSize);
    return unpackWithin(this.#allowance, (limit) => {
      if (entry.method === DEFLATED && packed.length > 0) {
        return inflateRawSync(packed, { ...limit, chunkSize: 4 * constants.Z_DEFAULT_CHUNK });
      }
      // Many entries may point at the same stored bytes.
      if (packed.length > limit.maxOutputLength)
        throw Object.assign(new RangeError(), { code: 'ERR_BUFFER_TOO_LARGE' });
      return packed;
    });
  }

  readIfThere(name: string | undefined): Buffer | undefined {
    return name !== undefined && this.has(name) ? this.read(name) : undefined;
  }
}
