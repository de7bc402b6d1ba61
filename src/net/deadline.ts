import { setMaxListeners } from 'node:events';
import { failure } from './failure.ts';
import type { FetchFailure, FetchRequest, FetchResult } from './protocol.ts';

/** Tells work in progress that nobody waits for it any more. An AbortController for each request costs more. */
export class Cancellation {
  cancelled = false;
  /** Set by whichever step is running. */
  onCancel: (() => void) | undefined;
  /** A download renews it as it advances. */
  deadline: NodeJS.Timeout | undefined;
  /** Says that the server was just asked or heard, which starts `fetch.idleTimeout` anew. */
  stir: () => void = () => undefined;

  cancel(): void {
    this.cancelled = true;
    this.onCancel?.();
  }
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** The result of `work`, or a failure as soon as the request's time is up or its signal fires. */
export function withDeadline(
  { settings, signal, sink }: FetchRequest,
  place: string,
  work: (cancellation: Cancellation) => Promise<FetchResult>,
): Promise<FetchResult> {
  const aborted = failure('aborted', 'The fetch was stopped');
  if (signal?.aborted) return Promise.resolve(aborted);
  return new Promise((resolve, reject) => {
    const cancellation = new Cancellation();
    let idle: NodeJS.Timeout | undefined;
    const release = (): void => {
      clearTimeout(idle);
      cancellation.stir = () => undefined;
      clearTimeout(timer);
      signal?.removeEventListener('abort', onAbort);
    };
    const giveUp = (result: FetchFailure): void => {
      release();
      resolve(result);
      cancellation.cancel();
    };
    const onAbort = (): void => giveUp(aborted);
    const onTimeout = (): void =>
      giveUp(
        failure(
          'timeout',
          `${place} ${sink ? 'stalled for' : 'took more than'} ${settings.timeout} s; raise fetch.timeout to wait longer`,
        ),
      );
    const timer = setTimeout(onTimeout, Math.min(settings.timeout * 1000, LONGEST_TIMER_MS));
    cancellation.deadline = timer;
    const { idleTimeout } = settings;
    if (idleTimeout !== undefined && !sink) {
      const silent = failure(
        'timeout',
        `${place} was silent for ${idleTimeout} s; raise fetch.idleTimeout to wait longer`,
      );
      cancellation.stir = () => {
        idle = idle?.refresh() ?? setTimeout(() => giveUp(silent), idleTimeout * 1000);
      };
    }
    if (signal) {
      // Every fetch of a crawl listens to one signal, which Node would take for a leak.
      setMaxListeners(0, signal);
      signal.addEventListener('abort', onAbort);
    }
    work(cancellation).finally(release).then(resolve, reject);
  });
}
