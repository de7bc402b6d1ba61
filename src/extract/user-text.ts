import { decode } from './charset.ts';

/** The text of a file as an editor or spreadsheet saved it, without its byte order mark. */
export function decodeUserFile(bytes: Uint8Array): string {
  return decode(bytes).text;
}
