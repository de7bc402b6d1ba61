import { expect, test } from 'vitest';
import { cloudRequest } from '../../../src/feeds/push/cloud.ts';
import { isLocalUrl } from '../../../src/feeds/push/reachability.ts';
import { isSigned } from '../../../src/feeds/push/signature.ts';
import { leaseOf, renewalWaitMs } from '../../../src/feeds/push/timing.ts';

const HEX = 'd0f17a456159bccb28b7f244db7aadc2ccbc8f1d';

test.each([
  [`sha1=${HEX}`, true],
  [`SHA1=${HEX.toUpperCase()}`, true],
  [`sha256=${HEX}`, false],
  [`sha1=${HEX.slice(0, 20)}`, false],
  [`sha1=${HEX}0`, false],
  ['sha1=', false],
  [undefined, false],
])('the signature %s: %s', (header, isValid) => {
  expect(isSigned(Buffer.from('<feed/>'), header, 's3cret')).toBe(isValid);
});

test('a lease is renewed before it ends, whatever figure the hub gives', () => {
  for (const written of ['3', '600', '864000', '1e99', '0', '-1', 'never', undefined]) {
    const lease = leaseOf(written);
    expect(renewalWaitMs(lease)).toBeGreaterThan(lease * 500);
    expect(renewalWaitMs(lease)).toBeLessThan(lease * 1000);
  }
});

test('addresses that no public hub can call', () => {
  const hosts = ['localhost', 'search', 'nas.local', '[::1]', '192.168.1.2', 'search.example.com', '93.184.216.34'];
  expect(hosts.filter((host) => !isLocalUrl(`http://${host}:8420`))).toEqual(hosts.slice(-2));
});

test.each([
  ['https://a.example/s', { port: '443', protocol: 'http-post', path: '/s/push/cloud/id' }],
  ['https://a.example:8443', { port: '8443', protocol: 'https-post', domain: 'a.example' }],
])('a cloud is told of %s', (base, fields) => {
  const { body } = cloudRequest({ id: 'id', base, topic: 'https://b.example/', procedure: null });
  expect(Object.fromEntries(new URLSearchParams(body))).toMatchObject(fields);
});
