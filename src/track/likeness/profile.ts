import type { PlacedLink } from '../../extract/html/link-context.ts';
import type { KnownLink, LinkPage, Profile } from './types.ts';

const MOST_KNOWN = 6;
const MOST_REJECTED = 20;

const bare = (url: string, text = ''): PlacedLink => ({ url, text, row: '', column: '', heading: '' });

export function profileOf({ url, text }: { url: string; text?: string | undefined }): Profile {
  return { known: [{ ...bare(url, text), how: 'given' }], siblings: [], rejected: [] };
}

function withKnown(profile: Profile, link: KnownLink): Profile {
  const [given, ...later] = profile.known;
  const known = [given, ...[...later.filter(({ url }) => url !== link.url), link].slice(1 - MOST_KNOWN)];
  return { ...profile, known, rejected: profile.rejected.filter(({ url }) => url !== link.url) };
}

/** Call it once the link has proved to be a file. */
export function afterLock(profile: Profile, link: PlacedLink, _page: LinkPage): Profile {
  return withKnown(profile, { ...link, how: 'locked' });
}

/** A person says that `url` is the file. The page, if it is at hand, supplies the link's words. */
export function afterConfirm(profile: Profile, url: string, page?: LinkPage): Profile {
  return withKnown(profile, { ...(page?.links.find((link) => link.url === url) ?? bare(url)), how: 'confirmed' });
}

/** A person says that `url` is not the file. What was learnt from it is forgotten. */
export function afterReject(profile: Profile, url: string, page?: LinkPage): Profile {
  const link = page?.links.find((each) => each.url === url) ?? bare(url);
  return {
    ...profile,
    known: profile.known.filter((each) => each.how === 'given' || each.url !== url),
    rejected: [...profile.rejected, link].slice(-MOST_REJECTED),
  };
}
