import { lookup, Resolver } from 'node:dns/promises';
import { readFile } from 'node:fs/promises';
import { codeOf } from './failure.ts';

/** The addresses of a host name. */
export type Resolve = (host: string) => Promise<string[]>;

/** libuv runs the system's look-ups on half of its four threads, and queues the rest behind them. */
const SYSTEM_SLOTS = 2;
const CACHE_MS = 60_000;
const MAX_CACHED = 10_000;

async function askSystem(host: string): Promise<string[]> {
  return (await lookup(host, { all: true })).map(({ address }) => address);
}

/** Reads the hosts file and asks the name servers, which takes no thread. */
async function askDirectly(host: string): Promise<string[]> {
  const hosts = await readFile('/etc/hosts', 'utf8').catch(() => '');
  const listed = hosts.split('\n').flatMap((line) => {
    const [address = '', ...names] = line.replace(/#.*/, '').trim().toLowerCase().split(/\s+/);
    return names.includes(host) ? [address] : [];
  });
  if (listed.length > 0) return listed;
  const resolver = new Resolver({ timeout: 3000, tries: 2 });
  const [v4, v6] = await Promise.allSettled([resolver.resolve4(host), resolver.resolve6(host)]);
  const found = [v4, v6].flatMap((answer) => (answer.status === 'fulfilled' ? answer.value : []));
  if (found.length === 0 && v4.status === 'rejected') throw v4.reason;
  return found;
}

/**
 * Asks the system, which knows search domains, VPNs and mDNS. While slow names hold all of its slots, others are
 * looked up directly. Answers are kept for a minute.
 */
export function createResolver(system: Resolve = askSystem, direct: Resolve = askDirectly): Resolve {
  const cache = new Map<string, { addresses: Promise<string[]>; until: number }>();
  let running = 0;

  async function resolve(host: string): Promise<string[]> {
    if (running >= SYSTEM_SLOTS && host.includes('.')) {
      try {
        return await direct(host);
      } catch (error) {
        // A name whose servers are down would only hold one more slot.
        if (['ETIMEOUT', 'ESERVFAIL'].includes(codeOf(error))) throw error;
      }
    }
    running++;
    try {
      return await system(host);
    } finally {
      running--;
    }
  }

  return (host) => {
    if (host === 'localhost' || host.endsWith('.localhost')) return Promise.resolve(['127.0.0.1', '::1']);
    const cached = cache.get(host);
    if (cached && cached.until > Date.now()) return cached.addresses;
    if (cache.size >= MAX_CACHED) cache.clear();
    const addresses = resolve(host);
    cache.set(host, { addresses, until: Date.now() + CACHE_MS });
    addresses.catch(() => cache.delete(host));
    return addresses;
  };
}
