// The feeds of a site.
import { normalizeUrl } from '../../url/normalize.ts';
import { type FeedAnswer, type FoundFeed, fetchFeed } from '../fetch-feed.ts';
import type { FeedParts } from '../parts.ts';

/** The main feed that a page leads to. */
export async function firstFeedOf(parts: FeedParts, { reading, response }: FeedAnswer): Promise<FoundFeed | undefined> {
  const advertised = (reading?.kind === 'other' && reading.page?.feeds) || [];
  for (const url of advertised.flatMap((feed) => (!feed.ofComments && normalizeUrl(feed.url)) || [])) {
    const [asOf, mayBePrivate] = [Date.now(), response.private];
    const answer = await fetchFeed(parts, { url, mayBePrivate, robots: false, urgent: true });
    if (answer.ok && answer.reading?.kind === 'feed') return { url, mayBePrivate, answer, asOf };
  }
  return undefined;
}
