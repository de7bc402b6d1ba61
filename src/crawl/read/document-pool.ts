import { availableParallelism } from 'node:os';
import { FreshetError } from '../../config/errors.ts';
import { Unreadable } from '../../extract/unreadable.ts';
import { Semaphore } from '../semaphore.ts';
import { DocumentProcess } from './document-process.ts';
import type { Job } from './jobs.ts';

/** At least two, so that one slow file does not stop the others. */
const PROCESSES = Math.max(2, Math.min(4, availableParallelism() - 2));
const IDLE_MS = 30_000;

/** Reads documents in child processes, in a queue of their own. */
export class DocumentPool {
  readonly #turns = new Semaphore(PROCESSES);
  readonly #idle = new Map<DocumentProcess, NodeJS.Timeout>();
  readonly #busy = new Set<DocumentProcess>();
  #closings = 0;

  /** Throws `Unreadable` if the fault is the document's. */
  async run(job: Job): Promise<unknown> {
    const closings = this.#closings;
    await this.#turns.enter();
    try {
      if (closings !== this.#closings) throw new FreshetError('Freshet was closed.');
      const child = this.#take(job.input.settings.documentMemory);
      const result = await child.run(job).finally(() => this.#rest(child));
      if (!('error' in result)) return result.value;
      const { error, fault } = result;
      throw fault ? new Unreadable(fault.reason, fault.message, fault.rule) : new FreshetError(error);
    } finally {
      this.#turns.leave();
    }
  }

  #take(maxMemory: number): DocumentProcess {
    const resting = [...this.#idle.keys()];
    const fitting = resting.findLast((child) => child.isUsable && child.maxMemory === maxMemory);
    if (fitting) this.#wake(fitting);
    else if (resting[0]) this.#wake(resting[0]).end();
    const child = fitting ?? new DocumentProcess(maxMemory);
    this.#busy.add(child);
    return child;
  }

  #wake(child: DocumentProcess): DocumentProcess {
    clearTimeout(this.#idle.get(child));
    this.#idle.delete(child);
    return child;
  }

  #rest(child: DocumentProcess): void {
    this.#busy.delete(child);
    if (!child.isUsable) return;
    child.unref();
    this.#idle.set(child, setTimeout(() => this.#wake(child).end(), IDLE_MS).unref());
  }

  close(): void {
    this.#closings++;
    for (const child of [...this.#idle.keys(), ...this.#busy]) this.#wake(child).end();
  }
}
