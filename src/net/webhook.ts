import { createHmac } from 'node:crypto';
import type { Fetcher } from './fetcher.ts';
import type { FetchRequest } from './protocol.ts';

export interface WebhookEvent {
  /** The same on every try. */
  id: string;
  event: string;
  time: string;
  data: unknown;
}

/** Posts a signed event to an address that the operator named. Gives the reason if it was not taken. */
export async function sendWebhook(
  fetcher: Fetcher,
  { url, secret }: { url: string; secret: string },
  event: WebhookEvent,
  request: Pick<FetchRequest, 'settings' | 'signal'>,
): Promise<string | undefined> {
  const body = JSON.stringify(event);
  const { origin, host } = new URL(url);
  const signature = `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`;
  const result = await fetcher.fetch({
    ...request,
    url,
    mayBePrivate: true,
    accept: '*/*',
    post: { contentType: 'application/json', body },
    credentials: { origin, headers: { 'X-Freshet-Signature': signature } },
    wants: () => false,
  });
  if (!result.ok) return result.message;
  // Only the host is named, since the path of a webhook is often its secret.
  if (result.location) return `${host} redirects it; give the address that it leads to`;
  return result.status < 300 ? undefined : `${host} answered ${result.status}`;
}
