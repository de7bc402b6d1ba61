// The program of a process that reads documents, one at a time.

import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { type Job, type JobResult, runJob } from './jobs.ts';
import { LoadedOnce } from './worker-plugins.ts';

export interface Watch {
  parent: number;
  maxMemory: number;
}

export type ChildMessage = 'ready' | { calling: string | undefined } | { result: JobResult; memory: number };

const send = (message: ChildMessage): unknown => process.send?.(message);
const own = new LoadedOnce();
const [parent, maxMemory] = process.argv.slice(2).map(Number);

// Ctrl-C reaches the whole process group, and the parent is to decide what is finished first.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => undefined);
process.on('disconnect', () => process.exit());
// A library's stray failure in the background says nothing of the next file.
process.on('unhandledRejection', () => undefined);
process.on('message', async (job: Job) =>
  send({ result: await runJob(job, own, (calling) => send({ calling })), memory: process.memoryUsage.rss() }),
);

const workerData: Watch = { parent, maxMemory };
await once(new Worker(new URL('./document-watchdog.js', import.meta.url), { workerData }), 'online');
send('ready');
