// The summary stream of an OLE file, as [MS-OLEPS] describes it.
import { decodeCodePage } from './code-pages.ts';
import type { Properties } from './draft.ts';

const [CODE_PAGE, TITLE, SUBJECT, AUTHOR, KEYWORDS, COMMENTS, CREATED, SAVED] = [1, 2, 3, 4, 5, 6, 12, 13];
const [BYTE_STRING, WIDE_STRING, FILE_TIME] = [30, 31, 64];
const MS_FROM_1601_TO_1970 = 11_644_473_600_000;
const MAX_PROPERTIES = 256;

function summaryOf(stream: Buffer): Properties & { codePage: number } {
  const section = stream.subarray(stream.readUInt32LE(44));
  const values = new Map<number, Buffer>();
  for (let i = 0; i < Math.min(section.readUInt32LE(4), MAX_PROPERTIES); i++) {
    const value = section.subarray(section.readUInt32LE(12 + 8 * i));
    if (value.length >= 8) values.set(section.readUInt32LE(8 + 8 * i), value);
  }
  const codePage = values.get(CODE_PAGE)?.readUInt16LE(4) ?? 1252;

  function text(id: number): string | undefined {
    const value = values.get(id);
    if (!value || (value[0] !== BYTE_STRING && value[0] !== WIDE_STRING)) return undefined;
    const isWide = value[0] === WIDE_STRING;
    const bytes = value.subarray(8, 8 + value.readUInt32LE(4) * (isWide ? 2 : 1));
    return decodeCodePage(bytes, isWide ? 1200 : codePage).split('\0')[0] || undefined;
  }

  function time(id: number): string | undefined {
    const value = values.get(id);
    if (value?.[0] !== FILE_TIME || value.length < 12) return undefined;
    const ms = Number(value.readBigUInt64LE(4) / 10_000n) - MS_FROM_1601_TO_1970;
    return ms > 0 ? new Date(ms).toISOString() : undefined;
  }

  return {
    codePage,
    title: text(TITLE),
    author: text(AUTHOR),
    description: text(COMMENTS) ?? text(SUBJECT),
    keywords: text(KEYWORDS),
    date: time(SAVED) ?? time(CREATED),
  };
}

/** A broken summary does not spoil its document. */
export function readSummary(stream: Buffer | undefined): Properties & { codePage?: number } {
  try {
    return stream ? summaryOf(stream) : {};
  } catch {
    return {};
  }
}
