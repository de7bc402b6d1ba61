// Excel encrypts a workbook that is only protected against changes, with a password that it tries by itself.
// The schemes are those of [MS-OFFCRYPTO].
import { createDecipheriv, createHash } from 'node:crypto';
import { encrypted } from '../unreadable.ts';
import { elementsNamed } from './xml-walk.ts';

const PASSWORD = Buffer.from('VelvetSweatshop', 'utf16le');
const [STANDARD_SPINS, MAX_SPINS] = [50_000, 1_000_000];
const [RC4_BLOCK, AGILE_SEGMENT] = [1024, 4096];
const AGILE_KEY_BLOCK = Buffer.from('146e0be7abacd0d6', 'hex');
const [FILE_PASS, SHEET_ENTRY, INTERFACE_END] = [0x2f, 0x85, 0xe2];
/** The start of a sheet, and the records of locking and sharing. */
const NEVER_ENCRYPTED = new Set([0x809, FILE_PASS, 0x194, 0x195, 0xe1, 0x196, 0x138]);

const hash = (algorithm: string, ...parts: Uint8Array[]): Buffer =>
  createHash(algorithm).update(Buffer.concat(parts)).digest();

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32LE(value);
  return bytes;
}

/** OpenSSL 3 no longer offers it. */
function rc4(key: Buffer, data: Buffer): Buffer {
  const box = Uint8Array.from({ length: 256 }, (_, i) => i);
  let j = 0;
  function swap(i: number, step: number): number {
    const held = box[i];
    j = (j + held + step) & 255;
    box[i] = box[j];
    box[j] = held;
    return box[(box[i] + held) & 255];
  }
  for (let i = 0; i < 256; i++) swap(i, key[i % key.length]);
  j = 0;
  return Buffer.from(data.map((byte, i) => byte ^ swap((i + 1) & 255, 0)));
}

function aes(key: Buffer, iv: Buffer | null, data: Buffer): Buffer {
  return createDecipheriv(`aes-${key.length * 8}-${iv ? 'cbc' : 'ecb'}`, key, iv)
    .setAutoPadding(false)
    .update(data);
}

function spun(algorithm: string, salt: Buffer, spins: number): Buffer {
  let digest = hash(algorithm, salt, PASSWORD);
  for (let i = 0; i < Math.min(spins, MAX_SPINS); i++) digest = hash(algorithm, uint32(i), digest);
  return digest;
}

/** What the schemes of Windows' CryptoAPI state. */
function cryptoApiHeader(info: Buffer): { keyBytes: number; salt: Buffer; check: Buffer } {
  const verifier = info.subarray(12 + info.readUInt32LE(8));
  const check = Buffer.concat([verifier.subarray(20, 36), verifier.subarray(40, 60)]);
  return { keyBytes: (info.readUInt32LE(28) || 40) / 8, salt: verifier.subarray(4, 20), check };
}

function openStandard(info: Buffer, data: Buffer): Buffer {
  const { keyBytes, salt } = cryptoApiHeader(info);
  const digest = hash('sha1', spun('sha1', salt, STANDARD_SPINS), uint32(0));
  const padded = (pad: number): Uint8Array => Uint8Array.from({ length: 64 }, (_, i) => pad ^ (digest[i] ?? 0));
  const key = Buffer.concat([hash('sha1', padded(0x36)), hash('sha1', padded(0x5c))]);
  return aes(key.subarray(0, keyBytes), null, data);
}

function openAgile(xml: Buffer, data: Buffer): Buffer {
  const [[ofData], [ofKey]] = [elementsNamed(xml, 'keyData'), elementsNamed(xml, 'encryptedKey')];
  const [dataHash, keyHash] = [ofData, ofKey].map(({ hashAlgorithm = '' }) => hashAlgorithm.replace('-', ''));
  const [dataSalt, keySalt, wrapped] = [ofData.saltValue, ofKey.saltValue, ofKey.encryptedKeyValue].map((value) =>
    Buffer.from(value ?? '', 'base64'),
  );
  const wrapping = Buffer.alloc(Math.min(32, Number(ofKey.keyBits) / 8), 0x36);
  hash(keyHash, spun(keyHash, keySalt, Number(ofKey.spinCount)), AGILE_KEY_BLOCK).copy(wrapping);
  const key = aes(wrapping, keySalt, wrapped).subarray(0, Number(ofData.keyBits) / 8);
  const segments = Array.from({ length: Math.ceil(data.length / AGILE_SEGMENT) }, (_, n) => {
    const iv = hash(dataHash, dataSalt, uint32(n)).subarray(0, 16);
    return aes(key, iv, data.subarray(n * AGILE_SEGMENT, (n + 1) * AGILE_SEGMENT));
  });
  return Buffer.concat(segments);
}

/** The ZIP within an encrypted file of Office 2007 or later. Throws if it needs a password. */
export function openPackage(info: Buffer | undefined, stream: Buffer): Buffer {
  try {
    const data = stream.subarray(8);
    const plain = info && (info.readUInt16LE(2) === 4 ? openAgile(info.subarray(8), data) : openStandard(info, data));
    if (plain?.toString('latin1', 0, 4) === 'PK\x03\x04') return plain.subarray(0, stream.readUInt32LE(0));
  } catch {
    // Another scheme, such as rights management, is as closed as another password.
  }
  throw encrypted();
}

/** The key of each block of a workbook's stream. Throws if it needs a password. */
function rc4Keys(filePass: Buffer): (block: number) => Buffer {
  if (filePass.length < 54 || filePass.readUInt16LE(0) !== 1) throw encrypted();
  const info = filePass.subarray(2);
  const isOriginal = info.readUInt16LE(2) === 1;
  const { keyBytes, salt, check } = isOriginal
    ? { keyBytes: 16, salt: info.subarray(4, 20), check: info.subarray(20, 52) }
    : cryptoApiHeader(info);
  const algorithm = isOriginal ? 'md5' : 'sha1';
  const base = isOriginal
    ? hash('md5', Buffer.alloc(16 * 21, Buffer.concat([hash('md5', PASSWORD).subarray(0, 5), salt]))).subarray(0, 5)
    : hash('sha1', salt, PASSWORD);
  // A key of 40 bits is filled up to 128 with zeros.
  const keyOf = (block: number): Buffer =>
    Buffer.concat([hash(algorithm, base, uint32(block)).subarray(0, keyBytes)], keyBytes === 5 ? 16 : keyBytes & 31);
  const verifier = rc4(keyOf(0), check);
  if (!hash(algorithm, verifier.subarray(0, 16)).equals(verifier.subarray(16))) throw encrypted();
  return keyOf;
}

/** The stream of an Excel 97 to 2003 workbook in the clear: the same one, if it is not encrypted. */
export function openWorkbook(stream: Buffer): Buffer {
  let keyOf: ((block: number) => Buffer) | undefined;
  let plain = stream;
  for (let at = 0, count = 0, end = 0; at + 4 <= stream.length && (keyOf || count < 4); at = end, count++) {
    const type = stream.readUInt16LE(at);
    end = at + 4 + stream.readUInt16LE(at + 2);
    if (type === FILE_PASS && !keyOf) {
      keyOf = rc4Keys(stream.subarray(at + 4, end));
      plain = Buffer.alloc(stream.length);
      for (let from = 0; from < stream.length; from += RC4_BLOCK) {
        rc4(keyOf(from / RC4_BLOCK), stream.subarray(from, from + RC4_BLOCK)).copy(plain, from);
      }
      stream.copy(plain, 0, 0, end);
      // Under a type that means nothing, the record keeps the sheets at their offsets.
      plain.writeUInt16LE(INTERFACE_END, at);
    } else if (keyOf) stream.copy(plain, at, at, NEVER_ENCRYPTED.has(type) ? end : at + (type === SHEET_ENTRY ? 8 : 4));
  }
  return plain;
}
