// What is said to a WebSub hub.
import type { FetchRequest } from '../../net/protocol.ts';
import type { SubscriptionRow } from '../../store/feed-tables.ts';
import { ASKED_LEASE } from './timing.ts';

export function formOf(fields: [string, string][]): FetchRequest['post'] {
  return { contentType: 'application/x-www-form-urlencoded', body: new URLSearchParams(fields).toString() };
}

export function hubRequest({ id, base, topic, state, nextSecret }: SubscriptionRow): FetchRequest['post'] {
  const fields: [string, string][] = [
    ['hub.mode', state === 'leaving' ? 'unsubscribe' : 'subscribe'],
    ['hub.topic', topic],
    ['hub.callback', `${base}/push/websub/${id}`],
    // PubSubHubbub 0.3 needs to be told, and later hubs ignore it.
    ['hub.verify', 'async'],
    ['hub.verify', 'sync'],
  ];
  if (state !== 'leaving')
    fields.push(['hub.secret', nextSecret as string], ['hub.lease_seconds', String(ASKED_LEASE)]);
  return formOf(fields);
}
