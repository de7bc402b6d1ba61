import { Worker } from 'node:worker_threads';
import { FreshetError, messageOf } from '../../config/errors.ts';
import type { IndexOptions } from './index-file.ts';
import type { WriterMessage, WriterRequest } from './writer-messages.ts';

// By way of dist/, because a worker cannot run the TypeScript source.
const SCRIPT = new URL('../../../dist/index/embedded/writer-worker.js', import.meta.url);
const SILENCE_MS = 120_000;

interface Pending {
  resolve(accepted: boolean): void;
  reject(error: Error): void;
  watchdog: NodeJS.Timeout;
  endsWorker: boolean;
}

/** Sends requests to the writing thread one at a time. It starts the thread on demand, and again after a fault. */
export class WriterThread {
  readonly #options: IndexOptions;
  readonly #script: URL;
  readonly #silenceMs: number;
  #worker: Worker | undefined;
  #pending: Pending | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(options: IndexOptions, script = SCRIPT, silenceMs = SILENCE_MS) {
    this.#options = options;
    this.#script = script;
    this.#silenceMs = silenceMs;
  }

  send(request: WriterRequest): Promise<boolean> {
    const answer = this.#queue.then(() => this.#exchange(request));
    this.#queue = answer.catch(() => undefined);
    return answer;
  }

  #exchange(request: WriterRequest): Promise<boolean> {
    const endsWorker = request.kind === 'close';
    if (endsWorker && !this.#worker) return Promise.resolve(true);
    const worker = this.#worker ?? this.#start();
    return new Promise((resolve, reject) => {
      worker.postMessage(request);
      worker.ref();
      const giveUp = (): void => this.#lose(worker, `gave no answer for ${this.#silenceMs / 1000} s`);
      this.#pending = { resolve, reject, endsWorker, watchdog: setTimeout(giveUp, this.#silenceMs) };
    });
  }

  #start(): Worker {
    const worker = new Worker(this.#script, {
      workerData: this.#options,
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: 12 },
    });
    worker.on('message', (message: WriterMessage) => this.#receive(worker, message));
    worker.on('error', (error) => this.#lose(worker, `crashed (${messageOf(error)})`));
    worker.on('exit', (code) => this.#lose(worker, `stopped with status ${code}`));
    worker.unref();
    this.#worker = worker;
    return worker;
  }

  #receive(worker: Worker, message: WriterMessage): void {
    if (worker !== this.#worker) return;
    if (message.kind === 'working') this.#pending?.watchdog.refresh();
    else if (message.kind === 'done') this.#takePending()?.resolve(message.accepted);
    else if (message.kind === 'failed') {
      const error = message.isExplained ? new FreshetError(message.message) : new Error(message.message);
      this.#takePending()?.reject(Object.assign(error, { stack: message.stack }));
    } else if (!this.#pending) worker.unref();
  }

  #lose(worker: Worker, how: string): void {
    if (worker !== this.#worker) return;
    this.#worker = undefined;
    void worker.terminate();
    const pending = this.#takePending();
    if (pending?.endsWorker) pending.resolve(true);
    else
      pending?.reject(new FreshetError(`The thread that writes the index ${how}. The next change starts a new one.`));
  }

  #takePending(): Pending | undefined {
    const pending = this.#pending;
    this.#pending = undefined;
    clearTimeout(pending?.watchdog);
    return pending;
  }
}
