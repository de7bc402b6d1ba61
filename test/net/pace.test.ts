import { expect, test } from 'vitest';
import { delayMs } from '../../src/net/pace.ts';

test.each([
  ['https://site.test/', undefined, undefined, 1000],
  ['http://127.0.0.1.site.test/', undefined, undefined, 1000],
  ['http://127.0.0.9:81/', undefined, undefined, 0],
  ['http://[::1]:81/', undefined, undefined, 0],
  ['http://app.localhost/', undefined, undefined, 0],
  ['http://localhost/', 0.3, undefined, 300],
  ['http://localhost/', undefined, 2, 2000],
  ['https://site.test/', 0, undefined, 0],
  ['https://site.test/', 3, 2, 3000],
  ['file:///a', 3, 2, 0],
])('%s with a delay of %s and a Crawl-delay of %s waits %i ms', (url, delay, crawlDelay, expected) => {
  expect(delayMs(url, { delay }, crawlDelay)).toBe(expected);
});
