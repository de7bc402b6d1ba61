// Which accounts a server may be given.
import { unescape as decoded } from 'node:querystring';
import { parseAccount } from '../config/accounts.ts';
import { isOwnOrigin, portOf } from './destination.ts';
import type { FetchRequest, OfferedAccount } from './protocol.ts';
import { type Account, accountOf, revealed } from './secrets.ts';

/** Whether the operator named a seed at this origin. Where a seed redirects to is not one. */
export type SeedTest = (origin: string) => Promise<boolean>;

async function isSeedServer(url: URL, isSeed: SeedTest): Promise<boolean> {
  const isUpgrade = url.protocol === 'https:' && url.port === '';
  return (await isSeed(`${url.protocol}//${url.host}`)) || (isUpgrade && isSeed(`http://${url.host}`));
}

/** An entry that leaves the host or the port open could reach a stranger, so only a seed can fill the gap. */
export async function accountsFor(url: URL, entries: readonly string[], isSeed?: SeedTest): Promise<OfferedAccount[]> {
  const fitting = entries
    .flatMap((text) => parseAccount(text) ?? [])
    .filter(
      ({ protocol, host = url.hostname, port = portOf(url) }) =>
        url.protocol.replace(/s?:$/, '') === protocol && host === url.hostname && port === portOf(url),
    );
  const named = fitting.filter(({ host, port }) => host !== undefined && (port !== undefined || url.port === ''));
  return named.length < fitting.length && isSeed && (await isSeedServer(url, isSeed)) ? fitting : named;
}

/** The accounts that a request may use, best first: its site's own, then those of `fetch.accounts`. */
export function accountsOf({ settings, accounts = [] }: FetchRequest, url: URL): Account[] {
  const own = isOwnOrigin(url, settings) ? accountOf(settings) : undefined;
  const plain = (text: string): string => decoded(revealed(text, 'fetch.accounts', encodeURIComponent));
  const offered = accounts.map((one) => ({ ...one, user: plain(one.user), password: plain(one.password) }));
  return own ? [own, ...offered] : offered;
}
