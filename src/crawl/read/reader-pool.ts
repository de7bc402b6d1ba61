import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import { FreshetError } from '../../config/errors.ts';
import type { ExtractInput, Extraction } from '../../extract/extraction.ts';
import { Semaphore } from '../semaphore.ts';
import type { ReadInput, Reading } from './reading.ts';

// Two at least, so that one slow page holds up no other.
const THREADS = Math.max(2, Math.min(4, availableParallelism() - 1));
const HEAP_MB = 1024;

/** Reads bodies in worker threads. One that takes too long or too much memory costs its thread, and no other page. */
export class ReaderPool {
  // The pool's own queue is not used, so that a timeout counts work and not waiting.
  readonly #turns = new Semaphore(THREADS);
  #threads: Piscina | undefined;

  read(input: ReadInput): Promise<Reading> {
    return this.#run('read', input);
  }

  extract(input: ExtractInput): Promise<Extraction | undefined> {
    return this.#run('extract', input);
  }

  async #run<T>(name: string, input: ExtractInput): Promise<T> {
    this.#threads ??= new Piscina({
      filename: new URL('../../../dist/crawl/read/reader-worker.js', import.meta.url).href,
      minThreads: 0,
      maxThreads: THREADS,
      idleTimeout: 30_000,
      execArgv: [],
      recordTiming: false,
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MB, maxYoungGenerationSizeMb: 24 },
      // An idle thread that dies is replaced when one is next needed.
    }).on('error', () => undefined);
    const threads = this.#threads;
    await this.#turns.enter();
    const limit = new AbortController();
    const timer = setTimeout(() => limit.abort(), input.settings.timeout * 1000);
    try {
      return await threads.run(input, { name, signal: limit.signal });
    } catch (error) {
      if (!limit.signal.aborted) throw error;
      throw new FreshetError(`Reading it took more than ${input.settings.timeout} s (extract.timeout).`);
    } finally {
      clearTimeout(timer);
      this.#turns.leave();
    }
  }

  async close(): Promise<void> {
    await this.#threads?.destroy();
    this.#threads = undefined;
  }
}
