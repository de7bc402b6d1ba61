import { Hono, type MiddlewareHandler } from 'hono';
import type { Engine } from '../api.ts';
import { FreshetError, UsageError } from '../config/errors.ts';
import type { AddFeedOptions } from '../feeds/reports.ts';
import { jsonOf, webAddress } from './body.ts';
import { Refusal } from './problem.ts';

const OPTIONS: string[] = ['tags', 'every', 'page', 'select', 'fullText', 'reset'] satisfies (keyof AddFeedOptions)[];

export function feedRoutes({ feeds }: Engine, guard: MiddlewareHandler): Hono {
  const routes = new Hono();

  routes.get('/api/feeds', guard, async (c) => c.json(await feeds.list()));

  routes.post('/api/feeds', guard, async (c) => {
    const { url, ...options } = await jsonOf(c);
    const unknown = Object.keys(options).find((name) => !OPTIONS.includes(name));
    if (unknown) throw new Refusal(400, `${unknown} is not an option; there are ${OPTIONS.join(', ')}`);
    const feed = await feeds.add(webAddress(url), options).catch((error) => {
      throw error instanceof FreshetError && !(error instanceof UsageError) ? new Refusal(422, error.message) : error;
    });
    return c.json(feed, 201);
  });

  routes.delete('/api/feeds', guard, async (c) => {
    const url = webAddress(c.req.query('url') ?? (await jsonOf(c)).url);
    const removal = await feeds.remove(url).catch((error) => {
      throw error instanceof UsageError ? new Refusal(404, `${url} is not a feed that is followed`) : error;
    });
    return c.json(removal);
  });

  return routes;
}
