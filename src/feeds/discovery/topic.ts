// The feeds of a topic, by meta-search.
import { setMaxListeners } from 'node:events';
import { engineOf } from '../../config/engines.ts';
import { FreshetError, UsageError } from '../../config/errors.ts';
import { Semaphore } from '../../crawl/semaphore.ts';
import type { SearchResult } from '../../search/result.ts';
import type { FeedParts } from '../parts.ts';
import { withoutDuplicates } from './duplicates.ts';
import { askEngine } from './engines.ts';
import { fuse, type Lead } from './fusion.ts';
import { fitOf, lifeOf, topicWords } from './merit.ts';
import { Probe, type ProvenFeed } from './probe.ts';
import { queriesFor } from './queries.ts';
import { feedsOfSite } from './site.ts';
import { withinTime } from './time-limit.ts';

export interface DiscoveryParts extends FeedParts {
  /** Searches Freshet's own index. */
  searchIndex(words: string): Promise<SearchResult>;
}

export interface TopicSearch {
  /** Somebody waits for it. */
  urgent: boolean;
  onWarning(message: string): void;
  signal: AbortSignal | undefined;
}

export interface RankedFeed extends ProvenFeed {
  score: number;
  /** It is worth subscribing to. */
  isWanted: boolean;
}

export const NO_ENGINES =
  'no search engine is set; add one with --set discovery.engines=URL, where URL is a SearXNG address or a template with {searchTerms}';

const LONGEST_TOPIC = 200;
const MAX_LEADS = 40;
const LIMITS = { requests: 400, requestMs: 15_000 };
const SITES_MS = 45_000;
const WISH = { enough: 6, perPage: 10, isNamed: false };
/** About a third of the items are on the topic, or a few are and the feed is named for it. */
const GOOD_FIT = 0.22;
const MAX_WANTED = 10;

export function checkTopic(written: unknown): string {
  const topic = typeof written === 'string' ? written.replace(/[\s\p{Cc}\p{Cs}]+/gu, ' ').trim() : '';
  if (topic.length <= LONGEST_TOPIC && topicWords(topic).length > 0) return topic;
  throw new UsageError(`a topic is a few words, of up to ${LONGEST_TOPIC} characters, such as "urban beekeeping"`);
}

async function leadsFor(parts: DiscoveryParts, topic: string, { onWarning, signal }: TopicSearch): Promise<Lead[]> {
  const { discovery, scope } = parts.config.settings;
  const queries = queriesFor(topic);
  const [{ hits }, ...answers] = await Promise.all([
    parts.searchIndex(topic),
    ...discovery.engines.map((entry) => askEngine(parts, engineOf(entry), queries, signal)),
  ]);
  const own = hits.flatMap(({ url, feeds = [] }) => (feeds.length > 0 ? feeds : url));
  const leads = fuse([...answers.flatMap(({ rankings }) => rankings), own], scope.dropParams);
  for (const { failure } of answers) if (failure) onWarning(failure);
  if (leads.length === 0 && answers.length === 0) throw new UsageError(NO_ENGINES);
  if (leads.length === 0 && answers.every(({ rankings }) => rankings.length === 0))
    throw new FreshetError('no search engine answered; check discovery.engines');
  if (answers.length === 0) onWarning(`only Freshet's own index is searched, as ${NO_ENGINES}`);
  return leads.slice(0, MAX_LEADS);
}

type LedTo = ProvenFeed & Pick<Lead, 'weight'>;

async function feedsOfLeads(parts: FeedParts, leads: readonly Lead[], probe: Probe): Promise<LedTo[]> {
  const { discovery, fetch } = parts.config.settings;
  const places = new Semaphore(fetch.concurrency);
  async function follow({ url, weight }: Lead): Promise<LedTo[]> {
    await places.enter();
    try {
      const start = { url, mayBePrivate: discovery.private, robots: true };
      const answer = await probe.ask(start);
      // A result may have gone while its site lives on.
      if (!answer.ok && !/^http-4(?:04|10)$/.test(answer.reason)) return [];
      const feeds = await feedsOfSite(probe, start, answer.ok ? answer : undefined, WISH);
      return feeds.map((feed) => ({ ...feed, weight }));
    } finally {
      places.leave();
    }
  }
  return (await Promise.all(leads.map(follow))).flat();
}

async function rank(feeds: readonly LedTo[], topic: string): Promise<RankedFeed[]> {
  const words = topicWords(topic);
  const ranked: RankedFeed[] = [];
  for (const feed of new Map(feeds.toReversed().map((one) => [one.url, one])).values()) {
    // Searches are answered between two feeds.
    await new Promise(setImmediate);
    const life = lifeOf(feed.entries, Date.now());
    const fit = life > 0 ? fitOf(words, feed) : 0;
    const score = fit * (0.4 + 0.6 * life) * (0.9 + 0.1 * feed.weight);
    if (fit > 0) ranked.unshift({ ...feed, score, isWanted: fit >= GOOD_FIT });
  }
  const distinct = withoutDuplicates(ranked.sort((a, b) => b.score - a.score));
  for (const feed of distinct.filter(({ isWanted }) => isWanted).slice(MAX_WANTED)) feed.isWanted = false;
  return distinct;
}

/** Best first. */
export async function feedsOfTopic(parts: DiscoveryParts, topic: string, search: TopicSearch): Promise<RankedFeed[]> {
  const leads = await leadsFor(parts, topic, search);
  return withinTime(SITES_MS, search.signal, async (signal) => {
    setMaxListeners(0, signal);
    const probe = new Probe(parts, { ...LIMITS, urgent: search.urgent, signal });
    const feeds = await feedsOfLeads(parts, leads, probe);
    search.signal?.throwIfAborted();
    const refused = [...probe.givenUp.values()].some(({ reason }) => reason === 'private-address');
    if (refused && !parts.config.settings.discovery.private)
      search.onWarning('results at private addresses were left out; discovery.private = true allows them');
    if (probe.isSpent) search.onWarning('the search reached its limit of time or requests, and may have missed feeds');
    return rank(feeds, topic);
  });
}
