import { setTimeout as sleep } from 'node:timers/promises';
import type { Config, Settings } from '../../config/settings.ts';
import type { Fetcher } from '../../net/fetcher.ts';
import { delayMs } from '../../net/pace.ts';
import { parseRobots, type RobotsRules } from '../../net/robots.ts';
import { fetchRobots, type RobotsAnswer } from '../../net/robots-fetch.ts';
import type { Store } from '../../store/store.ts';
import { originOf } from '../../url/scope.ts';
import type { Recorder } from '../ingest/recorder.ts';
import type { ReaderPool } from '../read/reader-pool.ts';
import { networkVerdict, statusVerdict, type Verdict } from './answer.ts';
import { type Assignment, LONGEST_SIT_MS, type Task } from './claim.ts';
import { healthAfter, Weight } from './host-health.ts';
import { type Fetched, fetchPage } from './page-fetch.ts';
import { crawlDelayIsTooLong, robotsRefusal } from './permission.ts';
import type { RobotsCache } from './robots-cache.ts';

/** No request starts later than this into a visit, so that waiting hosts and urgent URLs get their turn. */
const LONGEST_VISIT_MS = 2000;

export interface VisitTools {
  config: Config;
  store: Store;
  fetcher: Fetcher;
  robots: RobotsCache;
  readers: ReaderPool;
  recorder: Recorder;
  signal: AbortSignal;
}

/** One request after another. A host has one line, or `fetch.perHost` of them. */
interface Line {
  nextAt: number;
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

/** Works through an assignment at its host's pace, and leaves the host's new state in it. */
export class HostVisit {
  readonly #assignment: Assignment;
  readonly #tools: VisitTools;
  readonly #waiting: Task[];
  readonly #robots = new Map<string, Promise<RobotsRules | Verdict>>();
  readonly #began = Date.now();

  constructor(assignment: Assignment, tools: VisitTools) {
    this.#assignment = assignment;
    this.#tools = tools;
    this.#waiting = [...assignment.tasks];
  }

  async run(): Promise<void> {
    const [first] = this.#waiting;
    if (!first) return;
    const settings = this.#tools.config.forUrl(first.url.url);
    const line = { nextAt: this.#assignment.host.nextAt };
    const robots = await this.#rulesFor(first, settings, line);
    // A Crawl-delay is for the crawler as a whole.
    const lines = robots && ('answer' in robots || robots.crawlDelay) ? 1 : settings.fetch.perHost;
    if (robots && 'answer' in robots) await this.#attempt(this.#waiting.shift() as Task, line);
    else await Promise.all(Array.from({ length: lines }, () => this.#work({ ...line })));
  }

  async #work(line: Line): Promise<void> {
    for (let task = this.#waiting.shift(); task && this.#mayGoOn(line); task = this.#waiting.shift()) {
      await this.#attempt(task, line);
    }
  }

  #mayGoOn(line: Line): boolean {
    const { host, lease } = this.#assignment;
    const now = Date.now();
    const inTime = now - this.#began < LONGEST_VISIT_MS || this.#waiting.length + 1 === this.#assignment.tasks.length;
    const isOurs = now < lease.expiresAt && !this.#tools.signal.aborted;
    return inTime && isOurs && now >= host.pausedUntil && line.nextAt - now <= LONGEST_SIT_MS;
  }

  async #attempt(task: Task, line: Line): Promise<void> {
    const { config, recorder, readers, fetcher, signal } = this.#tools;
    const settings = config.forUrl(task.url.url);
    const robots = await this.#rulesFor(task, settings, line);
    const place = await recorder.reserve();
    let fetched: Partial<Fetched> = {};
    try {
      if (robots && 'answer' in robots) {
        fetched = robots;
        this.#waiting.length = 0;
        return;
      }
      fetched = { answer: robots && robotsRefusal(task.url.url, robots, settings.fetch) };
      if (fetched.answer || !this.#mayGoOn(line)) return;
      fetched = await fetchPage(task, {
        settings,
        robots,
        readers,
        request: async (request) => {
          await this.#sitOut(line);
          const result = await fetcher.fetch({ ...request, signal });
          this.#keepPace(line, task, settings, robots);
          return result;
        },
      });
    } finally {
      const { host } = this.#assignment;
      if (signal.aborted && !(fetched.answer instanceof Promise)) fetched = {};
      if (fetched.sign) Object.assign(host, healthAfter(host, fetched.sign, Date.now()));
      place.fill(this.#assignment, task, fetched);
    }
  }

  async #sitOut(line: Line): Promise<void> {
    const { signal } = this.#tools;
    // A timer may fire a little early.
    while (line.nextAt > Date.now() && !signal.aborted) {
      await sleep(line.nextAt - Date.now(), undefined, { signal }).catch(() => undefined);
    }
  }

  #keepPace(line: Line, task: Task, { fetch }: Settings, robots: RobotsRules | undefined): void {
    const { host } = this.#assignment;
    const crawlDelay = robots && !crawlDelayIsTooLong(robots, fetch) ? robots.crawlDelay : undefined;
    host.delayMs = Math.ceil(delayMs(task.url.url, fetch, crawlDelay));
    // The clock drops the fraction of a millisecond that has passed.
    line.nextAt = Date.now() + host.delayMs + Math.sign(host.delayMs);
    host.nextAt = Math.max(host.nextAt, line.nextAt);
  }

  /** The rules for a task's origin, nothing where none apply, or what kept them from being read. */
  async #rulesFor(task: Task, settings: Settings, line: Line): Promise<RobotsRules | Verdict | undefined> {
    const { url, mayBePrivate } = task.url;
    if (!settings.fetch.robots || url.startsWith('file:')) return undefined;
    const key = `${mayBePrivate} ${settings.fetch.agent} ${originOf(url)}`;
    const rules = this.#robots.get(key) ?? this.#readRobots(task, settings, line);
    this.#robots.set(key, rules);
    return rules;
  }

  async #readRobots(task: Task, settings: Settings, line: Line): Promise<RobotsRules | Verdict> {
    const { robots, fetcher, store, signal } = this.#tools;
    const origin = originOf(task.url.url);
    const stored = await robots.current(origin, settings.fetch.agent);
    if (stored) return stored;
    await this.#sitOut(line);
    const request = { settings: settings.fetch, mayBePrivate: task.url.mayBePrivate === 1, signal };
    const answer = await fetchRobots(fetcher, origin, request, () => {
      this.#keepPace(line, task, settings, undefined);
      return this.#sitOut(line);
    });
    const rules = answer.ok ? parseRobots(answer.body, settings.fetch.agent) : robotsVerdict(answer);
    this.#keepPace(line, task, settings, 'answer' in rules ? undefined : rules);
    if (answer.ok) {
      await store.write(async (batch) => batch.robots.put({ origin, body: answer.body, fetchedAt: batch.now }));
    }
    return rules;
  }
}
