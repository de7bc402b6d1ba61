// What every request to a leased host goes through: its pace, and its robots.txt.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Settings } from '../../config/settings.ts';
import type { Fetcher } from '../../net/fetcher.ts';
import { delayMs } from '../../net/pace.ts';
import type { FetchRequest, FetchResult } from '../../net/protocol.ts';
import { parseRobots, type RobotsRules } from '../../net/robots.ts';
import { fetchRobots, type RobotsAnswer } from '../../net/robots-fetch.ts';
import type { Store } from '../../store/store.ts';
import type { HostRow } from '../../store/tables.ts';
import { originOf } from '../../url/scope.ts';
import { networkVerdict, statusVerdict, type Verdict } from './answer.ts';
import { Weight } from './host-health.ts';
import { crawlDelayIsTooLong } from './permission.ts';
import type { RobotsCache } from './robots-cache.ts';

export interface PacerTools {
  store: Store;
  fetcher: Fetcher;
  robots: RobotsCache;
  signal: AbortSignal | undefined;
}

/** Without robots.txt the rules are unknown, and nothing of its origin may be fetched. */
function robotsVerdict({ reason, message, status = 500, retryAfterMs }: RobotsAnswer & { ok: false }): Verdict {
  const verdict =
    reason === 'http' ? statusVerdict({ status, retryAfterMs }, true) : networkVerdict({ reason, message }, true);
  const { answer, sign } = verdict;
  if (answer.kind !== 'failed') return verdict;
  const why =
    reason === 'http' ? { reason: 'robots-unavailable', message: `robots.txt cannot be read. ${answer.message}` } : {};
  return {
    answer: { ...answer, ...why, unreachable: true },
    sign: sign.kind === 'trouble' ? { ...sign, weight: Weight.unreachable } : sign,
  };
}

/** One request after another. A host has one such line, or `fetch.perHost` of them. It keeps the host's row up to date. */
export class Pacer {
  nextAt: number;
  readonly #host: HostRow;
  readonly #tools: PacerTools;

  constructor(host: HostRow, tools: PacerTools) {
    this.nextAt = host.nextAt;
    this.#host = host;
    this.#tools = tools;
  }

  async request(request: FetchRequest, robots: RobotsRules | undefined): Promise<FetchResult> {
    await this.#sitOut();
    const result = await this.#tools.fetcher.fetch({ ...request, signal: this.#tools.signal });
    this.#keepPace(request.url, request.settings, robots);
    return result;
  }

  /** The rules for a URL's origin, or what kept them from being read. */
  async rulesFor(url: string, settings: Settings['fetch'], mayBePrivate: boolean): Promise<RobotsRules | Verdict> {
    const { robots, fetcher, store, signal } = this.#tools;
    const origin = originOf(url);
    const stored = await robots.current(origin, settings.agent);
    if (stored) return stored;
    await this.#sitOut();
    const answer = await fetchRobots(fetcher, origin, { settings, mayBePrivate, signal }, () => {
      this.#keepPace(url, settings, undefined);
      return this.#sitOut();
    });
    const rules = answer.ok ? parseRobots(answer.body, settings.agent) : robotsVerdict(answer);
    this.#keepPace(url, settings, 'answer' in rules ? undefined : rules);
    if (answer.ok) {
      await store.write(async (batch) => batch.robots.put({ origin, body: answer.body, fetchedAt: batch.now }));
    }
    return rules;
  }

  async #sitOut(): Promise<void> {
    const { signal } = this.#tools;
    // A timer may fire a little early.
    while (this.nextAt > Date.now() && !signal?.aborted) {
      await sleep(this.nextAt - Date.now(), undefined, { signal }).catch(() => undefined);
    }
  }

  #keepPace(url: string, settings: Settings['fetch'], robots: RobotsRules | undefined): void {
    const host = this.#host;
    const crawlDelay = robots && !crawlDelayIsTooLong(robots, settings) ? robots.crawlDelay : undefined;
    host.delayMs = Math.ceil(delayMs(url, settings, crawlDelay));
    // The clock drops the fraction of a millisecond that has passed.
    this.nextAt = Date.now() + host.delayMs + Math.sign(host.delayMs);
    host.nextAt = Math.max(host.nextAt, this.nextAt);
  }
}
