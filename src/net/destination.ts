import type { Settings } from '../config/settings.ts';
import type { Trust } from './address-guard.ts';
import type { FetchRequest } from './protocol.ts';
import { bareHost, type HttpProxy, proxyFor } from './proxy.ts';

/** Where a connection leads, and on what terms. */
export interface Destination extends Trust, Pick<Settings['fetch'], 'ca' | 'tls'> {
  /** A name, or an IP address without brackets. */
  host: string;
  port: number;
  secure: boolean;
  speaks: 'http' | 'ftp';
  proxy: HttpProxy | undefined;
}

const PORTS: Record<string, number> = { 'http:': 80, 'https:': 443, 'ftp:': 21, 'ftps:': 990 };

export const portOf = (url: URL): number => Number(url.port || PORTS[url.protocol]);

/** A redirect may carry one site's settings to another, where its credentials and its lax TLS must not hold. */
export const isOwnOrigin = (url: URL, { origin }: Settings['fetch']): boolean =>
  origin !== undefined && origin === `${url.protocol}//${url.host}`;

export function destinationOf(url: URL, { settings, mayBePrivate }: FetchRequest): Destination {
  const port = portOf(url);
  return {
    host: bareHost(url),
    port,
    secure: url.protocol.endsWith('s:'),
    speaks: url.protocol.startsWith('ftp') ? 'ftp' : 'http',
    mayBePrivate,
    linkLocal: settings.linkLocal,
    proxy: proxyFor(url, port, settings.proxy),
    ca: settings.ca,
    tls: isOwnOrigin(url, settings) ? settings.tls : undefined,
  };
}

/** The proxy that is asked for whole URLs. Everything else goes through a tunnel. */
export const forwarderOf = (to: Destination): HttpProxy | undefined =>
  to.speaks === 'http' && !to.secure ? to.proxy : undefined;

export const authorityOf = ({ host, port }: Destination): string =>
  `${host.includes(':') ? `[${host}]` : host}:${port}`;

/** The same for two destinations that may share a connection. */
export function nameOf(to: Destination): string {
  const proxy = to.proxy && JSON.stringify(to.proxy);
  return `${to.host} ${to.port} ${to.secure} ${to.mayBePrivate} ${to.linkLocal} ${to.tls} ${to.ca} ${proxy}`;
}
