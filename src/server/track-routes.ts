import { type Context, Hono, type MiddlewareHandler } from 'hono';
import type { Engine } from '../api.ts';
import { UsageError } from '../config/errors.ts';
import type { AddTrackOptions } from '../track/reports.ts';
import { jsonOf, webAddress } from './body.ts';
import { editionsFeed } from './editions-feed.ts';
import { fileResponse } from './file-response.ts';
import { Refusal } from './problem.ts';

type Option = keyof AddTrackOptions;

const OPTIONS: string[] = [
  'name',
  'from',
  'text',
  'webhook',
  'webhookSecret',
  'expect',
  'tags',
  'reset',
] satisfies Option[];
const LOCAL_OPTIONS: string[] = ['exec', 'copyTo'] satisfies Option[];

function unknownAs404(error: unknown): never {
  throw error instanceof UsageError ? new Refusal(404, 'No track has that name') : error;
}

/** `publicUrl` is where others reach this server. */
export function trackRoutes({ tracks }: Engine, guard: MiddlewareHandler, publicUrl: string | undefined): Hono {
  const routes = new Hono();
  const editionsOf = async (name: string) =>
    (await tracks.editions(name).catch(unknownAs404)).filter(({ rejected }) => !rejected);

  routes.get('/api/tracks', guard, async (c) => c.json(await tracks.list()));
  routes.get('/api/tracks/:name', guard, async (c) =>
    c.json(await tracks.show(c.req.param('name')).catch(unknownAs404)),
  );

  routes.post('/api/tracks', guard, async (c) => {
    const { url, ...options } = await jsonOf(c);
    for (const name of Object.keys(options)) {
      if (LOCAL_OPTIONS.includes(name)) throw new Refusal(400, `${name} cannot be set over HTTP; use the command line`);
      if (!OPTIONS.includes(name)) throw new Refusal(400, `${name} is not an option; there are ${OPTIONS.join(', ')}`);
    }
    if (options.from !== undefined) webAddress(options.from, 'from');
    return c.json(await tracks.add(webAddress(url), { ...options, remote: true }), 201);
  });

  async function remove(c: Context): Promise<Response> {
    const name = c.req.param('name') ?? c.req.query('name') ?? (await jsonOf(c)).name;
    if (typeof name !== 'string') throw new Refusal(400, "name must be a track's name");
    return c.json(await tracks.remove(name).catch(unknownAs404));
  }
  routes.delete('/api/tracks', guard, remove);
  routes.delete('/api/tracks/:name', guard, remove);

  routes.get('/files/:name/:edition', async (c) => {
    const { name, edition: wanted } = c.req.param();
    const edition = (await editionsOf(name)).find(({ number }) => wanted === 'latest' || wanted === String(number));
    if (!edition) throw new Refusal(404, wanted === 'latest' ? 'It has no edition yet' : 'It has no such edition');
    return fileResponse(c, edition);
  });

  routes.get('/files/:feed', async (c) => {
    const name = /^(.+)\.atom$/.exec(c.req.param('feed'))?.[1];
    if (!name) return c.notFound();
    const base = `${publicUrl?.replace(/\/+$/, '') ?? new URL(c.req.url).origin}/files/${encodeURIComponent(name)}`;
    const feed = editionsFeed(name, base, await editionsOf(name));
    return c.body(feed, 200, { 'content-type': 'application/atom+xml; charset=utf-8', 'cache-control': 'no-cache' });
  });

  return routes;
}
