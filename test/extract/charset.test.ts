import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeUserFile } from '../../src/extract/user-text.ts';
import { RUSSIAN, read, windows1251 } from './pages.ts';

const legacy = (head: string) => windows1251(`${head}<p>${RUSSIAN}`);
const AS_1251 = { charset: 'windows-1251', text: RUSSIAN };

test('the header beats the meta, and the setting beats both', async () => {
  const page = legacy('<meta charset="koi8-r">');
  expect((await read(page)).charset).toBe('koi8-r');
  expect(await read(page, { contentType: 'text/html; charset="CP1251"' })).toMatchObject(AS_1251);
  const forced = { contentType: 'text/html; charset=big5', settings: { charset: 'windows-1251' } };
  expect(await read(page, forced)).toMatchObject(AS_1251);
});

test('a byte order mark beats the header', async () => {
  const page = await read('\ufeff<p>é', { contentType: 'text/html; charset=latin1' });
  expect(page).toMatchObject({ charset: 'utf-8', text: 'é' });
});

test('a late meta and an XML declaration are found', async () => {
  expect((await read(`<!--${' '.repeat(5000)}--><meta charset=iso-8859-2>`)).charset).toBe('iso-8859-2');
  expect((await read('<?xml version="1.0" encoding="koi8-r"?><html>')).charset).toBe('koi8-r');
});

test('Latin-1 is read as windows-1252', async () => {
  const page = await read(Uint8Array.of(0x93, 0x80, 0x94), { contentType: 'text/html; charset=iso-8859-1' });
  expect(page.text).toBe('“€”');
});

test('an undeclared charset is detected, even behind a long script', async () => {
  expect(await read(legacy(`<script>${'x;\n'.repeat(100_000)}</script>`))).toMatchObject(AS_1251);
});

test('a false claim of UTF-8 is not believed', async () => {
  expect(await read(legacy('<meta charset=utf-8>'))).toMatchObject(AS_1251);
  expect(await read(legacy(''), { contentType: 'text/html; charset=utf-8' })).toMatchObject(AS_1251);
});

test('a stray byte or a cut-off character leaves a page UTF-8', async () => {
  expect((await read(Buffer.concat([Buffer.from(RUSSIAN), Buffer.of(0xa9, 0x20)]))).charset).toBe('utf-8');
  const cut = await read(Buffer.from('<p>cut 語').subarray(0, -1), { truncated: true });
  expect(cut).toMatchObject({ charset: 'utf-8', text: 'cut' });
});

test('ISO-2022-JP is not taken for ASCII', async () => {
  expect((await read('<p>\x1b$BF|K\\\x1b(B')).text).toBe('日本');
});

test("a user's file in a legacy encoding is detected", () => {
  expect(decodeUserFile(windows1251(RUSSIAN))).toBe(RUSSIAN);
});

test("a user's file reads the same in each Unicode form", () => {
  const check = (words: string) => {
    const text = `http://site.test/ ${words}\r\n`;
    for (const saved of [text, `\ufeff${text}`]) {
      const forms = [Buffer.from(saved), Buffer.from(saved, 'utf16le'), Buffer.from(saved, 'utf16le').swap16()];
      for (const bytes of forms) expect(decodeUserFile(bytes)).toBe(text);
    }
  };
  const words = fc.string({ unit: fc.constantFrom(...'aé яЖ語一言　😀'), maxLength: 30 });
  fc.assert(fc.property(words, check), { seed: 1 });
});
