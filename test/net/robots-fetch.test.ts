import { expect, test } from 'vitest';
import { fetchRobots } from '../../src/net/robots-fetch.ts';
import { client, serve, settings } from './servers.ts';

async function robotsOf(handler, host = '127.0.0.1') {
  const { port } = await serve(handler);
  const { fetcher, dialed } = client({ 'public.test': ['93.184.216.34'] });
  let pauses = 0;
  const request = { settings: { ...settings, maxBytes: 10 }, mayBePrivate: true };
  const answer = await fetchRobots(fetcher, `http://${host}:${port}`, request, async () => void pauses++);
  return { ...answer, text: answer.ok && Buffer.from(answer.body).toString(), pauses, dialed };
}

const redirecting = (hops) => (request, response) => {
  const hop = Number(request.url.slice(1)) || 0;
  response.writeHead(hop < hops ? 301 : 200, { location: `/${hop + 1}` }).end('Disallow: /private');
};

test('follows five redirects, pausing before each, and no more', async () => {
  expect(await robotsOf(redirecting(5))).toMatchObject({ text: 'Disallow: /private', pauses: 5, private: true });
  expect(await robotsOf(redirecting(6))).toMatchObject({ ok: true, text: '', pauses: 5 });
});

test.each([401, 403, 404])('status %i means no rules', async (status) => {
  expect(await robotsOf((_, response) => response.writeHead(status).end('Disallow: /'))).toMatchObject({
    ok: true,
    text: '',
  });
});

test.each([429, 500, 503])('status %i leaves the rules unknown', async (status) => {
  const answer = await robotsOf((_, response) => response.writeHead(status, { 'retry-after': '2' }).end());
  expect(answer).toMatchObject({ ok: false, reason: 'http', status, retryAfterMs: 2000 });
});

test('a lost connection leaves the rules unknown', async () => {
  expect(await robotsOf((request) => request.socket.destroy())).toMatchObject({ ok: false, reason: 'connection-lost' });
});

test('reads 512 KiB and drops the line that was cut', async () => {
  const line = 'Disallow: /abc\n';
  const { text } = await robotsOf((_, response) => response.end(line.repeat(50_000)));
  expect(text).toBe(line.repeat(Math.floor((512 * 1024) / line.length)));
});

test('a public site does not lead to a private address or a file', async () => {
  const to = (target) => (request, response) =>
    response.writeHead(302, { location: target(request.socket.localPort) }).end();
  const inward = await robotsOf(
    to((port) => `http://127.0.0.1:${port}/`),
    'public.test',
  );
  expect(inward).toMatchObject({ reason: 'private-address', dialed: ['93.184.216.34'] });
  expect(
    await robotsOf(
      to(() => import.meta.url),
      'public.test',
    ),
  ).toMatchObject({ text: '', pauses: 0, private: false });
});
