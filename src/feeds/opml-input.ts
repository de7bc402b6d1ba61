import { FreshetError } from '../config/errors.ts';
import { readOpml, type Subscription } from '../extract/feeds/opml.ts';

const MAX_BYTES = 50_000_000;

export async function subscriptionsIn(input: AsyncIterable<Uint8Array>): Promise<Subscription[]> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of input) {
    size += chunk.length;
    if (size > MAX_BYTES) throw new FreshetError(`the list is over ${MAX_BYTES / 1e6}MB; split it`);
    chunks.push(chunk);
  }
  const subscriptions = readOpml(Buffer.concat(chunks));
  if (subscriptions.length === 0) throw new FreshetError('the list names no feed: no <outline> in it has an xmlUrl');
  return subscriptions;
}
