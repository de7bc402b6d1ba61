import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { connect, createServer as createTcpServer } from 'node:net';
import { onTestFinished } from 'vitest';
import { configFrom } from '../../src/config/resolve.ts';
import { Fetcher } from '../../src/net/fetcher.ts';
import { FileProtocol } from '../../src/net/file.ts';
import { FtpProtocol } from '../../src/net/ftp/protocol.ts';
import { WebProtocol } from '../../src/net/web.ts';
import { CERTIFICATE } from '../support/daemons.ts';

export const settings = {
  ...configFrom({}).settings.fetch,
  proxy: 'none',
  timeout: 20,
  maxBytes: 1_000_000,
  maxRedirects: 5,
  maxCrawlDelay: 30,
  agent: 'Freshet',
  contact: 'me@a.test',
  acceptLanguage: 'en',
  concurrency: 8,
  perHost: 1,
  robots: true,
  linkLocal: false,
};

export async function listen(server) {
  const sockets = [];
  server.on('connection', (socket) => sockets.push(socket.on('error', () => {})));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  const { port } = server.address();
  return { url: `http://127.0.0.1:${port}`, port, sockets, server };
}

export const serve = (handler) => listen(createServer(handler));

/** Hands the socket to `reply` for each request. */
export const serveSocket = (reply) => listen(createTcpServer((socket) => socket.on('data', () => reply(socket))));

export const serveRaw = (bytes) => serveSocket((socket) => socket.end(bytes, 'latin1'));

/** A fetcher whose names come from `hosts` and whose connections all go to loopback, whatever address it asks for. */
export function client(hosts = {}, network = {}) {
  const dialed = [];
  const outside = {
    resolve: async (host) => hosts[host] ?? Promise.reject(Object.assign(new Error(host), { code: 'ENOTFOUND' })),
    connect: (address, port) => {
      dialed.push(address);
      return connect(port, /^127\.0\.[1-9]/.test(address) ? address : '127.0.0.1');
    },
    ...network,
  };
  const fetcher = new Fetcher([new WebProtocol(outside), new FtpProtocol(outside), new FileProtocol()]);
  onTestFinished(() => fetcher.close());
  const get = async (url, request = {}) => {
    const all = { url, mayBePrivate: true, ...request, settings: { ...settings, ...request.settings } };
    const result = await fetcher.fetch(all);
    return result.ok ? { ...result, text: Buffer.from(result.body).toString() } : result;
  };
  return { get, fetcher, dialed };
}

/** A request with these `fetch` settings under the `[sites]` prefix of an origin. */
export const under = (origin, fetch) => ({
  settings: configFrom({ sites: { [origin]: { fetch: { proxy: 'none', ...fetch } } } }).forUrl(`${origin}/`).fetch,
});

export const serveTls = (handler, options = {}) =>
  listen(
    createTlsServer({ cert: readFileSync(CERTIFICATE.cert), key: readFileSync(CERTIFICATE.key), ...options }, handler),
  );
