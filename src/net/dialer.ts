import { connect, isIP, type Socket } from 'node:net';
import { messageOf } from '../config/errors.ts';
import { kindOf, refusal } from './address-guard.ts';
import type { Cancellation } from './deadline.ts';
import { authorityOf, type Destination, forwarderOf } from './destination.ts';
import { codeOf, FetchError } from './failure.ts';
import type { HttpProxy } from './proxy.ts';
import { createResolver, type Resolve } from './resolver.ts';
import { Tls } from './tls.ts';
import { tunnel } from './tunnel.ts';

/** The outside world, as far as connections touch it. */
export interface Network {
  resolve: Resolve;
  /** Starts to connect to an IP address. */
  connect(address: string, port: number): Socket;
  /** Certificates to trust in place of Node's. */
  ca: string | undefined;
}

interface Dialed {
  socket: Socket;
  private: boolean;
  /** Unknown behind a proxy. */
  address?: string;
}

/** Names that no public name server answers for. */
const INNER_NAME = /^[^.]+\.?$|\.(?:local|localdomain|internal|intranet|corp|home|lan|arpa)\.?$/;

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
  readonly tls: Tls;

  constructor(network: Partial<Network>) {
    this.#network = {
      resolve: createResolver(),
      connect: (host, port) => connect({ host, port, noDelay: true }),
      ca: undefined,
      ...network,
    };
    this.tls = new Tls(network.ca);
  }

  async dial(to: Destination, cancellation: Cancellation): Promise<Dialed> {
    const dialed = await (to.proxy ? this.#throughProxy(to, to.proxy, cancellation) : this.#direct(to, cancellation));
    return to.secure ? { ...dialed, socket: await this.tls.secure(to, dialed.socket, cancellation) } : dialed;
  }

  async #direct(to: Destination, cancellation: Cancellation): Promise<Dialed> {
    const { socket, address } = await this.#firstToConnect(to, await this.#allowedAddresses(to), cancellation);
    return { socket, address, private: kindOf(address) !== 'public' };
  }

  async #throughProxy(to: Destination, proxy: HttpProxy, cancellation: Cancellation): Promise<Dialed> {
    const isPrivate = await this.#checkTarget(to);
    const { host, port, secure, label } = proxy;
    // The operator named the proxy, so it may be anywhere.
    const terms = { mayBePrivate: true, linkLocal: true, ca: to.ca, tls: undefined, proxy: undefined };
    const { socket } = await this.dial({ host, port, secure, speaks: 'http', ...terms }, cancellation).catch(
      (error) => {
        throw new FetchError('proxy', `The ${label} is out of reach. ${messageOf(error)}`);
      },
    );
    if (!forwarderOf(to)) await tunnel(socket, proxy, authorityOf(to), cancellation);
    return { socket, private: isPrivate };
  }

  /** Whether a target behind a proxy is private. The proxy picks the address, so each must pass. */
  async #checkTarget(to: Destination): Promise<boolean> {
    const { host } = to;
    const addresses = isIP(host) ? [host] : await this.#network.resolve(host).catch(() => []);
    const refused = addresses.map((address) => refusal(host, address, to)).find(Boolean);
    if (refused) throw new FetchError('private-address', refused);
    if (addresses.length > 0) return addresses.every((address) => kindOf(address) !== 'public');
    // In many networks only the proxy can look up public names.
    if (!INNER_NAME.test(host) || to.mayBePrivate) return INNER_NAME.test(host);
    throw new FetchError('private-address', `${host} is a private name, which a public page may not lead to`);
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
    to: Destination,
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
        reject(new FetchError('connect', `Cannot connect to ${authorityOf(to)}: ${cause}`));
      };
      const tryNext = (): void => {
        clearTimeout(timer);
        const address = waiting.shift();
        if (address === undefined) {
          if (trying.size === 0) fail();
          return;
        }
        const socket = this.#network.connect(address, to.port);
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
}

function notFound(host: string, error?: unknown): never {
  const unknown = error === undefined || ['ENOTFOUND', 'ENODATA'].includes(codeOf(error));
  const cause = unknown ? 'there is no such host; check its spelling' : 'the name server gave no answer';
  throw new FetchError('dns', `Cannot find ${host}: ${cause}`);
}
