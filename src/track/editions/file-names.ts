// Names from the web, made safe for any file system.
import { fileNameOf } from '../../extract/media-type.ts';
import { unescapeBytes } from '../../url/escapes.ts';

const LONGEST_BYTES = 150;
const DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i;
const SCRIPT = /\.(?:php\d?|aspx?|ashx|jsp|cgi|pl|do|action)$/i;
const ENDING = /\.[a-z\d]{1,8}$/i;

/** Letters, digits and a few signs that mean nothing to a shell. It may be empty. */
export function safeName(written: string): string {
  const plain = written
    .normalize()
    .replace(/^.*[/\\]/s, '')
    .replace(/[^\p{L}\p{M}\p{N}._+-]+/gu, '_')
    .replace(/^[._+-]+|[._]+$/g, '');
  const ending = ENDING.exec(plain)?.[0] ?? '';
  const stem = [...plain.slice(0, plain.length - ending.length)].slice(0, LONGEST_BYTES);
  while (Buffer.byteLength(stem.join('') + ending) > LONGEST_BYTES) stem.pop();
  return `${DEVICE.test(plain) ? '_' : ''}${stem.join('')}${ending}`;
}

/** A header's value comes a byte to a character. Servers put UTF-8 there, raw or escaped, whatever RFC 6266 says. */
function decoded(value: string, charset = 'utf-8'): string | undefined {
  try {
    return new TextDecoder(charset, { fatal: true }).decode(Buffer.from(unescapeBytes(value), 'latin1'));
  } catch {
    return undefined;
  }
}

function offeredName(disposition: string): string {
  const [, charset, escaped] = /filename\*\s*=\s*"?([\w-]+)'[^']*'([^;"]+)/i.exec(disposition) ?? [];
  const [, quoted, bare = ''] = /filename\s*=\s*(?:"([^"]*)"|([^;]+))/i.exec(disposition) ?? [];
  const plain = (quoted ?? bare).trim();
  return (escaped && decoded(escaped, charset)) || (decoded(plain) ?? plain.replace(/[\x80-\xff]/g, ''));
}

/** The first name that has a file's ending: the one that the server offers, else that of one of the URLs. */
export function fileNameFor(disposition: string | undefined, urls: readonly string[]): string {
  const names = [offeredName(disposition ?? ''), ...urls.map(fileNameOf)].map(safeName).filter(Boolean);
  return names.find((name) => ENDING.test(name) && !SCRIPT.test(name)) ?? (names[0]?.replace(SCRIPT, '') || 'file');
}
