import { FTPError } from 'basic-ftp';
import { messageOf } from '../../config/errors.ts';
import { normalizeUrl } from '../../url/normalize.ts';
import { accountsOf } from '../accounts.ts';
import { type Cancellation, withDeadline } from '../deadline.ts';
import { destinationOf, nameOf } from '../destination.ts';
import { Dialer, type Network } from '../dialer.ts';
import { FetchError, failure } from '../failure.ts';
import type { FetchFailure, FetchRequest, FetchResult } from '../protocol.ts';
import { answerFor } from './answers.ts';
import { FtpSession } from './session.ts';

const IDLE_MS = 15_000;
const MAX_IDLE = 64;

/** Keeps one signed-in connection for each server and account. */
export class FtpClient {
  readonly #dialer: Dialer;
  readonly #idle = new Map<string, { session: FtpSession; timer: NodeJS.Timeout }>();

  constructor(network: Partial<Network>) {
    this.#dialer = new Dialer(network);
  }

  async fetch(request: FetchRequest): Promise<FetchResult> {
    const url = URL.parse(normalizeUrl(request.url) ?? '');
    if (!url) return failure('unreadable', 'It is not a valid FTP address');
    return withDeadline(request, url.host, (cancellation) =>
      this.#exchange(request, url, cancellation).catch((error) => failureOf(error, url.host)),
    );
  }

  close(): void {
    for (const key of [...this.#idle.keys()]) this.#take(key)?.close();
  }

  async #exchange(request: FetchRequest, url: URL, cancellation: Cancellation): Promise<FetchResult> {
    const { settings } = request;
    const to = destinationOf(url, request);
    const account = accountsOf(request, url).at(0);
    const key = JSON.stringify([nameOf(to), account, settings.ftpTls, settings.ftpCharset]);
    const kept = this.#take(key);
    const isKept = kept !== undefined && (await kept.resume(cancellation));
    const session = isKept ? kept : new FtpSession(this.#dialer, to, cancellation);
    try {
      if (!isKept) await session.open(account, settings);
      const result = await answerFor(session, request, url, cancellation);
      this.#keep(key, session);
      return result;
    } catch (error) {
      session.close();
      throw error;
    }
  }

  #take(key: string): FtpSession | undefined {
    const entry = this.#idle.get(key);
    clearTimeout(entry?.timer);
    this.#idle.delete(key);
    return entry?.session;
  }

  #keep(key: string, session: FtpSession): void {
    this.#take(key)?.close();
    if (this.#idle.size >= MAX_IDLE) this.#take(this.#idle.keys().next().value as string)?.close();
    session.rest();
    this.#idle.set(key, { session, timer: setTimeout(() => this.#take(key)?.close(), IDLE_MS).unref() });
  }
}

function failureOf(error: unknown, host: string): FetchFailure {
  if (error instanceof FetchError) return failure(error.reason, error.message);
  const said = messageOf(error)
    .replace(/[^ -~]+/g, ' ')
    .slice(0, 200);
  if (!(error instanceof FTPError)) return failure('connection-lost', `The exchange with ${host} broke off: ${said}`);
  return failure(
    error.code === 421 ? 'connect' : error.code < 500 ? 'outage' : 'bad-response',
    `${host} answered: ${said}`,
  );
}
