import type { PlacedLink } from '../../extract/html/link-context.ts';
import { compareEditions, comparePeriods } from './edition.ts';
import { rank } from './ranking.ts';
import { runsOf } from './succession.ts';
import type { KnownLink, LinkPage, Profile } from './types.ts';

const MOST_KNOWN = 6;
const MOST_SIBLINGS = 12;
const MOST_REJECTED = 20;
const LOOK_ALIKE = 0.15;

export const bareLink = (url: string, text = ''): PlacedLink => ({ url, text, row: '', column: '', heading: '' });

function linkOn(page: LinkPage | undefined, url: string): PlacedLink {
  const links = page?.links.filter((link) => link.url === url) ?? [];
  return links.sort((a, b) => b.text.length - a.text.length)[0] ?? bareLink(url);
}

export function profileOf({ url, text }: { url: string; text?: string | undefined }): Profile {
  return { known: [{ ...bareLink(url, text), how: 'given' }], siblings: [], rejected: [] };
}

/** The look-alikes of the latest known link that are not its earlier editions, nor itself in another format. */
function siblingsOn(page: LinkPage, profile: Profile, now: number): PlacedLink[] {
  const { last, links } = rank({ ...profile, siblings: [], rejected: [] }, page, [], now);
  const others = links.filter(({ traits, score }) => score >= LOOK_ALIKE && traits.link.url !== last.link.url);
  const isConfirmed = profile.known.at(-1)?.how === 'confirmed';
  return runsOf(others)
    .map(({ newest }) => newest)
    .filter(({ traits, score }) => {
      if (traits.type !== last.type && traits.name.joined === last.name.joined) return false;
      const order = (score > 0.8 ? compareEditions : comparePeriods)(traits, last) ?? 0;
      return order === 0 || (order > 0 && (isConfirmed || score < 0.45));
    })
    .slice(0, MOST_SIBLINGS)
    .map(({ traits }) => traits.link);
}

function withKnown(profile: Profile, link: KnownLink, page: LinkPage | undefined, now: number): Profile {
  const [given, ...later] = profile.known;
  const known = [given, ...[...later.filter(({ url }) => url !== link.url), link].slice(1 - MOST_KNOWN)];
  const isOther = ({ url }: PlacedLink): boolean => url !== link.url;
  const learnt = { known, siblings: profile.siblings.filter(isOther), rejected: profile.rejected.filter(isOther) };
  return page ? { ...learnt, siblings: siblingsOn(page, learnt, now) } : learnt;
}

/** Call it once the link has proved to be a file. */
export function afterLock(profile: Profile, link: PlacedLink, page: LinkPage, now: number = Date.now()): Profile {
  const wasConfirmed = profile.known.some(({ url, how }) => url === link.url && how === 'confirmed');
  return withKnown(profile, { ...link, how: wasConfirmed ? 'confirmed' : 'locked' }, page, now);
}

/** A person says that `url` is the file. The page, if it is at hand, supplies the link's words. */
export function afterConfirm(profile: Profile, url: string, page?: LinkPage, now: number = Date.now()): Profile {
  return withKnown(profile, { ...linkOn(page, url), how: 'confirmed' }, page, now);
}

/** A person says that `url` is not the file. What was learnt from it is forgotten. */
export function afterReject(profile: Profile, url: string, page?: LinkPage): Profile {
  const learnt = profile.known.find((each) => each.url === url && each.how !== 'given');
  const { text, row, column, heading } = learnt ?? linkOn(page, url);
  return {
    known: profile.known.filter((each) => each !== learnt),
    // The right file may well be among those that the wrong one was told from.
    siblings: learnt ? [] : profile.siblings,
    rejected: [...profile.rejected.filter((each) => each.url !== url), { url, text, row, column, heading }].slice(
      -MOST_REJECTED,
    ),
  };
}
