import { resolve } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { UsageError } from '../../src/config/errors.ts';
import { duration, size } from '../../src/config/kinds.ts';
import { configFrom } from '../../src/config/resolve.ts';
import { DECLARATIONS } from '../../src/config/settings.ts';

const HOUR = 3600;
const DAY = 24 * HOUR;

function refusal(input: object): string {
  try {
    configFrom(input);
  } catch (error) {
    expect(error).toBeInstanceOf(UsageError);
    return (error as Error).message;
  }
  return expect.fail('it was accepted');
}

test('the defaults are parsed, and the data folder is absolute', () => {
  expect(configFrom({}).settings).toMatchObject({
    data: resolve('freshet-data'),
    fetch: { delay: undefined, timeout: 30, maxBytes: 10_000_000, robots: true },
    schedule: { mode: 'adaptive', interval: DAY, min: HOUR, max: 14 * DAY },
    server: { host: '127.0.0.1', port: 8420, hosts: [] },
  });
});

describe('values', () => {
  test.each([
    [0, 0],
    ['0.5', 0.5],
    ['250ms', 0.25],
    ['5m', 300],
    ['1h 30m', 5400],
    ['2 Hours', 7200],
    [' 1D ', DAY],
  ])('the duration %j is %d seconds', (delay, seconds) =>
    expect(configFrom({ fetch: { delay } }).settings.fetch.delay).toBe(seconds),
  );

  test.each([
    [512, 512],
    ['10MB', 1e7],
    ['1.5 mb', 1.5e6],
    ['64k', 64_000],
    ['2MiB', 2 ** 21],
  ])('the size %j is %d bytes', (maxBytes, bytes) =>
    expect(configFrom({ fetch: { maxBytes } }).settings.fetch.maxBytes).toBe(bytes),
  );

  test('a duration or size reads back as it was written', () => {
    const time = duration(0, 1e9);
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 1e9 }), (n) => {
        expect([time.read(time.write(n)), time.read(time.write(n / 1000)), size.read(size.write(n))]).toEqual([
          n,
          n / 1000,
          n,
        ]);
      }),
      { seed: 1 },
    );
  });

  test.each([
    ['fetch.delay', -1],
    ['fetch.delay', '1,5'],
    ['fetch.delay', '5 months'],
    ['fetch.timeout', 0],
    ['fetch.timeout', Number.NaN],
    ['fetch.maxBytes', '10 MB of it'],
    ['fetch.perHost', 1.5],
    ['fetch.agent', 'two words'],
    ['fetch.contact', 'me@example.com\r\nX-Other: 1'],
    ['fetch.contact', 'ask Bob'],
    ['scope.within', 'site'],
    ['scope.sitemaps', 'perhaps'],
    ['scope.exclude', ['(']],
    ['scope.exclude', [1]],
    ['extract.charset', 'utf-9'],
    ['timezone', 'Mars/Olympus'],
    ['server.port', 70_000],
    ['server.hosts', ['https://example.com']],
    ['server.hosts', ['example.com:8080']],
    ['data', ''],
  ])('%s cannot be %j', (key, value) => expect(refusal({ [key]: value })).toContain(`${key} (given to open())`));

  test('any value is accepted, or refused as a mistake of usage', () => {
    fc.assert(
      fc.property(
        fc.constantFrom(...DECLARATIONS.keys(), 'sites', 'fetch'),
        fc.anything({ withBigInt: true, withDate: true }),
        (key, value) => {
          try {
            configFrom({ [key]: value });
          } catch (error) {
            expect(error).toBeInstanceOf(UsageError);
          }
        },
      ),
      { seed: 1, numRuns: 1000 },
    );
  });

  test('names get their usual spelling', () => {
    const input = {
      timezone: 'europe/paris',
      extract: { charset: 'CP1251' },
      server: { host: '[::1]', hosts: ['Bücher.Example'] },
    };
    expect(configFrom(input).settings).toMatchObject({
      timezone: 'Europe/Paris',
      extract: { charset: 'windows-1251' },
      server: { host: '::1', hosts: ['xn--bcher-kva.example'] },
    });
  });
});

test.each([
  ['fetch.dealy', 'fetch.delay'],
  ['delay', 'fetch.delay'],
  ['fetch.max_bytes', 'fetch.maxBytes'],
  ['Fetch.Timeout', 'fetch.timeout'],
  ['fetch.agentName', 'fetch.agent'],
  ['crawl.exclude', 'scope.exclude'],
  ['port', 'server.port'],
])('the key nearest to %s is %s', (wrong, right) => {
  expect(refusal({ [wrong]: 1 })).toBe(`unknown setting ${wrong} (given to open()); the nearest is ${right}`);
});

describe('sites', () => {
  const config = configFrom({
    fetch: { delay: 5, timeout: 9 },
    sites: {
      'https://a.example/docs/': { fetch: { delay: 1 } },
      'HTTPS://A.example:443': { fetch: { delay: 2, robots: false }, timezone: 'Asia/Tokyo' },
    },
  });

  test('the longest prefix wins, and inherits from shorter ones', () => {
    expect(config.forUrl('https://a.example/docs/x')).toMatchObject({
      timezone: 'Asia/Tokyo',
      fetch: { delay: 1, robots: false, timeout: 9 },
    });
    expect(config.forUrl('https://a.example/shop').fetch.delay).toBe(2);
  });

  test('each prefix has one object', () => {
    expect(config.forUrl('https://a.example/docs/x')).toBe(config.sites.get('https://a.example/docs/'));
  });

  test.each(['https://a.example.org/', 'https://a.example:8443/', 'http://a.example/'])('%s is another site', (url) => {
    expect(config.forUrl(url)).toBe(config.settings);
  });

  test('robots.txt can be ignored for one site, never for all', () => {
    expect(refusal({ fetch: { robots: false } })).toContain('only under [sites');
  });

  test.each(['server.port', 'fetch.concurrency'])('%s cannot differ by site', (key) => {
    expect(refusal({ sites: { 'https://a.example/': { [key]: 1 } } })).toContain('cannot differ by site');
  });

  test.each(['a.example', 'https://*.example.com/', 'gopher://a.example/'])('%s is no prefix', (prefix) => {
    expect(refusal({ sites: { [prefix]: { fetch: { delay: 1 } } } })).toContain('is not a URL prefix');
  });
});

describe('the schedule', () => {
  test.each([
    [{ interval: '5m' }, { min: 300, interval: 300, max: 14 * DAY }],
    [{ interval: '30d' }, { min: HOUR, interval: 30 * DAY, max: 30 * DAY }],
    [{ max: '10m' }, { min: 600, interval: 600, max: 600 }],
    [{ min: '30d' }, { min: 30 * DAY, interval: 30 * DAY, max: 30 * DAY }],
  ])('defaults give way to %j', (schedule, expected) => {
    expect(configFrom({ schedule }).settings.schedule).toMatchObject(expected);
  });

  test("a general bound gives way to a site's interval", () => {
    const config = configFrom({
      schedule: { min: '2h' },
      sites: { 'https://news.example/': { schedule: { interval: '5m' } } },
    });
    expect([config.forUrl('https://news.example/').schedule.min, config.settings.schedule.min]).toEqual([
      300,
      2 * HOUR,
    ]);
  });

  test('bounds that the user set the wrong way round are refused', () => {
    expect(refusal({ schedule: { min: '2d', max: '1d' } })).toMatch(/schedule.min .* is longer than schedule.max/);
  });
});
