import { connect, Socket } from 'node:net';
import { expect, test } from 'vitest';
import { kindOf } from '../../src/net/address-guard.ts';
import { client, serve } from './servers.ts';

// No address here is ever dialled: the client's connector goes to loopback instead.
const PUBLIC = '93.184.216.34';
const site = () => serve((_, response) => response.end('hello'));

test.each([
  ['public', `${PUBLIC} 2606:2800::1 ::ffff:${PUBLIC} 64:ff9b::5db8:d822 2002:5db8:d822::1`],
  ['private', '127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.0.1 100.64.0.1 224.0.0.1 255.255.255.255 198.18.0.1'],
  [
    'private',
    ':: ::1 fc00::1 fec0::1 ff02::1 ::7f00:1 ::ffff:7f00:1 ::ffff:0:a00:1 64:ff9b::a00:1 64:ff9b:1::5db8:d822',
  ],
  ['private', '2002:7f00:1:: 2001::1'],
  ['link-local', '169.254.1.1 fe80::1 fe80::1%eth0 ::ffff:a9fe:101 64:ff9b::a9fe:101 2002:a9fe:101:: fd00:ec2::254'],
])('%s: %s', (kind, addresses) => {
  for (const address of addresses.split(' ')) expect(kindOf(address), address).toBe(kind);
});

test.each(['inside.test', '127.0.0.1', '2130706433', '0x7f.1', '[::1]', '[::ffff:10.0.0.1]', '[64:ff9b::a00:1]'])(
  'a public page does not lead to %s',
  async (host) => {
    const { get, dialed } = client({ 'inside.test': ['10.0.0.1'] });
    expect((await get(`http://${host}:${(await site()).port}/`, { mayBePrivate: false })).reason).toBe(
      'private-address',
    );
    expect(dialed).toEqual([]);
  },
);

test('of mixed addresses only the public ones are dialled', async () => {
  const { get, dialed } = client({ 'mixed.test': ['10.0.0.1', PUBLIC] });
  const result = await get(`http://mixed.test:${(await site()).port}/`, { mayBePrivate: false });
  expect([result.private, dialed]).toEqual([false, [PUBLIC]]);
});

test('a seed at a public address is not private', async () => {
  expect((await client().get(`http://${PUBLIC}:${(await site()).port}/`)).private).toBe(false);
});

test('a name that moves to a private address is refused on the next connection', async () => {
  const { port } = await serve((_, response) => response.setHeader('connection', 'close').end());
  const hosts = { 'moving.test': [PUBLIC] };
  const { get } = client(hosts);
  expect((await get(`http://moving.test:${port}/`, { mayBePrivate: false })).ok).toBe(true);
  hosts['moving.test'] = ['127.0.0.1'];
  expect((await get(`http://moving.test:${port}/`, { mayBePrivate: false })).reason).toBe('private-address');
});

test('a kept private socket is not lent to a public page', async () => {
  const { url } = await site();
  const { get } = client();
  expect((await get(url)).ok).toBe(true);
  expect((await get(url, { mayBePrivate: false })).reason).toBe('private-address');
});

test('a link-local address needs its setting and a trusted URL, kept socket or not', async () => {
  const url = `http://169.254.1.1:${(await site()).port}/`;
  const { get } = client();
  expect(await get(url, { settings: { linkLocal: true } })).toMatchObject({ ok: true, private: true });
  expect((await get(url)).message).toContain('fetch.linkLocal');
  expect((await get(url, { settings: { linkLocal: true }, mayBePrivate: false })).reason).toBe('private-address');
});

test('an address that stays silent gives way to the next, which decides what is private', async () => {
  const silent = new Socket();
  const network = { connect: (address, port) => (address === '10.0.0.1' ? silent : connect(port, '127.0.0.1')) };
  const result = await client({ 'two.test': ['10.0.0.1', PUBLIC] }, network).get(
    `http://two.test:${(await site()).port}/`,
  );
  expect([result.text, result.private, silent.destroyed]).toEqual(['hello', false, true]);
});
