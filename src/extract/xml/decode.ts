import { isAscii, isUtf8 } from 'node:buffer';
import { normalizeEncoding } from '@exodus/bytes/encoding.js';
import { type CharsetHints, type Decoded, decode } from '../charset.ts';
import { openingOf, utf16Of } from '../media-type.ts';

/** The last character may have been cut in two. */
function isPlainlyUtf8(bytes: Uint8Array): boolean {
  const whole = bytes.subarray(0, bytes.findLastIndex((byte) => byte < 0x80) + 1);
  return !isAscii(whole) && isUtf8(whole);
}

function encodingOf(label: string | undefined): string | undefined {
  const name = label === undefined ? undefined : normalizeEncoding(label);
  // UTF-16 shows in the bytes; libraries claim it for any string that they write.
  return name && !name.startsWith('utf-16') ? name : undefined;
}

/** Decodes XML or JSON. Feeds misname their charset more often than pages, whose authors see the result. */
export function decodeXml(bytes: Uint8Array, hints: Omit<CharsetHints, 'declared'> = {}): Decoded {
  const { forced, truncated } = hints;
  if (utf16Of(bytes)) return decode(bytes, { forced, truncated });
  if (isPlainlyUtf8(bytes)) return decode(bytes, { forced: forced ?? 'utf-8', truncated });
  const declared = encodingOf(/<\?xml\s[^<>]*?encoding\s*=\s*["']\s*([\w.:-]+)/i.exec(openingOf(bytes))?.[1]);
  const header = encodingOf(/;\s*charset\s*=\s*["']?([\w.:-]+)/i.exec(hints.contentType ?? '')?.[1]);
  // Latin-1 is what servers say by default.
  const isOverruled = header === undefined || (header === 'windows-1252' && declared && declared !== 'utf-8');
  return decode(bytes, {
    forced,
    truncated,
    contentType: isOverruled ? undefined : hints.contentType,
    declared: () => declared,
  });
}
