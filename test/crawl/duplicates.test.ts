import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { installation } from '../support/engine.ts';
import { NOT_FOUND, page, site, word } from '../support/site.ts';

const home = (...links) => page('Home', 'welcome', links);
const canonical = (url) => `<link rel=canonical href="${url}">`;
const refresh = (f) => f.crawl([], { refresh: true });

test('pages with one text are one hit, and a copy steps in when that one goes or changes', async () => {
  const same = page('Jam', 'marmalade');
  const s = await site({ '/': home('/a', '/b', '/c'), '/a': same, '/b': same, '/c': same });
  const f = await installation();
  expect(await f.crawl([s.url])).toMatchObject({ indexed: 2, skipped: 2 });
  expect(await f.paths('marmalade')).toEqual(['/a']);
  expect(await f.explain(`${s.url}/c`)).toMatchObject({ indexed: false, reason: 'duplicate', target: `${s.url}/a` });
  s.routes['/a'] = NOT_FOUND;
  await refresh(f);
  expect(await f.paths('marmalade')).toEqual(['/b']);
  s.routes['/b'] = page('Jam', 'chutney');
  await refresh(f);
  expect([await f.paths('marmalade'), await f.paths('chutney')]).toEqual([['/c'], ['/b']]);
});

test('pages with no text are not copies of each other', async () => {
  const s = await site({ '/': home('/a', '/b'), '/a': '<title>photo</title>', '/b': '<title>photo</title>' });
  const f = await installation();
  await f.crawl([s.url]);
  expect(await f.paths('photo')).toEqual(['/a', '/b']);
});

test('of two copies, the one without a query is shown', async () => {
  const s = await site({ '/': home('/a?view=print'), '/a': page('Jam', 'marmalade', ['/a']) });
  const f = await installation();
  await f.crawl([s.url]);
  expect(await f.paths('marmalade')).toEqual(['/a']);
});

test('a canonical inside the scope is the hit, for as long as it exists', async () => {
  const s = await site({
    '/': home('/print'),
    '/print': page('Jam', 'marmalade for print', [], canonical('/jam')),
    '/jam': page('Jam', 'marmalade', [], canonical('/jam')),
  });
  const f = await installation();
  await f.crawl([s.url]);
  expect([await f.paths('marmalade'), await f.why(`${s.url}/print`)]).toEqual([['/jam'], 'canonical']);
  s.routes['/jam'] = NOT_FOUND;
  await refresh(f);
  expect(await f.paths('marmalade')).toEqual(['/print']);
});

test('a canonical outside the scope, or one that names the home page for every page, is ignored', async () => {
  const original = await site();
  const s = await site({
    '/': home('/mirror', '/sloppy'),
    '/mirror': page('A', 'marmalade one', [], canonical(`${original.url}/a`)),
    '/sloppy': page('B', 'marmalade two', [], canonical('/')),
  });
  const f = await installation();
  await f.crawl([s.url]);
  expect([await f.paths('marmalade'), original.log]).toEqual([['/mirror', '/sloppy'], []]);
});

test('imported records with one text stay apart when their titles differ', async () => {
  const records = ['Red', 'Blue', 'Blue'].map((title, n) =>
    JSON.stringify({ url: `https://a.example/${n}`, title, text: 'socks' }),
  );
  const f = await installation();
  await f.import(Readable.from([Buffer.from(records.join('\n'))]));
  expect(await f.paths('socks')).toEqual(['/0', '/1']);
});

test('whatever the pages and their canonicals become, each page is shown or leads to one that is', async () => {
  const paths = ['/0', '/1', '/2', '/3', '/4'];
  const state = fc.option(fc.record({ text: fc.nat(2), canonical: fc.option(fc.nat(4), { freq: 2 }) }));
  const rounds = fc.sample(fc.array(state, { minLength: 5, maxLength: 5 }), { seed: 7, numRuns: 40 });
  const s = await site({ '/': home(...paths) });
  const f = await installation();
  for (const states of rounds) {
    states.forEach((one, n) => {
      s.routes[paths[n]] = one
        ? page('T', `common ${word(one.text)}`, [], one.canonical === null ? '' : canonical(paths[one.canonical]))
        : NOT_FOUND;
    });
    await f.crawl([s.url], { refresh: true });
    const shown = await f.find('common');
    for (const [n, one] of states.entries()) {
      const { target, url, reason } = await f.explain(s.url + paths[n]);
      expect(shown.includes(target ?? url)).toBe(one !== null);
      if (reason === 'canonical') expect(states[one.canonical]).not.toBeNull();
    }
    expect((await f.check()).problems).toEqual([]);
  }
});
