// What a download is, by its own bytes.
import { mediaTypeOf, openingOf } from '../../extract/media-type.ts';

const SIGNATURES = Object.entries({
  zip: 'PK\x03\x04',
  'old Office': '\xd0\xcf\x11\xe0',
  gzip: '\x1f\x8b',
  '7z': '7z\xbc\xaf',
  rar: 'Rar!',
  rtf: '{\\rtf',
});
const HTML_TAG =
  /<(?:!doctype\s+html|html|head|body|title|meta|script|h[1-6]|div|table|center|form|span|pre|br|[abp])[\s>/]/i;

/** A short name such as `pdf`, `zip`, `html`, `xml`, `text` or `binary`. */
export function formatOf(head: Uint8Array): string {
  const opening = openingOf(head, head.length).trimStart();
  const signed = SIGNATURES.find(([, signature]) => opening.startsWith(signature))?.[0];
  if (signed) return signed;
  if (/^[^<]{0,1024}%PDF-/.test(opening)) return 'pdf';
  const type = mediaTypeOf(opening.startsWith('<') ? Buffer.from(opening, 'latin1') : head, '', undefined);
  if (type === 'application/octet-stream') return 'binary';
  if (type === 'text/html' && HTML_TAG.test(opening)) return 'html';
  return opening.startsWith('<') ? 'xml' : 'text';
}

/** Whether a format that marks its own end lacks that mark. */
export function lacksItsEnd(format: string, tail: Buffer): boolean {
  const mark = { pdf: '%%EOF', zip: 'PK\x05\x06' }[format];
  return mark !== undefined && !tail.includes(mark, 0, 'latin1');
}
