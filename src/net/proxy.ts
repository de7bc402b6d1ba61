// Which proxy a URL goes through.
import ipaddr from 'ipaddr.js';
import { proxyUrl } from '../config/access.ts';
import { unescapeBytes } from '../url/escapes.ts';
import { FetchError } from './failure.ts';
import { isLoopback } from './pace.ts';
import { basicCredentials, revealed } from './secrets.ts';

export interface HttpProxy {
  host: string;
  port: number;
  secure: boolean;
  headers: Record<string, string>;
  /** For a message: its address without credentials, and the setting or variable that names it. */
  label: string;
}

export const bareHost = (url: URL): string => url.hostname.replace(/^\[|\]$/g, '');

const variable = (name: string): string | undefined => process.env[name.toLowerCase()] || process.env[name];

/** `NO_PROXY` as curl reads it: a name holds its subdomains, and an address may be a range. An entry may have a port. */
function isExempt(host: string, port: number): boolean {
  return (variable('NO_PROXY') ?? '').split(/[\s,]+/).some((entry) => {
    if (entry === '*') return true;
    if (ipaddr.isValidCIDR(entry)) {
      const range = ipaddr.parseCIDR(entry);
      const address = ipaddr.isValid(host) ? ipaddr.parse(host) : undefined;
      return address?.kind() === range[0].kind() && address.match(range);
    }
    const [, written = entry, only] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
    const name = written.toLowerCase().replace(/^\*?\.|[[\]]/g, '');
    return name !== '' && (!only || Number(only) === port) && (host === name || host.endsWith(`.${name}`));
  });
}

function parsed(text: string, source: string): HttpProxy {
  const url = proxyUrl(text);
  if (!url)
    throw new FetchError('proxy', `${source} is not an http or https proxy; set fetch.proxy to one, or to "none"`);
  const secure = url.protocol === 'https:';
  const pair = Buffer.from(unescapeBytes(`${url.username}:${url.password}`), 'latin1');
  return {
    host: bareHost(url),
    port: Number(url.port || (secure ? 443 : 80)),
    secure,
    headers: url.username ? { 'Proxy-Authorization': basicCredentials(pair) } : {},
    label: `proxy ${url.host} (${source})`,
  };
}

export function proxyFor(url: URL, port: number, setting: string | undefined): HttpProxy | undefined {
  if (setting === 'none') return undefined;
  if (setting) {
    // A variable holds either the whole address, or a part such as the password.
    return parsed(
      revealed(setting, 'fetch.proxy', setting.includes('@') ? encodeURIComponent : undefined),
      'fetch.proxy',
    );
  }
  if (!url.protocol.startsWith('http') || isLoopback(url.hostname)) return undefined;
  const name = url.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const text = variable(name);
  return text && !isExempt(bareHost(url), port) ? parsed(text, name) : undefined;
}

export function proxyRefusal({ label, headers }: HttpProxy, status: number, target: string): FetchError {
  const asked = 'Proxy-Authorization' in headers ? 'refuses its user name or password' : 'asks for a password';
  return new FetchError(
    'proxy',
    status === 407 || status === 401
      ? `The ${label} ${asked}; set fetch.proxy to http://USER:PASSWORD@HOST:PORT`
      : `The ${label} answered ${status} for ${target}; to go around it, set fetch.proxy = "none" under [sites]`,
  );
}

/** Whether an answer to a plain request is the proxy's own, and says nothing of the page. */
export function isProxyError(status: number, headers: NodeJS.Dict<string[]>): boolean {
  if (status < 400) return false;
  const signs = `${headers['proxy-status']} ${headers.server}`;
  return (
    status === 407 || 'x-squid-error' in headers || 'proxy-authenticate' in headers || /error=|tinyproxy/.test(signs)
  );
}
