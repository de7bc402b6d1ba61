// The one Chromium of a process, and its bounded number of pages.
import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { messageOf } from '../../config/errors.ts';
import type { Settings } from '../../config/settings.ts';
import { FetchError } from '../failure.ts';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];
const IDLE_MS = 30_000;

/** Whatever is not answered by us, such as a preconnect or an update check, finds no host and sends no packet. */
const NO_NETWORK = [
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--no-proxy-server',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
];

function canRun(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function programFor(named: string | undefined): string {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const found = (named ? [named] : NAMES.flatMap((name) => folders.map((folder) => join(folder, name)))).find(canRun);
  if (found) return found;
  const where = named ? `at ${named}` : 'on PATH';
  throw new FetchError(
    'render',
    `fetch.render needs Chromium, and there is none ${where}; install it, or name it in fetch.browser`,
  );
}

/** It is driven through a pipe, and ends when that closes: so it ends with this process, however that does. */
async function launch(named: string | undefined): Promise<Browser> {
  const executablePath = programFor(named);
  const needed = /^(?:PATH|HOME|LANG|TZ|TE?MP(?:DIR)?|XDG_\w+|LD_LIBRARY_PATH|SYSTEMROOT|LOCALAPPDATA)$/i;
  try {
    return await chromium.launch({
      executablePath,
      args: NO_NETWORK,
      // Chromium has no sandbox for root.
      chromiumSandbox: process.getuid?.() !== 0,
      env: Object.fromEntries(Object.entries(process.env).filter(([name]) => needed.test(name))),
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
  } catch (error) {
    const said = messageOf(error);
    const cause = /sandboxing failed|No usable sandbox/i.test(said)
      ? 'its sandbox is not available here'
      : said.split('\n')[0];
    throw new FetchError('render', `${executablePath} does not start (${cause}); check fetch.browser`);
  }
}

export class BrowserPool {
  #browser: Promise<Browser> | undefined;
  #busy = 0;
  readonly #waiting: (() => void)[] = [];
  #idle: NodeJS.Timeout | undefined;

  /** Waits for a place. A browser that has crashed is started again. */
  async use<Result>(
    settings: Settings['fetch'],
    work: (browser: () => Promise<Browser>) => Promise<Result>,
  ): Promise<Result> {
    if (this.#busy < settings.browserPages) this.#busy += 1;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    clearTimeout(this.#idle);
    try {
      return await work(() => this.#running(settings.browser));
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else if (--this.#busy === 0) this.#idle = setTimeout(() => this.close(), IDLE_MS).unref();
    }
  }

  close(): void {
    clearTimeout(this.#idle);
    this.#browser?.then((browser) => browser.close()).catch(() => undefined);
    this.#browser = undefined;
  }

  #running(named: string | undefined): Promise<Browser> {
    if (this.#browser) return this.#browser;
    const started = launch(named);
    const forget = (): void => {
      if (this.#browser === started) this.#browser = undefined;
    };
    started.then((browser) => browser.on('disconnected', forget), forget);
    this.#browser = started;
    return started;
  }
}
