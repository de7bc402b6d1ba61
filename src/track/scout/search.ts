// Sends the spider out, with what the store already knows of the site.
import { RobotsCache } from '../../crawl/fetch/robots-cache.ts';
import type { Outlink } from '../../crawl/frontier/outlink.ts';
import { linkingPages } from '../../store/tracks.ts';
import { normalizeUrl } from '../../url/normalize.ts';
import { hostOf, originOf } from '../../url/scope.ts';
import type { Hunt, HuntOptions, LinkPage, Profile } from '../likeness/types.ts';
import { hunt } from '../spider/hunt.ts';
import { isOutage, Outage, type Outing } from './outing.ts';
import type { SiteReader } from './site-reader.ts';

const MOST_KNOWN_PAGES = 2000;
const MOST_SITEMAPS = 20;
/** After so many failures in a row the site is taken to be down. */
const PATIENCE = 4;

async function knownPages({ parts, leads }: Outing, start: string): Promise<LinkPage[]> {
  const rows = await linkingPages(parts.store.db, hostOf(start), MOST_KNOWN_PAGES);
  return rows.map((row) => {
    const links = (JSON.parse(row.links) as Outlink[]).filter(
      ({ url, kind }) => !kind && leads.meet(url, row.private === 1),
    );
    leads.meet(row.url, row.private === 1);
    const placed = links.map(({ url, texts }) => ({ url, text: texts?.[0] ?? '', row: '', column: '', heading: '' }));
    return { url: row.url, title: row.title, links: placed };
  });
}

async function declaredSitemaps({ parts }: Outing, start: string): Promise<string[]> {
  const origin = originOf(start);
  const rules = await new RobotsCache(parts.store.db).current(origin, parts.config.forUrl(start).fetch.agent);
  const written = rules?.sitemaps.slice(0, MOST_SITEMAPS) ?? [];
  return written.flatMap((sitemap) => normalizeUrl(URL.parse(sitemap, origin)?.href ?? '') ?? []);
}

/** Throws an `Outage` if the site was down, since finding nothing then proves nothing. */
export async function search(
  outing: Outing,
  reader: SiteReader,
  profile: Profile,
  {
    from,
    broken,
    settings,
  }: Pick<HuntOptions, 'from' | 'broken'> & { settings: HuntOptions['settings'] & { budget: number } },
): Promise<Hunt> {
  const start = from ?? new URL('/', profile.known[0].url).href;
  let outages: Outage[] = [];
  async function read(url: string): ReturnType<HuntOptions['read']> {
    const visit = await reader.visit(url);
    if (!visit.ok && isOutage(visit)) outages.push(new Outage(url, visit));
    else outages = [];
    return visit.ok ? visit.reading : undefined;
  }
  // This also brings robots.txt, which names the sitemaps.
  await read(start);
  const [atStart] = outages;
  if (atStart && from) throw atStart;
  const found = await hunt(profile, {
    ...{ from, broken, settings, read, now: Date.now() },
    knownPages: await knownPages(outing, start),
    sitemaps: await declaredSitemaps(outing, start),
    budgetLeft: () => (outages.length >= PATIENCE ? 0 : settings.budget - outing.requests),
  });
  const outage = atStart ?? (outages.length >= PATIENCE ? outages[0] : undefined);
  if (outage && found.choice.state === 'lost') throw outage;
  return found;
}
