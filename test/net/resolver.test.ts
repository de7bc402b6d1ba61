import { expect, test, vi } from 'vitest';
import { createResolver } from '../../src/net/resolver.ts';

const failing = (code) => () => Promise.reject(Object.assign(new Error(code), { code }));

/** A resolver whose system slots are held by two names that never resolve. */
function jammed(direct) {
  const resolve = createResolver(
    (host) => (host.startsWith('slow') ? new Promise(() => {}) : Promise.resolve(['system'])),
    direct,
  );
  resolve('slow1.test');
  resolve('slow2.test');
  return resolve;
}

test('answers are shared and kept, failures are not', async () => {
  const system = vi.fn().mockImplementationOnce(failing('EAI_AGAIN')).mockResolvedValue(['10.0.0.1']);
  const resolve = createResolver(system, failing('UNUSED'));
  await expect(resolve('a.test')).rejects.toThrow('EAI_AGAIN');
  await Promise.all([resolve('a.test'), resolve('a.test')]);
  expect(await resolve('a.test')).toEqual(['10.0.0.1']);
  expect(system).toHaveBeenCalledTimes(2);
});

test('localhost and its subdomains are never looked up', async () => {
  expect(await createResolver(failing('UNUSED'), failing('UNUSED'))('app.localhost')).toEqual(['127.0.0.1', '::1']);
});

test('slow names do not hold up the others', async () => {
  expect(await jammed(async () => ['direct'])('a.test')).toEqual(['direct']);
});

test('a name that only the system knows still goes to it', async () => {
  expect(await jammed(failing('ENOTFOUND'))('printer.local')).toEqual(['system']);
  await expect(jammed(failing('ETIMEOUT'))('a.test')).rejects.toThrow('ETIMEOUT');
});
