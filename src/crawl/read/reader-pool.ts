import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import { FreshetError } from '../../config/errors.ts';
import { PluginError, type PluginSet } from '../../config/plugin-set.ts';
import type { Extraction } from '../../extract/extraction.ts';
import { isDocument } from '../../extract/media-type.ts';
import { Unreadable } from '../../extract/unreadable.ts';
import { DocumentPool } from './document-pool.ts';
import type { FeedInput, FeedReading } from './feed-reading.ts';
import type { Filtered } from './indexing-filter.ts';
import type { FilterInput, Job, JobResult } from './jobs.ts';
import type { LinkReading } from './link-reading.ts';
import type { Work } from './reader-worker.ts';
import type { ReadInput, Reading } from './reading.ts';
import { forWorkers, newWhereabouts, pluginAt, type WorkerPlugins } from './worker-plugins.ts';

// Each thread compiles the same code anew, so one that has no core to itself costs more than it gives.
const THREADS = Math.max(1, Math.min(4, availableParallelism() - 2));
/** Spare threads take over while one is stuck on a page for longer than this. */
const STUCK_MS = 1000;
const SPARE_THREADS = 2;
const HEAP_MB = 1024;
/** Enough of a document to tell its type. */
const OPENING_BYTES = 1024;

/** Waiting jobs travel together, so that a thread has work while this one is busy with the store. */
const GROUP = { jobs: 24, bytes: 2 ** 20, seconds: 3 };

interface Waiting {
  job: Job;
  /** Its group failed, and it may be the cause. */
  alone: boolean;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

/** Reads pages in worker threads and documents in child processes. One that takes too long or too much memory costs only itself. */
export class ReaderPool {
  // The pool's own queue is not used, so that a timeout counts work and not waiting.
  readonly #waiting: Waiting[] = [];
  readonly #urgent: Waiting[] = [];
  readonly #running = new Set<{ stuck: boolean }>();
  readonly #documents = new DocumentPool();
  #threads: Piscina<Work, JobResult[]> | undefined;
  readonly #plugins: WorkerPlugins | undefined;

  constructor(plugins?: PluginSet) {
    this.#plugins = plugins && forWorkers(plugins);
  }

  /** A document that cannot be read gives a page that has only its name. */
  async read(input: ReadInput): Promise<Reading> {
    const job: Job = { name: 'read', input, plugins: this.#plugins };
    if (input.expected === 'sitemap' || !isDocument(input)) return this.#submit(job) as Promise<Reading>;
    try {
      return (await this.#documents.run(job)) as Reading;
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      const named = { ...input, bytes: new Uint8Array(input.bytes.subarray(0, OPENING_BYTES)), fault: error.fault };
      return this.#submit({ name: 'read', input: named }) as Promise<Reading>;
    }
  }

  /** Throws `Unreadable` for a document that cannot be read. */
  extract(input: ReadInput): Promise<Extraction | undefined> {
    const job: Job = { name: 'extract', input, plugins: this.#plugins };
    return (isDocument(input) ? this.#documents.run(job) : this.#submit(job)) as Promise<Extraction | undefined>;
  }

  /** Runs the indexing filters on a page that was not read here. */
  filter(input: FilterInput): Promise<Filtered> {
    return this.#submit({ name: 'filter', input }) as Promise<Filtered>;
  }

  links(input: ReadInput): Promise<LinkReading> {
    return this.#submit({ name: 'readLinks', input }) as Promise<LinkReading>;
  }

  /** An urgent one goes ahead of all that waits, and has a spare thread if the others are busy. */
  entries(input: FeedInput, urgent = false): Promise<FeedReading> {
    return this.#submit({ name: 'readEntries', input }, urgent) as Promise<FeedReading>;
  }

  #submit(job: Job, urgent = false): Promise<unknown> {
    return new Promise((resolve, reject) => {
      (urgent ? this.#urgent : this.#waiting).push({
        job: { ...job, plugins: this.#plugins },
        alone: urgent,
        resolve,
        reject,
      });
      this.#dispatch();
    });
  }

  #dispatch(): void {
    const hasRoom = (): boolean =>
      this.#running.size < THREADS + SPARE_THREADS && [...this.#running].filter(({ stuck }) => !stuck).length < THREADS;
    while (this.#urgent.length > 0 && this.#running.size <= THREADS) void this.#run(this.#urgent.splice(0, 1));
    while (this.#urgent.length > 0 && hasRoom()) void this.#run(this.#urgent.splice(0, 1));
    while (this.#waiting.length > 0 && hasRoom()) void this.#run(this.#nextGroup());
  }

  #nextGroup(): Waiting[] {
    let bytes = 0;
    const end = this.#waiting.findIndex(({ job, alone }, i) => {
      bytes += job.input.bytes.length;
      return alone || bytes > GROUP.bytes || i === GROUP.jobs;
    });
    return this.#waiting.splice(0, end < 0 ? this.#waiting.length : Math.max(1, end));
  }

  async #run(group: Waiting[]): Promise<void> {
    const jobs = group.map(({ job }) => job);
    const timeouts = jobs.map(({ input }) => input.settings.timeout);
    const seconds = Math.min(...timeouts, ...(jobs.length > 1 ? [GROUP.seconds] : []));
    const limit = new AbortController();
    const state = { stuck: false };
    const where = this.#plugins && newWhereabouts();
    const timers = [
      setTimeout(() => limit.abort(), seconds * 1000),
      setTimeout(() => {
        state.stuck = true;
        this.#dispatch();
      }, STUCK_MS),
    ];
    this.#running.add(state);
    try {
      const results = await this.#pool().run({ jobs, where }, { signal: limit.signal });
      for (const [i, result] of results.entries()) {
        if ('error' in result) group[i].reject(new FreshetError(result.error));
        else group[i].resolve(result.value);
      }
    } catch (error) {
      if (group.length > 1 && this.#threads) this.#waiting.unshift(...group.map((one) => ({ ...one, alone: true })));
      else {
        const late = new FreshetError(`Reading it took more than ${seconds} s (extract.timeout).`);
        const cause = limit.signal.aborted ? late : error;
        const plugin = where && this.#plugins && pluginAt(where, this.#plugins);
        for (const { reject } of group) reject(plugin ? new PluginError(plugin, cause) : cause);
      }
    }
    for (const timer of timers) clearTimeout(timer);
    this.#running.delete(state);
    this.#dispatch();
  }

  #pool(): Piscina<Work, JobResult[]> {
    this.#threads ??= new Piscina<Work, JobResult[]>({
      // By way of dist/, because a worker cannot run the TypeScript source.
      filename: new URL('../../../dist/crawl/read/reader-worker.js', import.meta.url).href,
      minThreads: 0,
      maxThreads: THREADS + SPARE_THREADS,
      idleTimeout: 30_000,
      execArgv: [],
      recordTiming: false,
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MB, maxYoungGenerationSizeMb: 24 },
      // An idle thread that dies is replaced when one is next needed.
    }).on('error', () => undefined);
    return this.#threads;
  }

  async close(): Promise<void> {
    this.#documents.close();
    const threads = this.#threads;
    this.#threads = undefined;
    for (const { reject } of [...this.#urgent.splice(0), ...this.#waiting.splice(0)])
      reject(new FreshetError('Freshet was closed.'));
    await threads?.destroy();
  }
}
