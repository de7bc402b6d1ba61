import type { PlacedLink } from '../../../src/extract/html/link-context.ts';
import { choose } from '../../../src/track/likeness/choose.ts';
import { afterLock, profileOf } from '../../../src/track/likeness/profile.ts';
import type { Choice, LinkPage, Profile, TrackSettings } from '../../../src/track/likeness/types.ts';

export const NOW = Date.UTC(2025, 5, 15);
export const SETTINGS: TrackSettings = { threshold: 0.6, positiveWords: [], stopWords: [] };

/** From `address | text | row | column | heading`. A star before it is ignored. */
export function link(line: string): PlacedLink {
  const [address, text = '', row = '', column = '', heading = ''] = line
    .replace(/^\*/, '')
    .split('|')
    .map((part) => part.trim());
  return { url: new URL(address, 'http://site.test/files/').href, text, row, column, heading };
}

export const page = (...lines: string[]): LinkPage => ({
  url: 'http://site.test/list',
  title: '',
  links: lines.map(link),
});

/** A series whose link was seen alone on its page, or is known only by its address. */
export function known(line: string): Profile {
  const profile = profileOf({ url: link(line).url });
  return line.includes('|') ? afterLock(profile, link(line), page(line), NOW) : profile;
}

export const pick = (profile: Profile, ...lines: string[]): Choice => choose(profile, page(...lines), SETTINGS, NOW);
