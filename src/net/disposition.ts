import { unescapeBytes } from '../url/escapes.ts';

/** A header's value comes a byte to a character. Servers put UTF-8 there, raw or escaped, whatever RFC 6266 says. */
function decoded(value: string, charset = 'utf-8'): string | undefined {
  try {
    return new TextDecoder(charset, { fatal: true }).decode(Buffer.from(unescapeBytes(value), 'latin1'));
  } catch {
    return undefined;
  }
}

/** The file name in a Content-Disposition header. It may be empty, or a path. */
export function offeredName(disposition: string): string {
  const [, charset, escaped] = /filename\*\s*=\s*"?([\w-]+)'[^']*'([^;"]+)/i.exec(disposition) ?? [];
  const [, quoted, bare = ''] = /filename\s*=\s*(?:"([^"]*)"|([^;]+))/i.exec(disposition) ?? [];
  const plain = (quoted ?? bare).trim();
  return (escaped && decoded(escaped, charset)) || (decoded(plain) ?? plain.replace(/[\x80-\xff]/g, ''));
}
