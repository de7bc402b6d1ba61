// A page as it is once its scripts have run.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page } from 'playwright-core';
import { messageOf } from '../../config/errors.ts';
import { FetchError, failure } from '../failure.ts';
import { userAgentOf } from '../headers.ts';
import type { FetchResponse, FetchResult } from '../protocol.ts';
import { hasScripts, SHELL_LENGTH } from '../shell.ts';
import { BrowserPool } from './browser.ts';
import { ScriptCache } from './script-cache.ts';
import { type PageRequest, Traffic } from './traffic.ts';

/** A page is done when it has loaded, and asked for nothing for so long. */
const QUIET_MS = 500;
const POLL_MS = 50;
/** For a page whose time is up to hand over what it has. One that is stuck in a loop does not. */
const GRACE_MS = 2000;

const NO_PEERS =
  'for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection", "WebTransport"]) delete self[name]';
const snapshot = (maxLength: number): string => `(() => {
  for (const fallback of document.querySelectorAll('noscript')) fallback.remove();
  const html = document.documentElement.outerHTML.slice(0, ${maxLength});
  return { html, textLength: document.body?.innerText.trim().length ?? 0 };
})()`;

export class Renderer {
  readonly #pool = new BrowserPool();
  readonly #scripts = new ScriptCache();

  /** Anything but a whole page with scripts is left as it is. */
  async render(request: PageRequest, response: FetchResponse): Promise<FetchResult> {
    if (response.status !== 200 || response.truncated || !hasScripts(response)) return response;
    try {
      return await this.#pool.use(request.settings, async (browser) => {
        request.signal?.throwIfAborted();
        return this.#renderIn(await browser(), request, response);
      });
    } catch (error) {
      if (request.signal?.aborted) return failure('aborted', 'The fetch was stopped');
      if (error instanceof FetchError) return failure(error.reason, error.message);
      return failure('render', `Chromium could not render it: ${messageOf(error).split('\n')[0].slice(0, 200)}`);
    }
  }

  close(): void {
    this.#pool.close();
  }

  async #renderIn(browser: Browser, request: PageRequest, response: FetchResponse): Promise<FetchResult> {
    const { settings, signal } = request;
    const traffic = new Traffic(request, response, this.#scripts);
    const context = await browser.newContext({
      userAgent: userAgentOf(settings),
      serviceWorkers: 'block',
      acceptDownloads: false,
    });
    const done = new AbortController();
    try {
      const page = await context.newPage();
      await Promise.all([
        context.route('**', (route) => traffic.answer(route, page)),
        context.routeWebSocket(/./, (socket) => socket.close()),
        context.addInitScript(NO_PEERS),
      ]);
      const stopped = signal ? AbortSignal.any([signal, done.signal]) : done.signal;
      const stuck = sleep(settings.renderTimeout * 1000 + GRACE_MS, undefined, { signal: stopped });
      const result = await Promise.race([settled(page, traffic, request, response), stuck]);
      return (
        result ??
        failure(
          'render',
          `Rendering took more than ${settings.renderTimeout} s; raise fetch.renderTimeout to wait longer`,
        )
      );
    } finally {
      done.abort();
      await Promise.all([traffic.end(), context.close().catch(() => undefined)]);
    }
  }
}

/** Nothing if the time ran out before it had loaded, or had anything to show. */
async function settled(
  page: Page,
  traffic: Traffic,
  { url, settings }: PageRequest,
  response: FetchResponse,
): Promise<FetchResult | undefined> {
  const deadline = Date.now() + settings.renderTimeout * 1000;
  let loadedAt = Number.POSITIVE_INFINITY;
  page.once('load', () => {
    loadedAt = Date.now();
  });
  await page.goto(url, { waitUntil: 'commit', timeout: 0 });
  for (let isQuiet = false; !traffic.movedTo && !page.isClosed(); ) {
    const isLate = Date.now() >= deadline;
    if (isLate && loadedAt > deadline) return undefined;
    if (isQuiet || isLate) {
      const { html, textLength } = await page.evaluate<{ html: string; textLength: number }>(
        snapshot(settings.maxBytes),
      );
      const isEmpty = textLength < SHELL_LENGTH;
      if (isEmpty && traffic.trouble) return failure('render', `It stayed empty without ${traffic.trouble}`);
      if (isLate && isEmpty) return undefined;
      if (isLate || traffic.quietMs >= QUIET_MS) return rendered(response, html, settings.maxBytes);
    }
    await sleep(POLL_MS);
    isQuiet = Math.min(traffic.quietMs, Date.now() - loadedAt) >= QUIET_MS;
  }
  return traffic.movedTo ? { ...response, status: 302, location: traffic.movedTo, body: new Uint8Array() } : undefined;
}

function rendered(response: FetchResponse, html: string, maxBytes: number): FetchResponse {
  // The byte order mark outranks the charset that the page names.
  const bytes = new TextEncoder().encode(`\uFEFF<!doctype html>${html}`);
  const truncated = bytes.length > maxBytes;
  const body = truncated ? bytes.slice(0, maxBytes) : bytes;
  // The shell's validators say nothing of what its scripts load.
  return { ...response, contentType: 'text/html; charset=utf-8', body, truncated, validators: {} };
}
