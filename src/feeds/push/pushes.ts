// All that the server calls in this folder.
import { Bell } from '../../crawl/bell.ts';
import { exhaust } from '../../crawl/frontier/upkeep.ts';
import type { Sideline } from '../../crawl/running.ts';
import { createResolver, type Resolve } from '../../net/resolver.ts';
import { Callbacks } from './callbacks.ts';
import { IndexNow } from './indexnow.ts';
import { resumePageHints } from './page-hints.ts';
import type { PushParts } from './parts.ts';
import { takePing } from './pings.ts';
import { Subscriber } from './subscriber.ts';
import { warmUp } from './warm-up.ts';

const HINTS_MS = 250;
const WARM_MS = 1000;

/** One server's ways to be told of news. */
export interface Pushes {
  callbacks: Callbacks;
  indexNow: IndexNow;
  /** Has the feeds and pages at these addresses fetched. False if we follow none of them. */
  ping(urls: readonly string[]): Promise<boolean>;
  /** What must run beside a server whose callbacks begin with `base`. */
  sidelines(base: string): Sideline[];
}

function every(ms: number, work: () => Promise<void>): Sideline {
  return {
    async keepUp(signal) {
      for (const pause = new Bell(); !signal.aborted; await pause.wait(ms, signal)) await work();
    },
  };
}

export function openPushes(given: Omit<PushParts, 'resolve'>, resolve: Resolve = createResolver()): Pushes {
  const parts = { ...given, resolve };
  const indexNow = new IndexNow(parts);
  return {
    callbacks: new Callbacks(parts),
    indexNow,
    ping: (urls) => takePing(parts, urls),
    sidelines: (base) => [
      new Subscriber(parts, base),
      indexNow,
      every(HINTS_MS, () => exhaust(() => resumePageHints(parts.store, parts.config))),
      every(WARM_MS, () => warmUp(parts)),
    ],
  };
}
