// A real web server that misbehaves on request.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

let hosts = 0;

/** Linux answers on all of 127/8, so each site is a host of its own. Elsewhere sites differ by port alone. */
const nextAddress = () =>
  process.platform === 'linux' ? `127.0.${1 + ((hosts++ / 250) | 0)}.${1 + (hosts % 250)}` : '127.0.0.1';

const etagOf = (body) => `"${createHash('md5').update(body).digest('hex')}"`;

function send(response, request, answer) {
  const reply = typeof answer === 'string' || answer instanceof Uint8Array ? { body: answer } : answer;
  const { status = 200, type = 'text/html; charset=utf-8', headers = {}, body = '' } = reply;
  const etag = etagOf(body);
  const code = status === 200 && request.headers['if-none-match'] === etag ? 304 : status;
  response.writeHead(code, { 'content-type': type, etag, ...headers }).end(code === 304 ? undefined : body);
  return code;
}

/**
 * A route is a body, `{ status, type, headers, body }`, or a function of `(request, response)` that gives one of those,
 * or nothing if it answers by itself. It is looked up by path and query, by path, then as `*`.
 */
export async function site(routes = {}) {
  const log = [];
  const server = createServer(async (incoming, response) => {
    const { pathname: path, searchParams: query } = new URL(`http://site${incoming.url}`);
    const request = { url: incoming.url, path, query, headers: incoming.headers, at: performance.now(), status: 0 };
    log.push(request);
    const route = routes[request.url] ?? routes[path] ?? routes['*'] ?? NOT_FOUND;
    const answer = typeof route === 'function' ? await route(request, response) : route;
    if (answer !== undefined) request.status = send(response, request, answer);
  });
  const address = nextAddress();
  await once(server.listen(0, address), 'listening');
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  onTestFinished(close);
  const host = `${address}:${server.address().port}`;
  const hits = (path) => log.filter((request) => request.path === path).length;
  return { url: `http://${host}`, host, routes, log, hits, close };
}

export const NOT_FOUND = { status: 404, body: 'Not found' };
export const redirect = (location, status = 301) => ({ status, headers: { location } });
export const plain = (body) => ({ type: 'text/plain', body });
export const xml = (body) => ({ type: 'application/xml', body });

/** A link is an address, or `[address, text]`. */
export function page(title, text, links = [], head = '') {
  const items = links.map((link) => (Array.isArray(link) ? link : [link, 'more']));
  const list = items.map(([href, label]) => `<li><a href="${href}">${label}</a></li>`).join('');
  return `<!doctype html><title>${title}</title>${head}<body><p>${text}</p><ul>${list}</ul>`;
}

/** A made-up word for each key, of consonants, so that no stemmer takes it for another. */
export function word(key) {
  const bytes = createHash('sha1').update(String(key)).digest().subarray(0, 10);
  return `q${Array.from(bytes, (byte) => 'bcdfghjklmnpqrtv'[byte & 15]).join('')}z`;
}

/** Routes for pages that form a tree under `/`. Page n is at `/n.html` and holds `word(salt + n)`. */
export function tree(size, { fanOut = 4, salt = '' } = {}) {
  const pathOf = (n) => (n === 0 ? '/' : `/${n}.html`);
  const routes = {};
  for (let n = 0; n < size; n++) {
    const children = Array.from({ length: fanOut }, (_, i) => n * fanOut + i + 1).filter((child) => child < size);
    routes[pathOf(n)] = page(`Page ${n}`, `common ${word(salt + n)}`, children.map(pathOf));
  }
  return routes;
}

/** Any path is a page with a word of its own. */
export const anyPage = ({ path }) => (/robots|sitemap/.test(path) ? NOT_FOUND : page(path, `common ${word(path)}`));
export const hub = (...links) => page('Hub', `common ${word(links)}`, links);
