import type { Socket } from 'node:net';
import { Duplex } from 'node:stream';
import { MAX_HEAD_BYTES, repairHead } from './response-head.ts';

/** A socket as `node:http` gets to see it: with the head of each response repaired. */
export class Connection extends Duplex {
  /** It leads to a private or loopback address. */
  readonly private: boolean;
  readonly #socket: Socket;
  #state: 'head' | 'body' | 'idle' = 'head';
  #head = '';
  /** The end of `#head`, where a blank line may have begun. */
  #tail = '';

  constructor(socket: Socket, isPrivate: boolean) {
    super();
    this.#socket = socket;
    this.private = isPrivate;
    socket.on('data', (chunk: Buffer) => this.#receive(chunk));
    socket.on('end', () => this.#end());
    socket.on('error', (error) => this.destroy(error));
  }

  /** Between requests it does not keep the process alive. */
  unref(): void {
    this.#state = 'idle';
    this.#socket.unref();
  }

  /** The agent calls this when it hands the connection to the next request. */
  ref(): void {
    this.#state = 'head';
    this.#socket.ref();
  }

  #end(): void {
    if (this.#state === 'idle') {
      this.destroy();
      return;
    }
    // The parser tells an answer that is not HTTP from one that broke off.
    if (this.#head) this.push(Buffer.from(this.#head, 'latin1'));
    this.push(null);
  }

  #receive(chunk: Buffer): void {
    let rest = chunk;
    while (this.#state === 'head' && rest.length > 0) rest = this.#receiveHead(rest);
    if (rest.length === 0) return;
    // Bytes that nobody asked for would be taken for the next answer.
    if (this.#state === 'idle') this.destroy();
    else if (!this.push(rest)) this.#socket.pause();
  }

  /** Returns the bytes that it has not used. */
  #receiveHead(chunk: Buffer): Buffer {
    const text = this.#tail + chunk.toString('latin1', 0, 4096);
    const blank = /\n\r?\n/.exec(text);
    const end = blank ? blank.index + blank[0].length : text.length;
    const rest = chunk.subarray(end - this.#tail.length);
    this.#head += text.slice(this.#tail.length, end);
    this.#tail = text.slice(-2);
    if (!blank && this.#head.length <= MAX_HEAD_BYTES) return rest;

    const head = this.#head;
    this.#head = this.#tail = '';
    if (blank && head.trim() === '') return rest;
    const repaired = blank ? repairHead(head) : undefined;
    if (!repaired || repaired.status >= 200 || repaired.status === 101) this.#state = 'body';
    // What cannot be repaired goes to the parser as it came, for the parser to refuse.
    this.push(Buffer.from(repaired?.head ?? head, 'latin1'));
    return rest;
  }

  override _read(): void {
    this.#socket.resume();
  }

  override _write(chunk: Buffer, _encoding: string, done: () => void): void {
    if (chunk.length > 0) this.#socket.write(chunk);
    done();
  }

  override _final(): void {
    this.destroy();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.#socket.destroy();
    done(error);
  }
}
