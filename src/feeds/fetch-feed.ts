// Asks for a feed and reads it. Nothing is stored.
import { createHash } from 'node:crypto';
import { messageOf } from '../config/errors.ts';
import type { Errand, Reply, Setback } from '../crawl/fetch/errands.ts';
import { readInputOf } from '../crawl/fetch/page-fetch.ts';
import type { FeedReading } from '../crawl/read/feed-reading.ts';
import type { FeedOptions } from '../store/feeds.ts';
import type { FeedParts } from './parts.ts';

const ACCEPT = 'application/atom+xml,application/rss+xml,application/feed+json,application/xml;q=0.9,*/*;q=0.8';

export interface FeedRequest extends Errand, Pick<FeedOptions, 'page' | 'select'> {
  /** That of the last body. */
  signature?: string | null | undefined;
}

export interface FeedAnswer extends Reply {
  signature: string | null;
  /** Unset if it has not changed. */
  reading: FeedReading | undefined;
}

/** A feed that has been read, and the address that it is to be stored under. */
export interface FoundFeed {
  url: string;
  mayBePrivate: boolean;
  answer: FeedAnswer;
  /** When it was asked for. */
  asOf: number;
}

export async function fetchFeed(
  { errands, readers, config }: Pick<FeedParts, 'errands' | 'readers' | 'config'>,
  { page, select, signature: last = null, ...errand }: FeedRequest,
): Promise<FeedAnswer | Setback> {
  const reply = await errands.run({ ...(!page && { accept: ACCEPT }), ...errand });
  if (!reply.ok) return reply;
  const { response, url } = reply;
  const signature =
    response.status === 304
      ? last
      : createHash('sha1').update(response.body).update(response.linkHeaders.join()).digest('base64url');
  if (signature === last && last !== null) return { ...reply, signature, reading: undefined };
  try {
    const input = { ...readInputOf(url, response, config.forUrl(url)), list: page ? { select } : undefined };
    return { ...reply, signature, reading: await readers.entries(input, errand.urgent) };
  } catch (error) {
    errand.signal?.throwIfAborted();
    return { ok: false, reason: 'extraction', message: messageOf(error) };
  }
}

/** Why an answer is of no use as a feed. */
export function whyNoFeed({ page }: Extract<FeedReading, { kind: 'other' }>, { response }: Reply): string {
  if (page?.wall) return 'A sign-in or challenge page came in its place.';
  if (response.body.length === 0) return 'The answer is empty.';
  if (response.truncated) return 'It is over fetch.maxBytes, and no feed as far as it was read.';
  return page?.type === 'html' ? 'It is a web page, not a feed.' : 'It is not a feed.';
}
