export const MAX_HEAD_BYTES = 256 * 1024;

const STATUS_LINE = /^HTTP(?:\/(\d(?:\.\d)?))?[ \t]+(\d{3})/i;
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

/**
 * The head of a response as browsers read it, rewritten for Node's parser, which refuses even in its lenient mode a
 * space before a colon, a line with no colon and a doubled or garbled Content-Length. Undefined if it is not HTTP.
 */
export function repairHead(head: string): { head: string; status: number } | undefined {
  const [first = '', ...lines] = head.trimStart().split(/\r?\n/);
  const [, version, status] = STATUS_LINE.exec(first) ?? [];
  if (!status) return undefined;
  let repaired = `HTTP/${version === '1.1' ? version : '1.0'} ${status} `;
  const lengths = new Set<string>();
  let chunked = false;
  let keptLast = false;
  for (const raw of lines) {
    const line = raw.replaceAll('\r', ' ').replaceAll('\0', ' ');
    if (line[0] === ' ' || line[0] === '\t') {
      if (keptLast) repaired += line;
      continue;
    }
    const colon = line.indexOf(':');
    const name = line.slice(0, Math.max(colon, 0)).trimEnd().toLowerCase();
    const value = line.slice(colon + 1);
    keptLast = false;
    if (name === 'content-length') {
      for (const length of value.split(',')) lengths.add(length.trim());
    } else if (name === 'transfer-encoding') {
      chunked ||= /chunked/i.test(value);
    } else if (HEADER_NAME.test(name)) {
      repaired += `\r\n${name}:${value}`;
      keptLast = true;
    }
  }
  const [length = ''] = lengths;
  if (chunked) repaired += '\r\ntransfer-encoding: chunked';
  else if (lengths.size === 1 && /^\d{1,15}$/.test(length)) repaired += `\r\ncontent-length: ${length}`;
  return { head: `${repaired}\r\n\r\n`, status: Number(status) };
}
