import { expect, onTestFinished, vi } from 'vitest';
import { configFrom } from '../../src/config/resolve.ts';
import { openEngine } from '../../src/freshet.ts';
import { scratch } from './scratch.ts';

/** An installation in a folder of its own. Whatever a test does to it, `check` must find nothing at the end. */
export async function installation(settings = {}) {
  const data = settings.data ?? scratch();
  const engine = await openEngine(configFrom({ ...settings, data }), { create: true });
  onTestFinished(async () => {
    const { problems } = await engine.check();
    await engine.close();
    expect(problems).toEqual([]);
  });
  const find = async (query) => (await engine.search(query, { limit: 1000 })).hits.map(({ url }) => url);
  return {
    ...engine,
    data,
    find,
    /** The paths of the hits, sorted. */
    paths: async (query) => (await find(query)).map((url) => new URL(url).pathname + new URL(url).search).sort(),
    why: async (url) => (await engine.explain(url)).reason,
    /** The same data under other settings. */
    reopen: (other = {}) => installation({ ...other, data }),
    /** Crawls and indexes as `serve` does, until the test ends. */
    keepRunning(options = {}) {
      const stop = new AbortController();
      const running = engine.keepFresh({ ...options, signal: stop.signal });
      onTestFinished(() => {
        stop.abort();
        return running;
      });
    },
  };
}

/** Gives a function that moves the wall clock on. Timers keep their real pace. */
export function movableClock() {
  const realNow = Date.now;
  let ahead = 0;
  const spy = vi.spyOn(Date, 'now').mockImplementation(() => realNow() + ahead);
  onTestFinished(() => spy.mockRestore());
  return (seconds) => {
    ahead += seconds * 1000;
  };
}

export const HOUR = 3600;
export const DAY = 24 * HOUR;

export const eventually = (probe) => expect.poll(probe, { timeout: 30_000, interval: 25 });
