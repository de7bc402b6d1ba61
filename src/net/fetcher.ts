import type { PluginSet } from '../config/plugin-set.ts';
import { failure } from './failure.ts';
import { FileProtocol } from './file.ts';
import { FtpProtocol } from './ftp/protocol.ts';
import type { FetchRequest, FetchResult, Protocol } from './protocol.ts';
import { protocolsInUse } from './protocol-plugin.ts';
import { WebProtocol } from './web.ts';

/** Hands each request to the first protocol that knows its scheme. */
export class Fetcher {
  readonly #protocols: readonly Protocol[];

  constructor(protocols: Protocol[] = [new WebProtocol(), new FtpProtocol(), new FileProtocol()], plugins?: PluginSet) {
    this.#protocols = protocolsInUse(protocols, plugins);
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
