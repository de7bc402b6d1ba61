import type { Choice, LinkPage, Profile, TrackSettings } from './types.ts';

const seriesOf = (url: string): string => url.replace(/^.*\/|\.\w+$/g, '').replace(/\d+/g, '#');
const editionOf = (url: string): string => url.replace(/^.*\//, '');

/** The current edition among a page's links. `broken` are links that proved not to be files. */
export function choose(
  profile: Profile,
  page: LinkPage,
  _settings: TrackSettings,
  _now: number,
  broken: ReadonlySet<string> = new Set(),
): Choice {
  const series = new Set(profile.known.map(({ url }) => seriesOf(url)));
  const links = page.links
    .filter(({ url }) => series.has(seriesOf(url)) && !profile.rejected.some((each) => each.url === url))
    .sort((a, b) => editionOf(b.url).localeCompare(editionOf(a.url)));
  const candidates = links
    .slice(0, 5)
    .map(({ url, text }) => ({ url, text, score: 1, reasons: ['the same file name'] }));
  if (links.length > 0 && !broken.has(links[0].url))
    return { state: 'locked', link: links[0], confidence: 1, editionDate: null, candidates };
  return { state: links.length > 0 ? 'unsure' : 'lost', link: null, confidence: 0, editionDate: null, candidates };
}
