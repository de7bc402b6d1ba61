import { failure } from './failure.ts';
import { FileProtocol } from './file.ts';
import { HttpProtocol } from './http.ts';
import type { FetchRequest, FetchResult, Protocol } from './protocol.ts';

/** Hands each request to the first protocol that knows its scheme. */
export class Fetcher {
  readonly #protocols: readonly Protocol[];

  constructor(protocols: Protocol[] = [new HttpProtocol(), new FileProtocol()]) {
    this.#protocols = protocols;
  }

  async fetch(request: FetchRequest): Promise<FetchResult> {
    const scheme = request.url.slice(0, Math.max(0, request.url.indexOf(':')));
    const protocol = this.#protocols.find(({ schemes }) => schemes.includes(scheme));
    return protocol ? protocol.fetch(request) : failure('unreadable', `${scheme}: URLs are not supported`);
  }

  close(): void {
    for (const protocol of this.#protocols) protocol.close();
  }
}
