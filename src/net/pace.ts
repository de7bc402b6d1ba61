import type { Seconds, Settings } from '../config/settings.ts';
import { hostOf } from '../url/scope.ts';

const DEFAULT_DELAY: Seconds = 1;
const LOOPBACK = /^(?:(?:.*\.)?localhost|127\.\d+\.\d+\.\d+|\[::1\])$/;

/** How long to leave a host alone between the end of one request and the start of the next. */
export function delayMs(url: string, settings: Settings['fetch'], crawlDelay: Seconds | undefined): number {
  if (url.startsWith('file:')) return 0;
  const delay = settings.delay ?? (LOOPBACK.test(hostOf(url)) ? 0 : DEFAULT_DELAY);
  return Math.round(Math.max(delay, crawlDelay ?? 0) * 1000);
}
