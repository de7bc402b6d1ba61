import type { Seconds, Settings } from '../config/settings.ts';
import { hostOf } from '../url/scope.ts';

const DEFAULT_DELAY: Seconds = 1;
const LOOPBACK = /^(?:(?:.*\.)?localhost|127\.\d+\.\d+\.\d+|\[::1\])$/;

export const isLoopback = (host: string): boolean => LOOPBACK.test(host);

/** How long to leave a host alone between the end of one request and the start of the next. */
export function delayMs(url: string, settings: Settings['fetch'], crawlDelay: Seconds | undefined): number {
  if (url.startsWith('file:')) return 0;
  const delay = settings.delay ?? (isLoopback(hostOf(url)) ? 0 : DEFAULT_DELAY);
  const least = crawlDelay ? (settings.minCrawlDelay ?? delay) : delay;
  return Math.round(Math.max(least, crawlDelay ?? 0) * 1000);
}
