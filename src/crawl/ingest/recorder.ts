import type { Config } from '../../config/settings.ts';
import type { Batch } from '../../store/batch.ts';
import type { Leases } from '../../store/leases.ts';
import type { Store } from '../../store/store.ts';
import { Bell } from '../bell.ts';
import type { Assignment, Task } from '../fetch/claim.ts';
import type { Fetched } from '../fetch/page-fetch.ts';
import { Semaphore } from '../semaphore.ts';
import { type Note, type Result, recordResults } from './record.ts';

/** So many requests may be under way or answered but not yet stored: all that a killed crawl has to repeat. */
const UNSTORED = 96;
/** Bodies that wait for a worker thread may take up so much memory before requests stop. */
const UNREAD_BYTES = 64 * 2 ** 20;
const FULL_BATCH = 48;
const LONGEST_WAIT_MS = 100;

/** Room for one answer. It must be filled, if only with nothing. */
interface Place {
  fill(assignment: Assignment, task: Task, fetched: Partial<Fetched>): void;
}

export interface RecorderParts {
  store: Store;
  leases: Leases;
  config: Config;
  onStored(notes: Note[]): void;
  onError(error: unknown): void;
  /** Stored answers keep their places until this settles. */
  holdPlaces?: (() => Promise<void>) | undefined;
}

/** Gathers answers from all hosts and stores many in one transaction. */
export class Recorder {
  readonly #parts: RecorderParts;
  readonly #places: Semaphore;
  readonly #bell = new Bell();
  readonly #unread = new Map<Promise<void>, { assignment: Assignment; bytes: number }>();
  #unreadBytes = 0;
  #results: (Result & { assignment: Assignment })[] = [];
  #finished: { assignment: Assignment; done(): void }[] = [];
  #storing = false;
  #lastCostMs = 0;

  constructor(parts: RecorderParts) {
    this.#parts = parts;
    this.#places = new Semaphore(Math.max(UNSTORED, parts.config.settings.fetch.concurrency + 32));
  }

  async reserve(): Promise<Place> {
    await this.#places.enter();
    while (this.#unreadBytes > UNREAD_BYTES) await Promise.race(this.#unread.keys());
    return {
      fill: (assignment, task, { answer, bytes = 0 }) => {
        if (!answer) return this.#places.leave();
        const read: Promise<void> = Promise.resolve(answer).then((answer) => {
          this.#unread.delete(read);
          this.#unreadBytes -= bytes;
          this.#results.push({ assignment, urlId: task.url.id, answer });
          if (this.#results.length >= FULL_BATCH) this.#bell.ring();
          void this.#storeSoon();
        });
        this.#unread.set(read, { assignment, bytes });
        this.#unreadBytes += bytes;
      },
    };
  }

  /** Lets the host go, in the transaction that stores its last answers or a later one. */
  async finish(assignment: Assignment): Promise<void> {
    await Promise.all([...this.#unread].flatMap(([read, of]) => (of.assignment === assignment ? [read] : [])));
    await new Promise<void>((done) => {
      this.#finished.push({ assignment, done });
      void this.#storeSoon();
    });
  }

  async #storeSoon(): Promise<void> {
    if (this.#storing) return;
    this.#storing = true;
    while (this.#results.length + this.#finished.length > 0) {
      // Waiting in step with the cost keeps a light crawl prompt, and a heavy one in large batches.
      await this.#bell.wait(Math.min(this.#lastCostMs * 2, LONGEST_WAIT_MS));
      await this.#store();
    }
    this.#storing = false;
  }

  async #store(): Promise<void> {
    const { store, leases, config, onStored, onError, holdPlaces } = this.#parts;
    const [results, finished] = [this.#results, this.#finished];
    [this.#results, this.#finished] = [[], []];
    const began = performance.now();
    try {
      const notes = await store.write(async (batch) => {
        const involved = [...results, ...finished].map(({ assignment }) => assignment.lease);
        const held = await leases.stillHeld(batch, involved);
        const isOurs = ({ assignment }: { assignment: Assignment }): boolean => held.has(assignment.lease);
        for (const { assignment } of finished.filter(isOurs)) await storeHostState(batch, assignment);
        await leases.release(
          batch,
          finished.map(({ assignment }) => assignment.lease),
        );
        return recordResults(batch, results.filter(isOurs), config);
      });
      onStored(notes);
    } catch (error) {
      leases.abandon(finished.map(({ assignment }) => assignment.lease));
      onError(error);
    }
    this.#lastCostMs = performance.now() - began;
    const leave = (): void => {
      for (const _ of results) this.#places.leave();
    };
    if (holdPlaces && results.length > 0) void holdPlaces().then(leave, leave);
    else leave();
    for (const { done } of finished) done();
  }
}

async function storeHostState(batch: Batch, { host }: Assignment): Promise<void> {
  await batch.hosts.one(host.id);
  // It goes to the back of the line.
  batch.hosts.put({ ...host, readyAt: null });
  batch.stirredHosts.add(host.id);
}
