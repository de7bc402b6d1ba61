import { type ChildProcess, fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { FreshetError } from '../../config/errors.ts';
import { PluginError } from '../../config/plugin-set.ts';
import { Unreadable } from '../../extract/unreadable.ts';
import type { ChildMessage } from './document-child.ts';
import type { Job, JobResult } from './jobs.ts';

// By way of dist/, because a child cannot run the TypeScript source.
const PROGRAM = fileURLToPath(new URL('../../../dist/crawl/read/document-child.js', import.meta.url));
const START_MS = 60_000;
const KEPT_OF_STDERR = 8192;

/** One child process that reads documents. Once it has failed or grown large, it is not used again. */
export class DocumentProcess {
  readonly maxMemory: number;
  isUsable = true;
  readonly #child: ChildProcess;
  #ready: Promise<unknown> | undefined;
  #waiter: { resolve(message: ChildMessage): void; reject(error: Error): void } | undefined;
  #stderr = '';
  /** The plugin whose code it is running. */
  #calling: string | undefined;

  constructor(maxMemory: number) {
    this.maxMemory = maxMemory;
    this.#child = fork(PROGRAM, [String(process.pid), String(maxMemory)], {
      execArgv: [`--max-old-space-size=${Math.max(64, Math.floor((maxMemory * 0.8) / 2 ** 20))}`],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      // It has no use for tokens or proxies.
      env: { TZ: 'UTC', SystemRoot: process.env.SystemRoot, LD_LIBRARY_PATH: process.env.LD_LIBRARY_PATH },
    });
    this.#child.stderr?.on('data', (chunk) => {
      this.#stderr = (this.#stderr + chunk).slice(-KEPT_OF_STDERR);
    });
    this.#child.on('message', (message: ChildMessage) => {
      if (message !== 'ready' && 'calling' in message) this.#calling = message.calling;
      else this.#waiter?.resolve(message);
    });
    this.#child.on('error', (error) => this.end(new FreshetError(`The reader of documents failed: ${error.message}`)));
    this.#child.on('close', (code, signal) => this.end(this.#causeOfDeath(signal ?? `status ${code}`)));
  }

  #causeOfDeath(how: string): Unreadable {
    if (!/out of memory/i.test(this.#stderr)) return new Unreadable('crashed', `Its reader stopped (${how}).`);
    const message = `Reading it took more than ${Math.round(this.maxMemory / 1e6)} MB of memory (extract.documentMemory).`;
    return new Unreadable('too-large', message, 'extract.documentMemory');
  }

  #nextMessage(ms: number, late: () => Error): Promise<ChildMessage> {
    const timer = setTimeout(() => this.end(late()), ms);
    return new Promise<ChildMessage>((resolve, reject) => {
      this.#waiter = { resolve, reject };
    }).finally(() => clearTimeout(timer));
  }

  /** The time that the process takes to start does not count against the document. */
  async run(job: Job): Promise<JobResult> {
    this.#ready ??= this.#nextMessage(START_MS, () => new FreshetError('The reader of documents did not start.'));
    await this.#ready;
    const seconds = job.input.settings.documentTimeout;
    const message = `Reading it took more than ${seconds} s (extract.documentTimeout).`;
    const answer = this.#nextMessage(
      seconds * 1000,
      () => new Unreadable('too-slow', message, 'extract.documentTimeout'),
    );
    // A failure to send means that it died, and `close` tells why.
    this.#child.send(job, () => undefined);
    const { result, memory } = (await answer) as Extract<ChildMessage, { result: JobResult }>;
    // What this file left behind must not count against the next.
    if (memory > this.maxMemory / 2) this.end();
    return result;
  }

  /** An idle child does not keep this process running. While it works, the timer does. */
  unref(): void {
    this.#child.unref();
    this.#child.channel?.unref();
    (this.#child.stderr as { unref?(): void } | null)?.unref?.();
  }

  end(cause: Error = new FreshetError('Freshet was closed.')): void {
    this.isUsable = false;
    this.#waiter?.reject(this.#calling && cause instanceof Unreadable ? new PluginError(this.#calling, cause) : cause);
    this.#child.kill('SIGKILL');
  }
}
