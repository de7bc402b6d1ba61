import { createCipheriv, createHash } from 'node:crypto';
import CFB from 'cfb';
import { expect, test } from 'vitest';
import { ole, readFile, uint32s, workbook } from './files.ts';

const SALT = Buffer.from('a salt, 16 bytes');
const ROWS = Array.from({ length: 400 }, (_, n) => [`Чай ${n}`, n]);

const hash = (name: string, ...parts: Uint8Array[]) => createHash(name).update(Buffer.concat(parts)).digest();
const wide = (text: string) => Buffer.from(text, 'utf16le');

function spun(name: string, password: string, spins: number) {
  let digest = hash(name, SALT, wide(password));
  for (let i = 0; i < spins; i++) digest = hash(name, uint32s(i), digest);
  return digest;
}

function aes(key: Buffer, iv: Buffer | null, data: Buffer) {
  const cipher = createCipheriv(`aes-${key.length * 8}-${iv ? 'cbc' : 'ecb'}`, key, iv).setAutoPadding(false);
  return cipher.update(Buffer.concat([data], Math.ceil(data.length / 16) * 16));
}

function rc4(key: Buffer, data: Buffer) {
  const s = [...Array(256).keys()];
  for (let i = 0, j = 0; i < 256; i++) {
    j = (j + s[i] + key[i % key.length]) % 256;
    [s[i], s[j]] = [s[j], s[i]];
  }
  let j = 0;
  return data.map((byte, n) => {
    const i = (n + 1) % 256;
    j = (j + s[i]) % 256;
    [s[i], s[j]] = [s[j], s[i]];
    return byte ^ s[(s[i] + s[j]) % 256];
  });
}

const blocks = (data: Buffer, size: number, encrypt: (block: Buffer, n: number) => Uint8Array) =>
  Buffer.concat(
    Array.from({ length: Math.ceil(data.length / size) }, (_, n) =>
      encrypt(data.subarray(n * size, (n + 1) * size), n),
    ),
  );

const cryptoApi = (cipher: number, bits: number, check: Uint8Array) =>
  Buffer.concat([
    uint32s(0x20004, 4, 34, 4, 0, cipher, 0x8004, bits, 1, 0, 0),
    Buffer.alloc(2),
    uint32s(16),
    SALT,
    check.subarray(0, 16),
    uint32s(20),
    check.subarray(16),
  ]);

function packaged(EncryptionInfo: Buffer, encrypt: (plain: Buffer) => Buffer) {
  const plain = workbook(ROWS);
  return ole({ EncryptionInfo, EncryptedPackage: Buffer.concat([uint32s(plain.length, 0), encrypt(plain)]) });
}

function standard(password: string) {
  const digest = Buffer.concat([hash('sha1', spun('sha1', password, 50_000), uint32s(0))], 64);
  const padded = digest.map((byte) => byte ^ 0x36);
  const key = hash('sha1', padded).subarray(0, 16);
  const check = aes(key, null, Buffer.concat([SALT, hash('sha1', SALT)]));
  return packaged(cryptoApi(0x660e, 128, check), (plain) => aes(key, null, plain));
}

function agile(password: string) {
  const key = Buffer.alloc(32, 7);
  const wrapping = hash('sha512', spun('sha512', password, 9), Buffer.from('146e0be7abacd0d6', 'hex')).subarray(0, 32);
  const both = `hashAlgorithm="SHA512" keyBits="256" saltValue="${SALT.toString('base64')}"`;
  const wrapped = aes(wrapping, SALT, key).toString('base64');
  const xml = `<encryption><keyData ${both}/><p:encryptedKey ${both} spinCount="9" encryptedKeyValue="${wrapped}"/></encryption>`;
  return packaged(Buffer.concat([uint32s(0x40004, 0x40), Buffer.from(xml)]), (plain) =>
    blocks(plain, 4096, (block, n) => aes(key, hash('sha512', SALT, uint32s(n)).subarray(0, 16), block)),
  );
}

/** Puts the record that names the scheme after the first, and encrypts the data of the others. */
function xls(info: Buffer, keyOf: (block: number) => Buffer) {
  const old = Buffer.from(CFB.find(CFB.read(workbook(ROWS, 'biff8'), { type: 'buffer' }), 'Workbook')?.content ?? []);
  const filePass = Buffer.concat([Buffer.of(0x2f, 0, info.length + 2, 0, 1, 0), info]);
  const plain = Buffer.concat([old.subarray(0, 20), filePass, old.subarray(20)]);
  const stream = blocks(plain, 1024, (block, n) => rc4(keyOf(n), block));
  for (let at = 0, end = 0; at + 4 <= plain.length; at = end) {
    const type = plain.readUInt16LE(at);
    end = at + 4 + plain.readUInt16LE(at + 2);
    plain.copy(stream, at, at, [0x809, 0x2f, 0xe1].includes(type) ? end : at + 4);
    if (type === 0x85) stream.writeUInt32LE(plain.readUInt32LE(at + 4) + filePass.length, at + 4);
  }
  return ole({ Workbook: stream });
}

function excel97(password: string) {
  const seed = Buffer.concat([hash('md5', wide(password)).subarray(0, 5), SALT]);
  const keyOf = (n: number) => hash('md5', hash('md5', ...Array(16).fill(seed)).subarray(0, 5), uint32s(n));
  return xls(Buffer.concat([uint32s(0x10001), SALT, rc4(keyOf(0), Buffer.concat([SALT, hash('md5', SALT)]))]), keyOf);
}

const excel2003 = (bits: number) => (password: string) => {
  const keyOf = (n: number) =>
    Buffer.concat([hash('sha1', hash('sha1', SALT, wide(password)), uint32s(n)).subarray(0, bits / 8)], 16);
  return xls(cryptoApi(0x6801, bits, rc4(keyOf(0), Buffer.concat([SALT, hash('sha1', SALT)]))), keyOf);
};

test.each([
  ['Excel 97', excel97],
  ['Excel 2003, 40 bits', excel2003(40)],
  ['Excel 2003, 128 bits', excel2003(128)],
  ['Excel 2007', standard],
  ['Excel 2010', agile],
])('a workbook of %s is read if it has the default password, and no other', async (_, encrypt) => {
  const { text, cellsHash } = await readFile('a', workbook(ROWS));
  expect(await readFile('a', encrypt('VelvetSweatshop'))).toMatchObject({ text, cellsHash });
  await expect(readFile('a', encrypt('other'))).rejects.toThrow(/encrypted/);
});
