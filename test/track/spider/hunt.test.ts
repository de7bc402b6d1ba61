import { expect, test } from 'vitest';
import { profileOf } from '../../../src/track/likeness/profile.ts';
import type { Hunt, HuntOptions, LinkPage, Reading } from '../../../src/track/likeness/types.ts';
import { hunt } from '../../../src/track/spider/hunt.ts';
import { link, SETTINGS } from '../likeness/pages.ts';
import { NOW, SITES } from './sites.mjs';

interface Site {
  pages: Map<string, Reading>;
  stale: string;
  text?: string;
}

async function search(
  { pages, stale, text }: Site,
  more: Partial<HuntOptions> = {},
  budget = 100,
): Promise<Hunt & { requests: string[] }> {
  const requests: string[] = [];
  const read = async (url: string): Promise<Reading> => {
    requests.push(url);
    return pages.get(url);
  };
  const options = { knownPages: [], read, budgetLeft: () => budget - requests.length, settings: SETTINGS, now: NOW };
  return { ...(await hunt(profileOf({ url: stale, text }), { ...options, ...more })), requests };
}

const at = (address: string): string => link(address).url;

function small(routes: Record<string, string[]>): Site {
  const pages = Object.entries(routes).map(([path, lines]): [string, Reading] => [
    at(path),
    { kind: 'page', url: at(path), title: '', links: lines.map(link) },
  ]);
  return { pages: new Map(pages), stale: at('/price_2024-01-01.xls') };
}

test.each(SITES)('finds the file: $name', async (site) => {
  const { choice, requests, list } = await search(site);
  expect([choice.link?.url, list]).toEqual([site.file, site.list]);
  expect(requests.length).toBeLessThanOrEqual(30);
  expect(new Set(requests).size).toBe(requests.length);
});

test.each(SITES)('gives up early on a file that is not there: $name', async (site) => {
  const { choice, requests } = await search({ ...site, stale: `${site.home}water_quality_2019.pdf`, text: undefined });
  expect(choice.state).toBe('lost');
  expect(requests.length).toBeLessThanOrEqual(50);
});

test.each(SITES.filter(({ list }) => list))('from the list of editions it takes two requests: $name', async (site) => {
  const { choice, requests } = await search(site, { from: site.list });
  expect([choice.link?.url, requests.length]).toEqual([site.file, 2]);
});

test('the budget ends it', async () => {
  expect((await search(SITES[0], {}, 3)).requests).toHaveLength(3);
});

test('the page that the user named costs one request', async () => {
  const site = small({ '/p': ['/price_2025-01-01.xls', '/prices | Prices'] });
  expect((await search(site, { from: at('/p') })).requests).toEqual([at('/p')]);
});

test('a crawled page leads straight there, and is read anew', async () => {
  const site = small({ '/': ['/a | Alpha'], '/x/y': ['/price_2025-05-01.xls'] });
  const knownPages: LinkPage[] = [{ url: at('/x/y'), title: '', links: [link('/price_2025-01-01.xls')] }];
  const { choice, requests } = await search(site, { knownPages });
  expect([choice.link?.url, requests]).toEqual([at('/price_2025-05-01.xls'), [at('/'), at('/x/y')]]);
});

test('an edition that lies only in an archive is offered, not locked on to', async () => {
  const { choice } = await search(small({ '/': ['/a | Price archive'], '/a': ['/price_2024-06-01.xls'] }));
  expect([choice.state, choice.candidates[0].url]).toEqual(['unsure', at('/price_2024-06-01.xls')]);
});

test('dead ends, files and other sites are not requested', async () => {
  const { requests } = await search(
    small({ '/': ['/in | Войти', '/a.pdf | Prices', 'http://other.test/ | Prices', '/b | Beta'] }),
  );
  expect(requests.toSorted()).toEqual([at('/'), at('/b'), at('/sitemap.xml')]);
});

test('words from the settings draw it and keep it away', async () => {
  const site = small({ '/': ['/a | Alpha', '/b | Beta', '/c | Preise'] });
  const { requests } = await search(site, {
    settings: { ...SETTINGS, positiveWords: ['Preise'], stopWords: ['alpha'] },
  });
  expect(requests[1]).toBe(at('/c'));
  expect(requests).not.toContain(at('/a'));
});

test('a link that looks like a download and is a page is looked into', async () => {
  const site = {
    ...small({ '/': ['/download/7 | Price list'], '/download/7': ['/price_2025-05-01.xls | Price list'] }),
    text: 'Price list',
  };
  expect((await search(site)).choice.link?.url).toBe(at('/price_2025-05-01.xls'));
});
