import type { Network } from '../dialer.ts';
import type { FetchRequest, FetchResult, Protocol } from '../protocol.ts';
import type { FtpClient } from './client.ts';

/** FTP and FTPS, loaded on first use. */
export class FtpProtocol implements Protocol {
  readonly schemes = ['ftp', 'ftps'];
  readonly #network: Partial<Network>;
  #client: Promise<FtpClient> | undefined;

  constructor(network: Partial<Network> = {}) {
    this.#network = network;
  }

  async fetch(request: FetchRequest): Promise<FetchResult> {
    this.#client ??= import('./client.ts').then(({ FtpClient }) => new FtpClient(this.#network));
    return (await this.#client).fetch(request);
  }

  close(): void {
    void this.#client?.then((client) => client.close());
  }
}
