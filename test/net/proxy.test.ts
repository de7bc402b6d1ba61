import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { proxyFor } from '../../src/net/proxy.ts';
import { ftpServer, tinyproxy } from '../support/daemons.ts';
import { describeWith } from '../support/programs.ts';
import { client, serve, serveTls, under } from './servers.ts';

beforeEach(() => {
  for (const name of ['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY'].flatMap((one) => [one, one.toLowerCase()]))
    vi.stubEnv(name, '');
});
afterEach(() => void vi.unstubAllEnvs());

const echo = (request, response) => response.end(JSON.stringify(request.headers));

test.each([
  ['http://a.test/', undefined, 'plain.test'],
  ['https://a.test/', undefined, 'secure.test'],
  ['https://a.test/', 'none', undefined],
  ['http://www.near.test/', undefined, undefined],
  ['http://unnear.test/', undefined, 'plain.test'],
  ['http://port.test:81/', undefined, undefined],
  ['http://port.test/', undefined, 'plain.test'],
  ['http://10.1.2.3/', undefined, undefined],
  ['http://localhost/', undefined, undefined],
  ['http://localhost/', 'named.test:3128', 'named.test'],
])('%s with the setting %s goes through %s', (address, setting, host) => {
  vi.stubEnv('http_proxy', 'http://plain.test:1');
  vi.stubEnv('HTTPS_PROXY', 'secure.test:2');
  vi.stubEnv('no_proxy', 'near.test, port.test:81,10.0.0.0/8');
  const url = new URL(address);
  expect(proxyFor(url, Number(url.port || 80), setting)?.host).toBe(host);
});

test('the target is checked before the proxy hears of it, and a name that only the proxy knows is passed on', async () => {
  const asked = [];
  const proxy = await serve((request, response) => response.end(String(asked.push(request.url))));
  vi.stubEnv('HTTP_PROXY', proxy.url);
  const { get } = client({ 'mixed.test': ['93.184.216.34', '10.0.0.1'] });
  const fromPublic = { mayBePrivate: false, settings: { proxy: undefined } };
  for (const host of ['mixed.test', '10.0.0.1', 'wiki', 'db.internal']) {
    expect(await get(`http://${host}/`, fromPublic)).toMatchObject({ reason: 'private-address' });
  }
  expect(await get('http://far.test/a?b', fromPublic)).toMatchObject({ status: 200, private: false });
  expect(asked).toEqual(['http://far.test/a?b']);
});

describeWith('tinyproxy', 'a proxy', () => {
  test('carries http and https, and keeps its password from the site', async () => {
    const [proxy, plain, secure] = await Promise.all([tinyproxy('BasicAuth me hunter2'), serve(echo), serveTls(echo)]);
    vi.stubEnv('PROXY_PASSWORD', 'hunter2');
    const { get } = client();
    for (const origin of [plain.url, `https://127.0.0.1:${secure.port}`]) {
      const through = (account) =>
        get(`${origin}/`, under(origin, { proxy: `http://${account}${proxy.host}`, tls: 'unverified' }));
      expect((await through(`me:\${PROXY_PASSWORD}@`)).text).toMatch(/^(?!.*authorization).*Freshet/);
      for (const account of ['', 'me:hunter3@']) {
        expect(await through(account)).toMatchObject({
          reason: 'proxy',
          message: expect.stringMatching(/^(?!.*hunter).*password; set fetch\.proxy/),
        });
      }
    }
  });

  test('that refuses, or is down, is named with the way around it', async () => {
    const [proxy, plain] = await Promise.all([tinyproxy('Deny 127.0.0.1'), serve(echo)]);
    const { get } = client();
    for (const url of [plain.url, plain.url.replace('http', 'https')]) {
      expect(await get(url, { settings: { proxy: proxy.host } })).toMatchObject({
        reason: 'proxy',
        message: expect.stringContaining('fetch.proxy'),
      });
    }
    plain.server.close();
    expect((await get(plain.url, { settings: { proxy: plain.url } })).message).toContain(
      '(fetch.proxy) is out of reach',
    );
  });

  describeWith('pyftpdlib', 'for FTP', () => {
    test('tunnels both connections', async () => {
      const [proxy, { url }] = await Promise.all([tinyproxy(), ftpServer({ 'a.txt': 'heron' })]);
      const { get, dialed } = client({ 'proxy.test': ['127.0.0.7'] });
      const settings = { proxy: proxy.host.replace('127.0.0.1', 'proxy.test') };
      expect(await get(`${url}/a.txt`, { settings })).toMatchObject({ text: 'heron' });
      expect(dialed).toEqual(['127.0.0.7', '127.0.0.7']);
    });
  });
});
