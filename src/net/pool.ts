import { Agent, type ClientRequest, type ClientRequestArgs } from 'node:http';
import type { Duplex } from 'node:stream';
import { Connection } from './connection.ts';
import type { Cancellation } from './deadline.ts';
import { type Destination, nameOf } from './destination.ts';
import type { Dialer } from './dialer.ts';

export interface PoolRequest extends ClientRequestArgs {
  destination: Destination;
  cancellation: Cancellation;
}

const MAX_IDLE = 128;
const IDLE_MS = 30_000;

/** Keeps connections alive. Requests share one only if they are trusted alike. */
export class Pool extends Agent {
  readonly #dialer: Dialer;
  /** Longest idle first. */
  readonly #idle = new Map<Duplex, NodeJS.Timeout>();

  constructor(dialer: Dialer) {
    super({ keepAlive: true });
    this.#dialer = dialer;
  }

  override getName({ destination: to }: Pick<PoolRequest, 'destination'> & ClientRequestArgs): string {
    return nameOf(to);
  }

  override createConnection(
    { destination, cancellation }: PoolRequest,
    done: (error: Error | null, connection: Duplex) => void,
  ): undefined {
    this.#dialer.dial(destination, cancellation).then(
      (dialed) => {
        const connection = new Connection(dialed.socket, dialed.private);
        connection.once('close', () => this.#forget(connection));
        done(null, connection);
      },
      done as (error: Error) => void,
    );
  }

  override keepSocketAlive(connection: Connection): boolean {
    connection.unref();
    this.#idle.set(connection, setTimeout(() => connection.destroy(), IDLE_MS).unref());
    const [oldest] = this.#idle.keys();
    if (oldest && this.#idle.size > MAX_IDLE) {
      this.#forget(oldest);
      oldest.destroy();
    }
    return true;
  }

  override reuseSocket(connection: Connection, request: ClientRequest): void {
    this.#forget(connection);
    super.reuseSocket(connection, request);
  }

  /** Where one kept connection has gone stale, so have the others. */
  dropIdle(destination: Destination): void {
    for (const connection of this.freeSockets[this.getName({ destination })] ?? []) connection.destroy();
  }

  #forget(connection: Duplex): void {
    clearTimeout(this.#idle.get(connection));
    this.#idle.delete(connection);
  }
}
