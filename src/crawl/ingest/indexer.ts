import type { Generations } from '../../index/generations.ts';
import type { SearchIndex } from '../../index/search-index.ts';
import { lastChange } from '../../store/change-log.ts';
import { lastNumber, takeNumbers } from '../../store/counters.ts';
import type { Leases } from '../../store/leases.ts';
import type { Store } from '../../store/store.ts';
import { Bell } from '../bell.ts';
import { batchAfter } from './index-batch.ts';
import { RightOfWay } from './right-of-way.ts';

const BULK_REST_MS = 1000;
const POLL_MS = 100;
const RETRY_MS = 20;

/** Keeps the index up with the change log. One process does so at a time; the others wait for it. */
export class Indexer {
  readonly rightOfWay = new RightOfWay();
  readonly #store: Store;
  readonly #generations: Generations;
  readonly #leases: Leases;
  readonly #bell = new Bell();
  readonly #rest = new Bell();
  readonly #awaitingRound: (() => void)[] = [];
  #generation: number | undefined;
  #isWarm = false;

  constructor(parts: { store: Store; generations: Generations; leases: Leases }) {
    this.#store = parts.store;
    this.#generations = parts.generations;
    this.#leases = parts.leases;
  }

  /** The index that answers now. Any process may have switched to a new one since the last call. */
  async index(): Promise<SearchIndex> {
    const generation = await lastNumber(this.#store.db, 'index');
    const hasSwitched = generation > (this.#generation ?? generation);
    this.#generation = generation;
    if (hasSwitched) await this.#generations.dropBefore(generation);
    return this.#generations.open(generation);
  }

  /** Says that there may be new changes. */
  nudge(): void {
    this.#bell.ring();
  }

  /** Says that there is a change which somebody waits for. `onTaken` is called once `follow` has been at it. */
  hurry(onTaken?: () => void): void {
    if (onTaken) this.#awaitingRound.push(onTaken);
    this.#rest.ring();
    this.#bell.ring();
  }

  /** Has the index start whatever it writes with, by a batch that changes nothing. */
  async warmUp(): Promise<void> {
    if (this.#isWarm) return;
    this.#isWarm = true;
    const index = await this.index();
    const position = await index.position();
    await index.apply({ from: position, to: position, upserts: [], deletes: [] });
  }

  /** Waits, for so long at most, until whoever follows the log has taken in the changes made so far. */
  async awaitFollower(patienceMs: number, signal: AbortSignal): Promise<void> {
    const [target, deadline] = [await lastChange(this.#store.db), performance.now() + patienceMs];
    while (!signal.aborted && performance.now() < deadline && (await (await this.index()).position()) < target) {
      this.hurry();
      await new Bell().wait(RETRY_MS, signal);
    }
  }

  /** Whether the index is at the end of the log. */
  async isCurrent(): Promise<boolean> {
    return (await (await this.index()).position()) === (await lastChange(this.#store.db));
  }

  /** Empties an index that is ahead of the store, as after a power cut or a restored backup. Comes before any write. */
  async dropIfAhead(): Promise<void> {
    const index = await this.index();
    if ((await index.position()) > (await lastChange(this.#store.db))) await index.clear();
  }

  /** Returns when every change made so far can be searched. */
  async catchUp(): Promise<void> {
    const target = await lastChange(this.#store.db);
    while (!(await this.#advance(target))) await new Bell().wait(RETRY_MS);
  }

  /** Follows the log until the signal. In `bulk`, where nobody waits for any one page, it gathers for longer. */
  async follow(signal: AbortSignal, pace: 'prompt' | 'bulk'): Promise<void> {
    while (!signal.aborted) {
      const began = performance.now();
      const awaiting = this.#awaitingRound.splice(0);
      try {
        await this.#advance(await lastChange(this.#store.db), signal);
      } finally {
        for (const onTaken of awaiting) onTaken();
      }
      // A short rest lets a busy crawl's changes gather into fewer, larger segments.
      await this.#rest.wait(pace === 'bulk' ? BULK_REST_MS : Math.min(POLL_MS, performance.now() - began), signal);
      await this.#bell.wait(POLL_MS, signal);
    }
  }

  /**
   * Builds a new index from the store and switches to it; until then the old one answers and takes in changes.
   * With `outdated` it does so only if the index was made with other settings, and goes on with an unfinished build.
   */
  async rebuild(when: 'always' | 'outdated', signal?: AbortSignal): Promise<void> {
    await this.#holding('rebuild', signal, async () => {
      if (when === 'outdated' && !(await (await this.index()).isOutdated())) return;
      const generation = (await lastNumber(this.#store.db, 'index')) + 1;
      const next = this.#generations.open(generation);
      const mayResume = async (): Promise<boolean> =>
        !(await next.isOutdated()) && (await next.position()) <= (await lastChange(this.#store.db));
      if (when === 'always' || !(await mayResume().catch(() => false))) await next.clear();
      await this.#replay(next, await lastChange(this.#store.db), signal);
      // With the old index held still, the new one can pass it, and nothing that was found is lost for a moment.
      await this.#holding('indexer', signal, async () => {
        await this.#replay(next, await lastChange(this.#store.db), signal);
        if (signal?.aborted) return;
        await this.#store.write(async ({ db }) => {
          if ((await lastNumber(db, 'index')) < generation) await takeNumbers(db, 'index', 1);
        });
        await this.#generations.dropBefore(generation);
      });
    });
  }

  /** False if the index is short of the target and someone else is at it. */
  async #advance(target: number, signal?: AbortSignal): Promise<boolean> {
    if ((await (await this.index()).position()) >= target) return true;
    return this.#leases.ifFree('indexer', async () => this.#replay(await this.index(), target, signal));
  }

  /** The index refuses a batch that does not start at its position, so a stale holder can write nothing. */
  async #replay(index: SearchIndex, target: number, signal: AbortSignal | undefined): Promise<void> {
    let batch = await batchAfter(this.#store, await index.position());
    while (batch.from < target && !signal?.aborted) {
      const applying = index.apply(batch);
      // The next batch is read while the index's thread works on this one.
      const [applied, next] = await Promise.all([applying, batch.to < target && batchAfter(this.#store, batch.to)]);
      if (applied && !next) return;
      batch = (applied && next) || (await batchAfter(this.#store, await index.position()));
    }
  }

  async #holding(name: string, signal: AbortSignal | undefined, work: () => Promise<void>): Promise<void> {
    while (!signal?.aborted && !(await this.#leases.ifFree(name, work))) await new Bell().wait(RETRY_MS, signal);
  }
}
