import { connect, isIP, type Socket } from 'node:net';
import { connect as connectTls, createSecureContext, type SecureContext } from 'node:tls';
import { messageOf } from '../config/errors.ts';
import { kindOf, refusal, type Trust } from './address-guard.ts';
import type { Cancellation } from './deadline.ts';
import { codeOf, FetchError } from './failure.ts';
import { createResolver, type Resolve } from './resolver.ts';

/** The outside world, as far as connections touch it. */
export interface Network {
  resolve: Resolve;
  /** Starts to connect to an IP address. */
  connect(address: string, port: number): Socket;
  /** Certificates to trust in place of Node's. */
  ca: string | undefined;
}

export interface Destination extends Trust {
  /** A name, or an IP address without brackets. */
  host: string;
  port: number;
  secure: boolean;
}

/** How long an address has to itself before the next is tried beside it (RFC 8305). */
const HEAD_START_MS = 250;
const MAX_ADDRESSES = 4;

const CONNECT_ERRORS: Record<string, string> = {
  ECONNREFUSED: 'the connection was refused; check that the server is running',
  ETIMEDOUT: 'it does not answer',
  EHOSTUNREACH: 'there is no route to it',
  ENETUNREACH: 'the network is unreachable',
};

/** Opens sockets, and only to the very addresses that the guard has passed. */
export class Dialer {
  readonly #network: Network;
  #secureContext: SecureContext | undefined;

  constructor(network: Partial<Network>) {
    this.#network = {
      resolve: createResolver(),
      connect: (host, port) => connect({ host, port, noDelay: true }),
      ca: undefined,
      ...network,
    };
  }

  async dial(to: Destination, cancellation: Cancellation): Promise<{ socket: Socket; private: boolean }> {
    const addresses = await this.#allowedAddresses(to);
    const { socket, address } = await this.#firstToConnect(to, addresses, cancellation);
    return {
      socket: to.secure ? await this.#secure(to, socket, cancellation) : socket,
      private: kindOf(address) !== 'public',
    };
  }

  async #allowedAddresses(to: Destination): Promise<string[]> {
    const { host } = to;
    const answers = isIP(host) ? [host] : await this.#network.resolve(host).catch((error) => notFound(host, error));
    const found = answers.filter((address) => isIP(address));
    if (found[0] === undefined) notFound(host);
    const allowed = found.filter((address) => !refusal(host, address, to));
    const refused = allowed.length === 0 && refusal(host, found[0], to);
    if (refused) throw new FetchError('private-address', refused);
    return [4, 6].flatMap((family) => allowed.filter((address) => isIP(address) === family).slice(0, MAX_ADDRESSES));
  }

  /** Node's own `autoSelectFamily` drops an attempt when it starts the next, which loses far-away servers. */
  #firstToConnect(
    { host, port }: Destination,
    addresses: readonly string[],
    cancellation: Cancellation,
  ): Promise<{ socket: Socket; address: string }> {
    return new Promise((resolve, reject) => {
      const waiting = [...addresses];
      const trying = new Set<Socket>();
      let timer: NodeJS.Timeout | undefined;
      let cause: string | undefined;
      const stop = (): void => {
        clearTimeout(timer);
        waiting.length = 0;
        for (const socket of trying) socket.destroy();
      };
      const fail = (): void => {
        stop();
        reject(
          new FetchError('connect', `Cannot connect to ${isIP(host) === 6 ? `[${host}]` : host}:${port}: ${cause}`),
        );
      };
      const tryNext = (): void => {
        clearTimeout(timer);
        const address = waiting.shift();
        if (address === undefined) {
          if (trying.size === 0) fail();
          return;
        }
        const socket = this.#network.connect(address, port);
        trying.add(socket);
        socket.on('error', (error) => {
          cause ??= CONNECT_ERRORS[codeOf(error)] ?? messageOf(error);
          if (trying.delete(socket)) tryNext();
        });
        socket.once('connect', () => {
          trying.delete(socket);
          stop();
          resolve({ socket, address });
        });
        if (waiting.length > 0) timer = setTimeout(tryNext, HEAD_START_MS);
      };
      cancellation.onCancel = fail;
      if (cancellation.cancelled) fail();
      else tryNext();
    });
  }

  #secure({ host }: Destination, plain: Socket, cancellation: Cancellation): Promise<Socket> {
    this.#secureContext ??= createSecureContext({ ca: this.#network.ca });
    const socket = connectTls({
      socket: plain,
      host,
      servername: isIP(host) ? undefined : host,
      secureContext: this.#secureContext,
      ALPNProtocols: ['http/1.1'],
    });
    cancellation.onCancel = () => socket.destroy(new Error('cancelled'));
    return new Promise((resolve, reject) => {
      socket.once('secureConnect', () => resolve(socket));
      socket.on('error', (error) => {
        socket.destroy();
        reject(new FetchError('tls', `No secure connection to ${host}: ${tlsCause(error)}`));
      });
    });
  }
}

function notFound(host: string, error?: unknown): never {
  const unknown = error === undefined || ['ENOTFOUND', 'ENODATA'].includes(codeOf(error));
  const cause = unknown ? 'there is no such host; check its spelling' : 'the name server gave no answer';
  throw new FetchError('dns', `Cannot find ${host}: ${cause}`);
}

function tlsCause(error: Error): string {
  const code = codeOf(error);
  if (/WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG/.test(code))
    return 'it does not speak TLS on this port; try http://';
  if (code === 'ERR_TLS_CERT_ALTNAME_INVALID') return 'its certificate is for another name';
  if (/SELF_SIGNED|UNABLE_TO_(?:VERIFY|GET_ISSUER)/.test(code)) {
    return "its certificate's issuer is not trusted; to trust it, name its certificate file in NODE_EXTRA_CA_CERTS";
  }
  return (error as { reason?: string }).reason ?? error.message.replace(/\n.*/s, '');
}
