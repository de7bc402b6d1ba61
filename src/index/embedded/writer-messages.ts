import type { IndexBatch } from '../search-index.ts';

/** The worker gets one request at a time. */
export type WriterRequest = { kind: 'apply'; batch: IndexBatch } | { kind: 'clear' } | { kind: 'close' };

export type WriterMessage =
  | { kind: 'done'; accepted: boolean }
  /** `isExplained`: the message is one for the user. */
  | { kind: 'failed'; message: string; stack: string | undefined; isExplained: boolean }
  /** A sign of life during a long request. */
  | { kind: 'working' }
  /** The upkeep that followed the last request is over. */
  | { kind: 'idle' };
