import { legacyHookDecode } from '@exodus/bytes/encoding.js';

const CHARSETS: Record<number, string> = {
  866: 'ibm866',
  874: 'windows-874',
  932: 'shift_jis',
  936: 'gbk',
  949: 'euc-kr',
  950: 'big5',
  1200: 'utf-16le',
  10000: 'macintosh',
  10001: 'shift_jis',
  10002: 'big5',
  10003: 'euc-kr',
  10007: 'x-mac-cyrillic',
  10008: 'gbk',
  20866: 'koi8-r',
  54936: 'gb18030',
  65001: 'utf-8',
};

/** The WHATWG name of a Windows code page. Those that have none are read as Western. */
export function charsetOfCodePage(codePage: number): string {
  return CHARSETS[codePage] ?? `windows-${codePage >= 1250 && codePage <= 1258 ? codePage : 1252}`;
}

export function decodeCodePage(bytes: Uint8Array, codePage: number): string {
  return legacyHookDecode(bytes, charsetOfCodePage(codePage));
}
