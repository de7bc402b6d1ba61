import { createHash } from 'node:crypto';

/** 128 bits of SHA-256 over the parts, as short text. */
export function digest(...parts: string[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest().toString('base64url', 0, 16);
}
