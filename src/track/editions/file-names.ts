// Names from the web, made safe for any file system.
import { fileNameOf } from '../../extract/media-type.ts';
import { offeredName } from '../../net/disposition.ts';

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

/** The first name that has a file's ending: the one that the server offers, else that of one of the URLs. */
export function fileNameFor(disposition: string | undefined, urls: readonly string[]): string {
  const names = [offeredName(disposition ?? ''), ...urls.map(fileNameOf)].map(safeName).filter(Boolean);
  return names.find((name) => ENDING.test(name) && !SCRIPT.test(name)) ?? (names[0]?.replace(SCRIPT, '') || 'file');
}
