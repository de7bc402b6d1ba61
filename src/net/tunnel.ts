import { request } from 'node:http';
import type { Socket } from 'node:net';
import type { Cancellation } from './deadline.ts';
import { FetchError } from './failure.ts';
import { type HttpProxy, proxyRefusal } from './proxy.ts';

/** Asks a proxy, to which `socket` is connected, to pass it on to `target`, a host and port. */
export function tunnel(socket: Socket, proxy: HttpProxy, target: string, cancellation: Cancellation): Promise<Socket> {
  return new Promise((resolve, reject) => {
    const outgoing = request({
      createConnection: () => socket,
      method: 'CONNECT',
      path: target,
      headers: { Host: target, Connection: 'keep-alive', ...proxy.headers },
      insecureHTTPParser: true,
    });
    cancellation.onCancel = () => outgoing.destroy();
    outgoing.on('connect', ({ statusCode: status = 0 }, _socket, early) => {
      if (status < 200 || status >= 300) {
        socket.destroy();
        return reject(proxyRefusal(proxy, status, target));
      }
      // An FTP server speaks first.
      if (early.length > 0) socket.unshift(early);
      resolve(socket);
    });
    outgoing.on('error', () =>
      reject(new FetchError('proxy', `The ${proxy.label} opened no tunnel to ${target}; check fetch.proxy`)),
    );
    outgoing.end();
  });
}
