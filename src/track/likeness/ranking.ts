import type { PlacedLink } from '../../extract/html/link-context.ts';
import { fileNameOf } from '../../extract/media-type.ts';
import { type Likeness, likeness } from './likeness.ts';
import { settleDates } from './settle-dates.ts';
import { settleVersions } from './settle-versions.ts';
import { shortlist } from './shortlist.ts';
import { stopWordFinder } from './stop-words.ts';
import { type Survey, surveyOf } from './survey.ts';
import { isDated, looksLikeDownload, seriesKey, type Traits, traitsOf } from './traits.ts';
import type { LinkPage, Profile } from './types.ts';
import { wordsOf } from './words.ts';

export interface Scored extends Likeness {
  traits: Traits;
  /** It was told from the series before. */
  isSibling?: boolean;
  /** It follows on from the series in time, under a name that resembles it. */
  isHeir?: boolean;
}

export interface Ranking {
  /** The edition that we last had. */
  last: Traits;
  /** One for each address, the likeliest first. */
  links: Scored[];
}

/** A name that the series has since given up counts for a little less. */
const FORMER = 0.9;
/** Below this a link is never chosen, whatever else speaks for it. */
export const WORTH_TELLING_APART = 0.08;

/** A link that we know only by its address takes its words from the page, if it is still there. */
function withWords(link: PlacedLink, page: LinkPage): PlacedLink {
  return link.text || link.row ? link : (page.links.find(({ url }) => url === link.url) ?? link);
}

/** Most of a page's links are its menus, and are not worth taking apart. */
function mayBeFile(link: PlacedLink, known: readonly Traits[]): boolean {
  if (looksLikeDownload(link) || known.some(({ isDownload }) => !isDownload)) return true;
  const words = [...wordsOf(`${link.text} ${fileNameOf(link.url)}`).keys()];
  return known.some(({ name, title }) => words.some((key) => name.words.has(key) || title.has(key)));
}

/** The latest link under each name that the series has had, the latest first. */
function distinctNames(known: Traits[]): Traits[] {
  const latestFirst = known.toReversed();
  return latestFirst.filter(
    (traits, at) =>
      !latestFirst
        .slice(0, at)
        .some((later) => later.name.joined === traits.name.joined && (later.title.size > 0 || traits.title.size === 0)),
  );
}

/** Whether the link is one that was told from the series before, or a later edition of such a one. */
function isSameAs(other: Traits, traits: Traits, own: number, survey: Survey): boolean {
  if (other.link.url === traits.link.url) return true;
  const isAlike = seriesKey(other) === seriesKey(traits) && isDated(other.name) === isDated(traits.name);
  const { score } = likeness(other, traits, survey);
  return score > own + (isAlike ? 0.01 : 0.1);
}

/** Scores every link of a page against all that is known of the series. */
export function rank(profile: Profile, page: LinkPage, stopWords: readonly string[], now: number): Ranking {
  const known = profile.known.map((link) => traitsOf(withWords(link, page)));
  const [siblings, rejected] = [profile.siblings.map(traitsOf), profile.rejected.map(traitsOf)];
  const all = shortlist(page.links, known[known.length - 1].link)
    .filter((link) => link.url !== page.url && mayBeFile(link, known))
    .map(traitsOf);
  const everything = [...known, ...all, ...siblings, ...rejected];
  settleVersions(everything);
  settleDates(everything, now);
  const survey = surveyOf(all, known);
  const models = distinctNames(known);
  const stopWordIn = stopWordFinder(known, stopWords);

  function scoreOf(traits: Traits): Omit<Scored, 'traits'> {
    const [best] = models
      .map((model, at) => {
        const alike = likeness(model, traits, survey);
        return { ...alike, score: alike.score * (at === 0 ? 1 : FORMER) };
      })
      .sort((a, b) => b.score - a.score);
    if (best.score < WORTH_TELLING_APART) return best;
    const stopWord = stopWordIn(traits);
    if (stopWord) return { score: 0, reasons: [`it has the stop word "${stopWord}"`] };
    if (rejected.some((other) => isSameAs(other, traits, best.score, survey)))
      return { score: 0, reasons: ['it was rejected'] };
    const isKnown = known.some(({ link }) => link.url === traits.link.url);
    if (isKnown || !siblings.some((other) => isSameAs(other, traits, best.score, survey))) return best;
    return {
      score: best.score * 0.3,
      isContradicted: true,
      isSibling: true,
      reasons: [...best.reasons, 'it is like another file that stood beside this one'],
    };
  }

  const byAddress = new Map<string, Scored>();
  for (const traits of all) {
    const scored = { traits, ...scoreOf(traits) };
    if (scored.score > (byAddress.get(traits.link.url)?.score ?? 0)) byAddress.set(traits.link.url, scored);
  }
  const last = known[known.length - 1];
  const isLast = ({ traits }: Scored): number => Number(traits.link.url === last.link.url);
  return { last, links: [...byAddress.values()].sort((a, b) => b.score - a.score || isLast(b) - isLast(a)) };
}
