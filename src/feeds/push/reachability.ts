// Whether a hub can call us back.
import { isIP } from 'node:net';
import { kindOf } from '../../net/address-guard.ts';
import type { Resolve } from '../../net/resolver.ts';

const LOCAL_NAME = /^[^.]+$|\.(?:localhost|local|internal|home\.arpa)$/;

const bareHostOf = (url: string): string => new URL(url).hostname.replace(/^\[|\]$|\.$/g, '');

/** By its spelling alone: a public name may well lead to a private address when it is looked up from inside. */
export function isLocalUrl(url: string): boolean {
  const host = bareHostOf(url);
  return isIP(host) ? kindOf(host) !== 'public' : LOCAL_NAME.test(host);
}

/** A name that cannot be found is not called public, so that the request says what is wrong with it. */
export async function isAtPublicAddress(url: string, resolve: Resolve): Promise<boolean> {
  const host = bareHostOf(url);
  const addresses = isIP(host) ? [host] : await resolve(host).catch(() => []);
  return addresses.length > 0 && addresses.every((address) => isIP(address) && kindOf(address) === 'public');
}

export const MEND = 'set server.publicUrl to an address of this server that it can reach';
