import { readInputOf } from '../../crawl/fetch/page-fetch.ts';
import { anyHubMayPush } from '../../store/push.ts';
import type { FeedParts } from '../parts.ts';

const SAMPLE = Buffer.from(
  '<rss version="2.0"><channel><item><title>Warm</title><description>&lt;p>A push may come.</description></item></channel></rss>',
);

/** Idle threads end, and starting one takes longer than all the rest of a push. So one is given a little to read. */
export async function warmReader({ store, config, readers }: FeedParts): Promise<void> {
  if (!(await anyHubMayPush(store.db, Date.now()))) return;
  await readers.entries(readInputOf('https://feed.invalid/', { body: SAMPLE }, config.settings), true);
}
