import { sameSite } from '../../url/scope.ts';
import { choose } from '../likeness/choose.ts';
import type { Hunt, HuntOptions, Profile } from '../likeness/types.ts';

/** Looks for the page that carries the series' current edition. */
export async function hunt(profile: Profile, options: HuntOptions): Promise<Hunt> {
  const home = new URL('/', options.from ?? profile.known[0].url).href;
  const queue = new Set([options.from ?? home, home]);
  for (const url of queue) {
    if (options.budgetLeft() <= 0) break;
    const page = await options.read(url);
    if (page?.kind !== 'page') continue;
    const choice = choose(profile, page, options.settings, options.now, options.broken);
    if (choice.state !== 'lost') return { page, choice };
    for (const link of page.links) if (sameSite(link.url, home)) queue.add(link.url);
  }
  return { page: null, choice: { state: 'lost', link: null, confidence: 0, editionDate: null, candidates: [] } };
}
