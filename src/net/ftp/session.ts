// A control connection. The library speaks the protocol, over sockets that the dialer has opened.
import type { TLSSocket } from 'node:tls';
import { Client, FTPError, type FTPResponse } from 'basic-ftp';
import type { Settings } from '../../config/settings.ts';
import type { Cancellation } from '../deadline.ts';
import type { Destination } from '../destination.ts';
import type { Dialer } from '../dialer.ts';
import { FetchError } from '../failure.ts';
import { type Account, bytesOf } from '../secrets.ts';
import { heldBack } from './held-back.ts';

const ANONYMOUS: Account = { user: 'anonymous', password: 'anonymous@' };
const MAX_LISTING_BYTES = 16 * 2 ** 20;

export class FtpSession {
  /** It has no timeout of its own, and takes and gives names as strings of bytes. */
  readonly client = new Client(0, { maxListingBytes: MAX_LISTING_BYTES });
  private = false;
  /** The folder that a URL's path starts from, with no slash after it. */
  home = '';
  readonly #dialer: Dialer;
  readonly #to: Destination;
  #cancellation: Cancellation;
  #address: string | undefined;
  #knowsEpsv = true;

  constructor(dialer: Dialer, to: Destination, cancellation: Cancellation) {
    this.#dialer = dialer;
    this.#to = to;
    this.#cancellation = cancellation;
    this.client.ftp.encoding = 'latin1';
    this.client.prepareTransfer = () => this.#openData();
  }

  async open(
    account: Account | undefined,
    { ftpTls, ftpCharset }: Pick<Settings['fetch'], 'ftpTls' | 'ftpCharset'>,
  ): Promise<void> {
    const { client } = this;
    await this.#connect();
    if (!client.ftp.hasTLS && (ftpTls === 'always' || (ftpTls === 'auto' && account)))
      await this.#upgrade(ftpTls === 'always');
    try {
      await this.#signIn(account ?? ANONYMOUS);
    } catch (error) {
      if (!(error instanceof FTPError) || error.code < 500) throw error;
      const wantsTls = !client.ftp.hasTLS && /ssl|tls|encrypt|secur/i.test(error.message);
      if (wantsTls && ftpTls === 'auto' && !account) {
        // Some servers hang up after a refusal.
        client.close();
        return this.open(account, { ftpTls: 'always', ftpCharset });
      }
      const mend = wantsTls
        ? 'set fetch.ftpTls = "always"'
        : `${account ? 'check' : 'set'} fetch.user and fetch.password`;
      throw new FetchError(
        'credentials',
        `${this.#to.host} refused the sign-in (${error.code}); ${mend} under [sites]`,
      );
    }
    client.availableListCommands = (await client.features()).has('MLST') ? ['MLSD', 'LIST'] : ['LIST'];
    await client.send('TYPE I');
    if (!ftpCharset) await client.sendIgnoringError('OPTS UTF8 ON');
    if (client.ftp.hasTLS) {
      await client.sendIgnoringError('PBSZ 0');
      await client.send('PROT P');
    }
    this.home = (await client.pwd()).replace(/\/$/, '');
  }

  /** Between requests it does not keep the process alive. */
  rest(): void {
    this.client.ftp.socket.unref();
  }

  /** False if the server has hung up since. */
  async resume(cancellation: Cancellation): Promise<boolean> {
    this.#cancellation = cancellation;
    this.#watch();
    this.client.ftp.socket.ref();
    const isAlive = await this.client.send('NOOP').then(Boolean, () => false);
    if (!isAlive) this.close();
    return isAlive;
  }

  close(): void {
    this.client.close();
  }

  /** The dialer takes the cancellation over while it works. */
  #watch(): void {
    this.#cancellation.onCancel = () => this.close();
    if (this.#cancellation.cancelled) this.close();
  }

  async #connect(): Promise<void> {
    const dialed = await this.#dialer.dial(this.#to, this.#cancellation);
    [this.client.ftp.socket, this.private, this.#address] = [dialed.socket, dialed.private, dialed.address];
    this.#watch();
    await this.client.ftp.handle(undefined, (greeting, task) => {
      if (greeting instanceof Error) task.reject(greeting);
      else if (greeting.code >= 200) task.resolve(greeting);
    });
  }

  #signIn({ user, password }: Account): Promise<FTPResponse> {
    return this.client.login(bytesOf(user || ANONYMOUS.user), bytesOf(password));
  }

  async #upgrade(isRequired: boolean): Promise<void> {
    const { ftp } = this.client;
    if ((await this.client.sendIgnoringError('AUTH TLS')).code >= 400) {
      if (isRequired) throw new FetchError('tls', `${this.#to.host} offers no TLS, which fetch.ftpTls asks for`);
      return;
    }
    ftp.socket = await this.#dialer.tls.secure(this.#to, ftp.socket, this.#cancellation);
    this.#watch();
  }

  /** The data comes from the address of the control connection, whichever one the server names. */
  async #openData(): Promise<FTPResponse> {
    const { ftp } = this.client;
    const extended = this.#knowsEpsv ? await this.client.sendIgnoringError('EPSV') : undefined;
    this.#knowsEpsv = extended?.code === 229;
    const reply = extended?.code === 229 ? extended : await this.client.send('PASV');
    const [, whole, high, low] = /[|!]{3}(\d+)[|!]|(?:\d{1,3},){4}(\d+),(\d+)/.exec(reply.message) ?? [];
    const port = whole ? Number(whole) : Number(high) * 256 + Number(low);
    if (!(port >= 1024 && port < 65_536))
      throw new FetchError('bad-response', `${this.#to.host} names no usable data port`);
    const to = { ...this.#to, host: this.#address ?? this.#to.host, port, secure: false };
    const { socket } = await this.#dialer.dial(to, this.#cancellation);
    // Servers insist on the control connection's TLS session, as proof that the same client has come.
    const session = ftp.hasTLS ? (ftp.tlsSessionStore ?? (ftp.socket as TLSSocket).getSession()) : undefined;
    ftp.dataSocket = ftp.hasTLS ? this.#dialer.tls.start(this.#to, heldBack(socket, ftp.socket), session) : socket;
    ftp.dataSocket.on('session', (next: Buffer) => {
      ftp.tlsSessionStore = next;
    });
    this.#watch();
    return reply;
  }
}
