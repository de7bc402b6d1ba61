import type { FetchResponse } from './protocol.ts';

/** A page with less text than this shows at most a notice such as "Loading". */
export const SHELL_LENGTH = 60;
const NOTICE_LENGTH = 200;

export const isShellText = (text: string): boolean =>
  text.length < SHELL_LENGTH || (text.length < NOTICE_LENGTH && /javascript/i.test(text));

/** Whether it is a web page with a script. Feeds are often served as HTML, and may quote one. */
export function hasScripts({ body, contentType = '' }: FetchResponse): boolean {
  if (!/html/i.test(contentType)) return false;
  const bytes = Buffer.from(body.buffer, body.byteOffset, body.length);
  if (!bytes.includes('<script') && !bytes.includes('<SCRIPT')) return false;
  return !/^\s*[{[]|<(?:rss|feed|rdf:RDF)[\s>]/.test(bytes.toString('utf8', 0, 512));
}
