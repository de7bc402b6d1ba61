import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { Engine, KeepFreshOptions } from '../api.ts';
import { FreshetError, messageOf, UsageError } from '../config/errors.ts';
import type { Settings } from '../config/settings.ts';
import type { SourceOptions } from '../crawl/reports.ts';
import { checkSearchFiles } from '../search/search-files.ts';
import { createApp } from './app.ts';

interface ServingOptions extends SourceOptions, KeepFreshOptions {
  seeds?: readonly string[] | undefined;
}

interface Serving {
  url: string;
  /** Settles when the crawl and the server have both stopped: at the signal, or at a fault that ends the crawl. */
  finished: Promise<void>;
}

/** How long requests under way get to finish once the server stops. */
const GRACE_MS = 2000;

async function listen(server: Server, { host, port }: Settings['server']): Promise<void> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE') {
      throw new FreshetError(
        `port ${port} on ${host} is in use; stop what listens there, or choose another with --port`,
      );
    }
    if (code === 'EACCES') throw new FreshetError(`this user may not listen on port ${port}; choose a higher --port`);
    throw new UsageError(
      `cannot listen on ${host} (${code ?? messageOf(error)}); give --host an address of this machine`,
    );
  }
}

async function stopListening(server: Server): Promise<void> {
  const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MS);
  await new Promise((closed) => server.close(closed));
  clearTimeout(deadline);
}

/** An address that a browser on this machine can open. */
function urlOf(server: Server, host: string): string {
  const reachable = { '0.0.0.0': '127.0.0.1', '::': '::1' }[host] ?? host;
  return `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${(server.address() as AddressInfo).port}`;
}

/** Listens, stores the seeds, and keeps the index fresh until the signal. */
export async function startServing(
  engine: Engine,
  settings: Settings,
  { seeds = [], signal, onProgress, onWarning, ...sourceOptions }: ServingOptions,
): Promise<Serving> {
  if (seeds.length === 0 && Object.values(sourceOptions).some((value) => value !== undefined)) {
    throw new UsageError('options such as depth and tags are stored with a seed; name the seed that they are for');
  }
  for (const problem of checkSearchFiles(settings)) onWarning?.(problem);
  const { host, hosts } = settings.server;
  const app = createApp(engine, { hosts: [host, ...hosts], onWarning });
  // A program that embeds Freshet keeps its own Request and Response.
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  // First, so that a port in use leaves the data as it was.
  await listen(server, settings.server);
  try {
    if (seeds.length > 0) await engine.sources.add(seeds, sourceOptions);
  } catch (error) {
    await stopListening(server);
    throw error;
  }
  const url = urlOf(server, host);
  return { url, finished: engine.keepFresh({ signal, onProgress, onWarning }).finally(() => stopListening(server)) };
}
