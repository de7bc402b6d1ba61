/** A "byte string" here holds one byte in each character, as Node's `latin1` does. */

const UNRESERVED = /[\w.~-]/;
const HEX_DIGIT = /[0-9a-f]/i;
const OPEN_ESCAPE = /%[0-9a-f]?$/i;

export function escapeByte(byte: string): string {
  return `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
}

function byteOf(escaped: string): string {
  return String.fromCharCode(Number.parseInt(escaped.slice(1), 16));
}

/** Decodes the escapes of unreserved characters and upper-cases the rest. The bytes meant stay the same. */
export function tidyEscapes(text: string): string {
  return text.replace(/%[0-9a-f]{2}/gi, (escaped: string, at: number) => {
    const byte = byteOf(escaped);
    if (!UNRESERVED.test(byte)) return escaped.toUpperCase();
    // After a stray %, a decoded digit would spell a new escape.
    const completesEscape = HEX_DIGIT.test(byte) && OPEN_ESCAPE.test(text.slice(Math.max(0, at - 2), at));
    return completesEscape ? escaped : byte;
  });
}

/** The byte string that an ASCII URL path stands for. */
export function unescapeBytes(path: string): string {
  return path.replace(/%[0-9a-f]{2}/gi, byteOf);
}

/** The one spelling of a file's path, given as a byte string, in a URL. */
export function escapeFilePath(bytes: string): string {
  return bytes.replace(/[^\w.~!$&'()*+,;=:@/-]/g, escapeByte);
}

/** A URL as a person reads it. Escapes that are not UTF-8 stay as they are. */
export function readableUrl(url: string): string {
  return url.replace(/(?:%[0-9a-f]{2})+/gi, (run) => {
    try {
      return decodeURIComponent(run);
    } catch {
      return run;
    }
  });
}
