// What is said to an rssCloud server, and what its answer means.
import { Parser } from 'htmlparser2';
import { readResponse, writeCall } from '../../extract/xml-rpc.ts';
import type { FetchRequest } from '../../net/protocol.ts';
import type { SubscriptionRow } from '../../store/feed-tables.ts';
import { normalizeUrl } from '../../url/normalize.ts';
import type { PushOffer } from '../offer.ts';
import { formOf } from './websub.ts';

const NOTIFY_PROCEDURE = 'freshet.notify';

/** Nothing for a cloud that speaks SOAP, or has no usable address. */
export function cloudTarget(
  cloud: NonNullable<PushOffer['cloud']>,
): Pick<SubscriptionRow, 'protocol' | 'hub' | 'topic' | 'procedure'> | undefined {
  const { domain, port, path, protocol, registerProcedure, url: topic } = cloud;
  const scheme = port === 443 || protocol === 'https-post' ? 'https' : 'http';
  const hub = normalizeUrl(`${scheme}://${domain}:${port}${path}`);
  if (!hub || !['http-post', 'https-post', 'xml-rpc'].includes(protocol)) return undefined;
  const procedure = protocol === 'xml-rpc' ? registerProcedure || 'rssCloud.pleaseNotify' : null;
  return { protocol: 'cloud', hub, topic, procedure };
}

export function cloudRequest({ id, base, topic, procedure }: SubscriptionRow): FetchRequest['post'] {
  const callback = new URL(`${base}/push/cloud/${id}`);
  const { hostname: domain, pathname: path } = callback;
  const isSecure = callback.protocol === 'https:';
  const port = Number(callback.port) || (isSecure ? 443 : 80);
  if (procedure !== null) {
    const body = writeCall(procedure, [NOTIFY_PROCEDURE, port, path, 'xml-rpc', [topic], domain]);
    return { contentType: 'text/xml', body };
  }
  // Port 443 is taken for HTTPS, and some clouds refuse the word for it.
  const protocol = isSecure && port !== 443 ? 'https-post' : 'http-post';
  return formOf(Object.entries({ notifyProcedure: '', domain, port: String(port), path, protocol, url1: topic }));
}

/** Why the cloud has not registered us, or nothing if it has. */
export function cloudRefusal({ procedure }: SubscriptionRow, body: Uint8Array): string | undefined {
  const unusable = 'its answer is not that of an rssCloud server';
  if (procedure !== null) {
    const response = readResponse(body);
    if (!response) return unusable;
    if ('fault' in response) return response.fault.message || 'no reason given';
    return response.value === true || response.value === 1 ? undefined : 'no reason given';
  }
  let result: Record<string, string> | undefined;
  const onopentag = (_name: string, attributes: Record<string, string>): void => {
    if ('success' in attributes) result ??= attributes;
  };
  new Parser({ onopentag }).end(Buffer.from(body).toString());
  if (!result) return unusable;
  return /^(?:true|1)$/i.test(result.success.trim()) ? undefined : result.msg || 'no reason given';
}
