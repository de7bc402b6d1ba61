import { readFileSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listingPage, pathOnServer } from '../../src/net/ftp/listing.ts';
import { normalizeUrl } from '../../src/url/normalize.ts';
import { CERTIFICATE, ftpServer } from '../support/daemons.ts';
import { eventually, installation } from '../support/engine.ts';
import { describeWith } from '../support/programs.ts';
import { page, site } from '../support/site.ts';
import { client, listen, under } from './servers.ts';

const FILES = { 'pub/a b#1.txt': 'common heron', 'pub/deep/ОТЧЁТ Р': 'common egret', 'pub/.hidden.txt': 'common' };
const A = '/pub/a%20b%231.txt';

test.each([
  ['FTP://me@Example.COM.:21//a/../b%7e c;type=i?x#y', 'ftp://example.com/b~%20c'],
  ['ftps://Пример.example:990', 'ftps://xn--e1afmkfd.example/'],
  ['ftps://example.com:21/a', 'ftps://example.com:21/a'],
  ['ftp://example.com/a%0D%0ADELE%20b', undefined],
])('%s is spelled %s', (written, normal) => expect(normalizeUrl(written)).toBe(normal));

test("names go both ways between the site's charset and UTF-8", () => {
  const listing = listingPage(new URL('ftp://a.test/'), [{ name: '\xe0\xa0<.txt' }], 'windows-1251');
  const [, href] = /href="(.*?)"/.exec(Buffer.from(listing).toString());
  expect(href).toBe('./%D0%B0%C2%A0%3C.txt');
  expect(pathOnServer(new URL(href, 'ftp://a.test/'), 'windows-1251')).toBe('/\xe0\xa0<.txt');
});

test('a server that is too busy is an outage', async () => {
  const { port } = await listen(createServer((socket) => socket.end('421 Too many users\r\n')));
  expect(await client().get(`ftp://127.0.0.1:${port}/a`)).toMatchObject({ ok: false, reason: 'connect' });
});

describeWith('pyftpdlib', 'FTP', () => {
  test('a folder is crawled, revisited by time, and keeps its hits through an outage', async () => {
    const server = await ftpServer({ ...FILES, 'pub/old.txt': 'common crane', 'other.txt': 'common' });
    const freshet = await installation();
    await freshet.crawl([`${server.url}/pub`]);
    expect((await freshet.paths('common')).map(decodeURIComponent)).toEqual([
      '/pub/a b#1.txt',
      '/pub/deep/ОТЧЁТ Р',
      '/pub/old.txt',
    ]);
    expect(server.count('USER')).toBe(1);
    expect((await freshet.explain(`${server.url}/pub/deep/`)).message).toMatch(/It is a folder/);

    rmSync(join(server.root, 'pub/old.txt'));
    expect(await freshet.crawl([], { refresh: true })).toMatchObject({ gone: 1, failed: 0 });
    for (const name of ['pub', 'other.txt']) rmSync(join(server.root, name), { recursive: true });
    expect(await freshet.crawl([], { refresh: true })).toMatchObject({ gone: 0 });
    expect(await freshet.find('common')).toHaveLength(2);
  });

  test('a web page leads to a file, and a track follows one to its next edition', async () => {
    const server = await ftpServer({ 'data/prices-2024-01.csv': 'bird,price\nheron,1\n' });
    const web = await site({ '/': page('Home', 'common', [`${server.url}/data/prices-2024-01.csv`]) });
    const freshet = await installation({ scope: { within: 'anywhere' } });
    await freshet.crawl([web.url]);
    expect(await freshet.find('heron')).toEqual([`${server.url}/data/prices-2024-01.csv`]);

    await freshet.tracks.add(`${server.url}/data/prices-2024-01.csv`, { name: 'prices' });
    writeFileSync(join(server.root, 'data/prices-2024-02.csv'), 'bird,price\nheron,2\n');
    const [track] = await freshet.tracks.run();
    expect(track).toMatchObject({ state: 'locked', changed: true, url: `${server.url}/data/prices-2024-02.csv` });
    expect(readFileSync(track.file, 'utf8')).toContain('heron,2');
  });

  test('files are answered as a web server would', async () => {
    const { url, root, count, stop } = await ftpServer({ ...FILES, 'big.txt': 'x'.repeat(3_000_000) });
    const { get } = client();
    const { validators } = await get(url + A);
    expect(await get(url + A, { validators })).toMatchObject({ status: 304 });
    await eventually(() => count('MDTM')).toBe(2);
    expect(count('RETR')).toBe(1);
    utimesSync(join(root, 'pub/a b#1.txt'), 86_400, 86_400);
    expect(await get(url + A, { validators })).toMatchObject({ status: 200, text: 'common heron' });
    expect(await get(`${url}/big.txt`, { settings: { maxBytes: 5 } })).toMatchObject({
      text: 'xxxxx',
      truncated: true,
    });
    expect(await get(`${url}/pub`)).toMatchObject({ status: 301, location: `${url}/pub/` });
    expect(await get(`${url}/pub/no/such.txt`)).toMatchObject({ status: 404 });
    symlinkSync(CERTIFICATE.cert, join(root, 'locked.txt'));
    expect(await get(`${url}/locked.txt`)).toMatchObject({ status: 403 });

    let size = 0;
    const take = async (body) => {
      for await (const chunk of body) size += chunk.length;
    };
    await get(`${url}/big.txt`, { sink: { maxBytes: 1e9, setting: 'limit', take } });
    expect(size).toBe(3_000_000);
    expect(await get(`${url}/big.txt`, { sink: { maxBytes: 9, setting: 'limit', take } })).toMatchObject({
      reason: 'too-large',
    });
    await get(url + A);
    await stop();
    expect(await get(url + A)).toMatchObject({ ok: false, reason: 'connect' });
  });

  test('an old server is listed, and neither connection passes the guard', async () => {
    const { port } = await ftpServer(FILES, { lacks: ['EPSV', 'MLSD', 'MLST', 'FEAT'], masquerade: '127.0.0.9' });
    const { get, dialed } = client({ 'public.test': ['93.184.216.34'], 'inner.test': ['10.0.0.1'] });
    const listing = await get(`ftp://public.test:${port}/pub/deep/`, { mayBePrivate: false });
    expect(listing).toMatchObject({ private: false, text: expect.stringContaining('>ОТЧЁТ Р<') });
    expect(await get(`ftp://inner.test:${port}/`, { mayBePrivate: false })).toMatchObject({
      reason: 'private-address',
    });
    expect(dialed).toEqual(['93.184.216.34', '93.184.216.34']);
  });

  test.each([
    ['explicit', 'ftp', { user: 'me', password: 'пароль' }],
    ['explicit', 'ftp', {}],
    ['implicit', 'ftps', { user: 'me', password: 'пароль' }],
  ])('%s TLS under %s:, as %o', async (tls, scheme, account) => {
    const origin = `${scheme}://site.test:${(await ftpServer({ ...FILES, 'big.txt': 'x'.repeat(900_000) }, { tls, ...account })).port}`;
    const { get } = client({ 'site.test': ['127.0.0.1'] });
    const trusting = under(origin, { ...account, ca: CERTIFICATE.cert });
    expect(await get(origin + A, trusting)).toMatchObject({ text: 'common heron' });
    expect((await get(`${origin}/big.txt`, trusting)).text).toHaveLength(900_000);
    expect(await get(`${origin}/none.txt`, trusting)).toMatchObject({ status: 404 });
    expect((await get(`${origin}/pub/`, trusting)).text).toContain('deep/');
    expect((await get(origin + A, under(origin, account))).message).toContain('fetch.ca');
  });

  test('a refused sign-in names its settings, and no password goes out unencrypted where TLS is asked for', async () => {
    const { url, count } = await ftpServer(FILES, { user: 'me', password: 'right' });
    const { get } = client();
    expect((await get(url + A, under(url, { user: 'me', password: 'right', ftpTls: 'always' }))).message).toContain(
      'fetch.ftpTls',
    );
    const { message } = await get(url + A, under(url, { user: 'me', password: 'hunter2' }));
    expect(message).toMatch(/^(?!.*hunter2).*fetch\.password/);
    await eventually(() => count('PASS')).toBe(1);
  });
});
