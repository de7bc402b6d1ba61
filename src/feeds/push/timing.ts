// When a hub or cloud is next asked.
import type { Seconds } from '../../config/settings.ts';

const HOUR: Seconds = 3600;
const DAY: Seconds = 24 * HOUR;
export const ASKED_LEASE: Seconds = 10 * DAY;
export const CLOUD_LEASE: Seconds = 25 * HOUR;
export const LONGEST_WAIT_MS = 6 * HOUR * 1000;

/** The hub's figure counts. Without one, a day is safer than what was asked for. */
export function leaseOf(written: string | undefined): Seconds {
  const seconds = Number(written);
  return seconds > 0 ? Math.min(Math.ceil(seconds), 365 * DAY) : DAY;
}

/** Early enough for several tries: an hour before a cloud's registration ends, and most of a day before a long lease. */
export function renewalWaitMs(lease: Seconds): number {
  const margin = Math.min(lease / 3, Math.max(HOUR, (lease - DAY) / 10));
  return Math.max(1000, Math.floor((lease - margin) * 1000));
}

export const retryWaitMs = (tries: number): number => Math.min(2000 * 3 ** (tries - 1), LONGEST_WAIT_MS);

/** How long a hub has to call back before it is asked again. */
export const verificationWaitMs = (tries: number): number => Math.min(15_000 * 4 ** (tries - 1), LONGEST_WAIT_MS);
