// A page's stored bytes. They are a stranger's, so they are shown in a sandbox or not at all.
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import type { Context, MiddlewareHandler } from 'hono';
import { html } from 'hono/html';
import type { Engine } from '../api.ts';
import { FreshetError } from '../config/errors.ts';
import type { RawCopy } from '../crawl/reports.ts';
import { fileNameOf, HTML_TYPES } from '../extract/media-type.ts';
import { Refusal } from './problem.ts';

export const CACHED_PATH = '/cached';

const POLICY =
  "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none'; frame-ancestors 'none'";
/** No policy covers `<link rel="preconnect">`, nor the connection that a browser opens early for a frame. */
const CONNECTING_TAGS = /<(?:link|meta|base|i?frame|object|embed)(?=[\s/>])/gi;

/** It must come before the middleware that sets the policy of our own pages, so as to have the last word. */
export const sandboxCopies: MiddlewareHandler = async (c, next) => {
  await next();
  if (!c.res.ok) return;
  c.res.headers.set('content-security-policy', POLICY);
  c.res.headers.set('x-robots-tag', 'noindex');
};

async function framedPage({ url, bytes, charset }: RawCopy): Promise<string> {
  const notice = await html`<!doctype html><base href="${url}">
<p style="all:initial;display:block;padding:8px;background:#eee;color:#111;font:14px sans-serif">A stored copy of
<a href="${url}">${url}</a>, without its scripts, style sheets and pictures.</p>`;
  return notice + legacyHookDecode(bytes, charset).replace(CONNECTING_TAGS, '<wbr');
}

export function cachedCopy(engine: Engine): (c: Context) => Promise<Response> {
  return async (c) => {
    const url = c.req.query('url') ?? '';
    // The engine would take anything else for a path, and look for it on this machine.
    if (!/^(?:https?|ftps?|file):\/\//i.test(url)) throw new Refusal(400, 'url must be the address of a hit');
    const copy = await engine.pages.raw(url).catch((error) => {
      throw error instanceof FreshetError ? new Refusal(404, 'No copy of that page is kept') : error;
    });
    if (HTML_TYPES.includes(copy.mediaType)) return c.html(await framedPage(copy));
    const name = encodeURIComponent(fileNameOf(copy.url) || 'copy').replace(/['()*]/g, '_');
    return c.body(new Uint8Array(copy.bytes), 200, {
      'content-type': 'application/octet-stream',
      'content-disposition': `attachment; filename*=UTF-8''${name}`,
    });
  };
}
