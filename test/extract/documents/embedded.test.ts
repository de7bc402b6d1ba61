import { expect, test } from 'vitest';
import { doc, docx, ole, paragraph, readFile, relations, uint32s } from './files.ts';

const sized = (data: string | Buffer) => Buffer.concat([uint32s(data.length), Buffer.from(data)]);
const packaged = (name: string, body: string) =>
  Buffer.concat([Buffer.from(`\x02\0Label\0C:\\${name}\0\0\0\x03\0`), sized(`C:\\Temp\\${name}\0`), sized(body)]);

const inDocx = (object: Buffer) =>
  docx(paragraph('Outer'), {
    'word/_rels/document.xml.rels': relations(['oleObject', 'embeddings/oleObject1.bin']),
    'word/embeddings/oleObject1.bin': object,
  });

function inRtf(native: Buffer) {
  const object = Buffer.concat([uint32s(0x501, 2), sized('Class\0'), uint32s(0, 0), sized(native)]);
  return `{\\rtf1 Outer{\\object\\objemb{\\*\\objdata ${object.toString('hex').replace(/.{77}/g, '$&\r\n')}}}}`;
}

test.each([
  ['an object in a docx', inDocx(doc(['Inner']))],
  ['an attachment in a docx', inDocx(ole({ '\x01Ole10Native': sized(packaged('a.txt', 'Inner')) }))],
  ['an object in RTF', inRtf(doc(['Inner']))],
  ['an attachment in RTF', inRtf(packaged('a.html', '<p>Inner'))],
])('%s is read', async (_, file) => expect((await readFile('a', file)).text).toBe('Outer\nInner'));

test.each([
  ['an equation', inDocx(ole({ 'Equation Native': 'x' }))],
  ['an attached program', inRtf(packaged('a.exe', 'Inner'))],
  ['an attachment that is cut short', inRtf(packaged('a.txt', 'Inner').subarray(0, 25))],
])('%s is passed over', async (_, file) => {
  const { text, fault } = await readFile('a', file);
  expect([text, fault]).toEqual(['Outer', undefined]);
});
