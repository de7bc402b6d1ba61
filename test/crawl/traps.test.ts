import { expect, test } from 'vitest';
import { installation } from '../support/engine.ts';
import { anyPage, hub, NOT_FOUND, page, site, word } from '../support/site.ts';

const month = (n) =>
  new Date(Date.UTC(2026, n)).toLocaleDateString('en', { month: 'long', year: 'numeric', weekday: 'long' });
const TRAPS = {
  'a calendar with days': ({ query }) => {
    const n = Number(query.get('m'));
    const days = query.has('d') ? [] : [1, 2, 3, 4, 5].map((d) => `/trap/?m=${n}&d=${d}`);
    return page(month(n), `No events in ${month(n)}`, [`/trap/?m=${n + 1}`, `/trap/?m=${n - 1}`, ...days]);
  },
  'a calendar with a list of years, in a long template': ({ query }) => {
    const n = Number(query.get('m'));
    const years = Array.from({ length: 40 }, (_, i) => 2006 + Math.floor(n / 12) + i);
    const template = Array.from({ length: 700 }, (_, i) => word(i));
    return page(month(n), `No events in ${month(n)} ${years.join(' ')} ${template.join(' ')}`, [`/trap/?m=${n + 1}`]);
  },
  'a path that branches and shows itself': ({ path }) => page('Files', `Nothing in ${path}`, ['left/', 'right/']),
  'links with made-up ids': ({ url }) =>
    page(
      'Cart',
      'Your cart is empty',
      [1, 2, 3].map((n) => `/trap/${word(url + n)}`),
    ),
};

test.each(Object.keys(TRAPS))('%s ends within 100 pages, and stays ended', async (name) => {
  const s = await site({
    '/': hub('/trap/'),
    '*': (request) => (request.path.startsWith('/trap/') ? TRAPS[name](request) : NOT_FOUND),
  });
  const f = await installation();
  const { fetched } = await f.crawl([s.url]);
  expect(fetched).toBeGreaterThan(50);
  expect(fetched).toBeLessThan(100);
  expect((await f.crawl([], { refresh: true })).fetched).toBe(fetched);
});

test('a long chain of real pages is no trap, even with stretches of empty ones', async () => {
  const s = await site({
    '/': hub('/p?0'),
    '/p': ({ url }) => {
      const n = Number(url.split('?')[1]);
      return page(`Page ${n}`, n % 8 === 0 ? `common ${word(n)}` : 'Nothing here', n < 40 ? [`/p?${n + 1}`] : []);
    },
  });
  const f = await installation({ scope: { trapRun: 10 } });
  await f.crawl([s.url]);
  expect(await f.paths(word(40))).toEqual(['/p?40']);

  const strict = await installation({ scope: { trapRun: 3 } });
  await strict.crawl([s.url]);
  expect(await strict.explain(`${s.url}/p?6`)).toMatchObject({ reason: 'trap', rule: 'scope.trapRun = 3' });
  await (await strict.reopen({ scope: { trapRun: 0 } })).crawl();
  expect(await strict.paths(word(40))).toEqual(['/p?40']);
});

test('a trap does not cut off the lists beside it', async () => {
  const s = await site({
    '/': hub('/events/?m=0'),
    '/events/': ({ query }) => page('Events', 'No events', [`?m=${Number(query.get('m')) + 1}`]),
    '/events/list': ({ query }) =>
      page('List', 'Older events', [query.get('p') === '3' ? 'found' : `?p=${Number(query.get('p')) + 1}`]),
    '*': anyPage,
  });
  const f = await installation({ scope: { trapRun: 10 } });
  await f.crawl([s.url]);
  s.routes['/'] = hub('/events/?m=0', '/events/list?p=0');
  await f.crawl([], { refresh: true });
  expect(await f.paths('common')).toContain('/events/found');
});

test('a trap that goes through many folders ends within 100 pages', async () => {
  const folders = ['red/', 'green/', 'blue/'];
  const s = await site({
    '*': ({ path }) => (path.endsWith('/') ? page('Files', `Nothing in ${path}`, folders) : NOT_FOUND),
  });
  expect((await (await installation()).crawl([s.url])).fetched).toBeLessThan(100);
});
