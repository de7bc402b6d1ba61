import { createHmac, timingSafeEqual } from 'node:crypto';

const SIGNATURE = /^\s*(sha1|sha256|sha384|sha512)=((?:[0-9a-f]{2})+)\s*$/i;

/** Whether an `X-Hub-Signature` header is that of the body under the secret. */
export function isSigned(body: Uint8Array, header: string | undefined, secret: string): boolean {
  const match = SIGNATURE.exec(header ?? '');
  if (!match) return false;
  const expected = createHmac(match[1].toLowerCase(), secret).update(body).digest();
  const given = Buffer.from(match[2], 'hex');
  return given.length === expected.length && timingSafeEqual(given, expected);
}
