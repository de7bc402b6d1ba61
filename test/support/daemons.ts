// A real FTP server and a real proxy, on loopback.
import { once } from 'node:events';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect, vi } from 'vitest';
import { launch, ROOT } from './command.ts';
import { scratch } from './scratch.ts';
import { freePort } from './searx.ts';

/** Its own authority, for `site.test`. */
export const CERTIFICATE = {
  cert: join(ROOT, 'test/net/certificate.crt'),
  key: join(ROOT, 'test/net/certificate.key'),
};

interface FtpOptions {
  user?: string;
  password?: string;
  tls?: 'explicit' | 'implicit';
  /** Commands that it does not know. */
  lacks?: string[];
  /** The address that it names for data connections. */
  masquerade?: string;
}

export async function ftpServer(files: Parameters<typeof scratch>[0], options: FtpOptions = {}) {
  const root = scratch(files);
  const args = [join(ROOT, 'test/support/ftp-server.py'), JSON.stringify({ root, ...CERTIFICATE, ...options })];
  const { output, stop } = launch('/usr/bin/python3', args, root);
  const port = await vi.waitFor(() => /^\d+(?=\n)/.exec(output.stdout)?.[0] ?? expect.fail(output.stderr), 45_000);
  const count = (command: string): number => output.stdout.split('\n').filter((line) => line === command).length;
  return { url: `ftp://127.0.0.1:${port}`, port, root, stop, count };
}

/** `lines` are further lines of its configuration. */
export async function tinyproxy(...lines: string[]) {
  const port = await freePort();
  const folder = scratch({ conf: [`Port ${port}`, 'Listen 127.0.0.1', ...lines, ''].join('\n') });
  launch('tinyproxy', ['-d', '-c', 'conf'], folder);
  await vi.waitFor(async () => {
    const socket = connect(port, '127.0.0.1');
    await once(socket, 'connect').finally(() => socket.destroy());
  }, 45_000);
  return { host: `127.0.0.1:${port}` };
}
