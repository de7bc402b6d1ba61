import { realpath } from 'node:fs/promises';
import { sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { unescapeBytes } from '../url/escapes.ts';

/** A path with one byte in each character, since a file's name need not be UTF-8. */
export type BytePath = string;

export function bytePath(text: string): BytePath {
  return Buffer.from(text).toString('latin1');
}

/** For `node:fs`. */
export function raw(path: BytePath): Buffer {
  return Buffer.from(path, 'latin1');
}

/** For a message. */
export function shown(path: BytePath): string {
  return raw(path)
    .toString()
    .replace(/\p{Cc}/gu, '?');
}

export function pathOfUrl(url: string): BytePath {
  if (process.platform === 'win32') return bytePath(fileURLToPath(url));
  const { host, pathname } = new URL(url);
  if (host) throw new Error('it is on another machine; mount the share and give its path');
  return unescapeBytes(pathname);
}

export function realPath(path: BytePath): Promise<BytePath> {
  return realpath(raw(path), 'latin1');
}

/** The real paths of those that exist. */
export async function realPaths(paths: readonly BytePath[]): Promise<BytePath[]> {
  const results = await Promise.allSettled(paths.map(realPath));
  return results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
}

/** Whether `path` is `root` or lies under it. */
export function holds(root: BytePath, path: BytePath): boolean {
  return (path + sep).startsWith(root.endsWith(sep) ? root : root + sep);
}
