import ipaddr from 'ipaddr.js';

export type AddressKind = 'public' | 'private' | 'link-local';

/** Where a request may connect to. */
export interface Trust {
  mayBePrivate: boolean;
  linkLocal: boolean;
}

/** Cloud metadata services that lie outside the link-local ranges. */
const METADATA = new Set(['100.100.100.200', '168.63.129.16', '192.0.0.192', 'fd00:ec2::254']);

/** Whatever is not ordinary global unicast counts as private. */
export function kindOf(address: string): AddressKind {
  const parsed = ipaddr.parse(address.replace(/%.*/, ''));
  const ip = parsed instanceof ipaddr.IPv6 ? (embeddedIPv4(parsed) ?? parsed) : parsed;
  const range = ip.range();
  if (range === 'linkLocal' || METADATA.has(ip.toString())) return 'link-local';
  const isGlobal = range === 'unicast' && (ip instanceof ipaddr.IPv4 || ip.match(ipaddr.IPv6.parse('2000::'), 3));
  return isGlobal ? 'public' : 'private';
}

/** The IPv4 address that a mapped, translated, NAT64 or 6to4 address ends up at. */
function embeddedIPv4(ip: ipaddr.IPv6): ipaddr.IPv4 | undefined {
  const bytes = ip.toByteArray();
  const range = ip.range();
  if (range === '6to4') return new ipaddr.IPv4(bytes.slice(2, 6));
  const last = new ipaddr.IPv4(bytes.slice(12));
  if (range === 'ipv4Mapped' || range === 'rfc6145' || ip.match(ipaddr.IPv6.parse('64:ff9b::'), 96)) return last;
  // A network's own NAT64 prefix is private whatever it leads to, but may still lead to a link-local address.
  return range === 'rfc6052' && last.range() === 'linkLocal' ? last : undefined;
}

/** Why `host` may not be reached at `address`, or undefined if it may. */
export function refusal(host: string, address: string, trust: Trust): string | undefined {
  const kind = kindOf(address);
  if (kind === 'public') return undefined;
  const subject = `${host === address ? `${host} is` : `${host} is at ${address},`} a ${kind} address`;
  if (!trust.mayBePrivate) return `${subject}, which a public page may not lead to; add it as a seed if it is yours`;
  if (kind === 'link-local' && !trust.linkLocal) return `${subject}; set fetch.linkLocal to allow it`;
  return undefined;
}
