// A thread of the process that reads documents. It can end that process even while a parser never yields.
import { writeSync } from 'node:fs';
import { workerData } from 'node:worker_threads';
import type { Watch } from './document-child.ts';

const EVERY_MS = 25;
const { parent, maxMemory } = workerData as Watch;

/** Unix gives an orphan another parent; Windows keeps the old number. */
function isOrphan(): boolean {
  if (process.platform !== 'win32') return process.ppid !== parent;
  try {
    return !process.kill(parent, 0);
  } catch {
    return true;
  }
}

setInterval(() => {
  // Unlike a limit on the heap, the resident size counts Buffers too.
  const isOver = process.memoryUsage.rss() > maxMemory;
  try {
    if (isOver) writeSync(2, 'out of memory\n');
  } finally {
    if (isOver || isOrphan()) process.kill(process.pid, 'SIGKILL');
  }
}, EVERY_MS);
