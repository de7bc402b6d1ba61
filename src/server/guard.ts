import { createHash, timingSafeEqual } from 'node:crypto';
import type { MiddlewareHandler } from 'hono';
import { Refusal } from './problem.ts';

/** Digests have one length, so comparing them tells nothing of the token's. */
const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Lets through only requests that have the token, and that no other site's page has made. */
export function requireToken(token: string, publicUrl: string | undefined): MiddlewareHandler {
  const expected = digestOf(token);
  const publicOrigin = publicUrl && new URL(publicUrl).origin;
  return async (c, next) => {
    const origin = c.req.header('origin');
    const isOurs =
      origin === undefined || origin === publicOrigin || URL.parse(origin)?.host === new URL(c.req.url).host;
    if (!isOurs) throw new Refusal(403, 'A page of another site may not ask for this');
    const given = /^Bearer +(.+)$/i.exec(c.req.header('authorization') ?? '')?.[1];
    if (given === undefined || !timingSafeEqual(digestOf(given), expected)) {
      c.header('www-authenticate', 'Bearer');
      throw new Refusal(
        401,
        'Send "Authorization: Bearer TOKEN", with FRESHET_TOKEN or else the data folder\'s token file',
      );
    }
    c.header('cache-control', 'no-store');
    await next();
  };
}
