import { parentPort, workerData } from 'node:worker_threads';
import { FreshetError, messageOf } from '../../config/errors.ts';
import { explained, isBusy } from './index-errors.ts';
import type { IndexOptions } from './index-file.ts';
import { IndexWriter } from './index-writer.ts';
import type { WriterMessage, WriterRequest } from './writer-messages.ts';

/** With this many segments, merges are falling behind, and each batch first gives them some time. */
const CROWDED = 24;
const CROWDED_MERGE_MS = 80;
/** With this many, a batch waits until there are fewer. Only a long series of short-lived commands gets here. */
const OVERCROWDED = 64;
const CLOSING_MERGE_MS = 200;
const CLOSING_TIDY_MS = 100;

const options: IndexOptions = workerData;
const writer = new IndexWriter(options);
let nextStep: NodeJS.Immediate | undefined;
/** Nobody waits for a merge, so the next batch reports its failure. */
let upkeepFailure: unknown;

function post(message: WriterMessage): void {
  parentPort?.postMessage(message);
}

function repeatFor(milliseconds: number, step: () => boolean): void {
  const deadline = performance.now() + milliseconds;
  while (step() && performance.now() < deadline);
}

function keepUp(): void {
  try {
    if (writer.upkeep.step()) {
      nextStep = setImmediate(keepUp);
      return;
    }
  } catch (error) {
    if (!isBusy(error)) upkeepFailure = error;
  }
  post({ kind: 'idle' });
}

function catchUp(): void {
  if (writer.segmentCount() < CROWDED) return;
  repeatFor(CROWDED_MERGE_MS, () => writer.upkeep.step());
  while (writer.segmentCount() >= OVERCROWDED && writer.upkeep.step()) post({ kind: 'working' });
}

function close(): void {
  try {
    repeatFor(CLOSING_MERGE_MS, () => writer.upkeep.step());
    writer.upkeep.abandon();
    repeatFor(CLOSING_TIDY_MS, () => writer.upkeep.tidy());
  } catch {
    // Every batch is safe, and the next writer takes up the rest or meets the same fault.
  }
  writer.close();
}

function answer(request: Exclude<WriterRequest, { kind: 'close' }>): boolean {
  const failure = upkeepFailure;
  upkeepFailure = undefined;
  if (request.kind === 'clear') {
    writer.clear();
    return true;
  }
  if (failure) throw failure;
  catchUp();
  return writer.apply(request.batch);
}

parentPort?.on('message', (request: WriterRequest) => {
  clearImmediate(nextStep);
  if (request.kind === 'close') {
    close();
    parentPort?.close();
    return;
  }
  try {
    post({ kind: 'done', accepted: answer(request) });
    nextStep = setImmediate(keepUp);
  } catch (cause) {
    const error = explained(cause, options.path);
    const stack = error instanceof Error ? error.stack : undefined;
    post({ kind: 'failed', message: messageOf(error), stack, isExplained: error instanceof FreshetError });
    post({ kind: 'idle' });
  }
});
