import type { Socket } from 'node:net';
import { Duplex } from 'node:stream';

/** For a server that answers the command only after the handshake. */
const PATIENCE_MS = 500;

/** A data connection that sends nothing until the server's next reply. pyftpdlib drops one whose TLS begins sooner. */
export function heldBack(data: Socket, control: Socket): Duplex {
  const released = new Promise<void>((resolve) => {
    setTimeout(resolve, PATIENCE_MS).unref();
    control.once('data', () => resolve());
  });
  const held = new Duplex({
    read: () => void data.resume(),
    // A server may close as soon as it has sent all, and its reply tells whether it has.
    write: (chunk: Buffer, _encoding, done) => void released.then(() => data.write(chunk, () => done())),
    destroy(error, done) {
      data.destroy();
      done(error);
    },
    final(done) {
      data.end();
      done();
    },
  });
  data.on('data', (chunk: Buffer) => held.push(chunk) || data.pause());
  data.on('end', () => held.push(null));
  data.on('error', (error) => held.destroy(error));
  return held;
}
