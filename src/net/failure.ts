import type { FailureReason, FetchFailure } from './protocol.ts';

/** Carries a failure through code that can only throw. */
export class FetchError extends Error {
  readonly reason: FailureReason;

  constructor(reason: FailureReason, message: string) {
    super(message);
    this.reason = reason;
  }
}

export function failure(reason: FailureReason, message: string): FetchFailure {
  return { ok: false, reason, message };
}

export function codeOf(error: unknown): string {
  return String((error as NodeJS.ErrnoException | undefined)?.code ?? '');
}
