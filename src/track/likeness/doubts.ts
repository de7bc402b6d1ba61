import { compareEditions, comparePeriods, dateOf, dependsOnReading, isOlder } from './edition.ts';
import type { Scored } from './ranking.ts';
import { type Run, succeeds } from './succession.ts';
import { saysArchive, type Traits } from './traits.ts';
import { signatureOf } from './words.ts';

export interface Doubt {
  reason: string;
  rival?: Scored;
}

interface Field {
  runs: Run[];
  /** The one that the best link is from. */
  run: Run;
  last: Traits;
  /** Likely links that proved not to be files. */
  dead: Scored[];
  threshold: number;
  /** A person picked this very link. */
  isConfirmed: boolean;
}

/** The share of the threshold at which a newer link may be the series under a new name. */
const MAY_BE_RENAMED = 0.75;

/** One file in another format, at a mirror, or with its address typed another way. */
function isTwin(a: Traits, b: Traits): boolean {
  const fileOf = ({ link }: Traits): string =>
    link.url
      .replace(/^\w+:\/\/[^/]*|(?<=\.\w{3,4})\?.*/g, '')
      .replace(/%20|[-_](?!\d)|(?<!\d)[-_]/g, '')
      .toLowerCase();
  if (fileOf(a) === fileOf(b)) return true;
  const hasSameWords = a.name.joined ? a.name.joined === b.name.joined : signatureOf(a.title) === signatureOf(b.title);
  return a.type !== b.type && hasSameWords && `${a.name.numbers}` === `${b.name.numbers}`;
}

/** The weaker the best link, the wider the lead that it needs. */
function isRival(other: Scored, best: Scored, last: Traits): boolean {
  if (
    other === best ||
    other.score < best.score - Math.max(0.09, 0.8 * (1 - best.score)) ||
    isTwin(other.traits, best.traits)
  )
    return false;
  const order = (other.traits.name.joined === best.traits.name.joined ? compareEditions : comparePeriods)(
    best.traits,
    other.traits,
  );
  if (order) return order < 0 ? other.score >= best.score - 0.09 : dependsOnReading(best.traits, other.traits);
  const isShelved = ({ traits: { link } }: Scored): boolean => saysArchive(`${link.url} ${link.text} ${link.heading}`);
  if (isShelved(other) && !isShelved(best)) return false;
  // A page that still offers our undated link in words keeps the dated ones as its history.
  const isStillOffered = best.traits.link.url === last.link.url && best.traits.link.text !== '';
  if (order === undefined && isStillOffered && dateOf(other.traits)) return false;
  // An undated link beside a newer dated one is an alias for it, or was left behind.
  return order === 0 || (comparePeriods(best.traits, last) ?? 0) <= 0;
}

/** Why the best link must not be locked on to, if there is a reason. */
export function doubtAbout(best: Scored, { runs, run, last, dead, threshold, isConfirmed }: Field): Doubt | undefined {
  if (dead.some(({ traits }) => traits === best.traits)) return { reason: 'it is not a file' };
  if (best.score < threshold) return { reason: 'not alike enough' };
  const failed = dead.find(
    ({ traits, score }) => score >= threshold && (compareEditions(traits, best.traits) ?? 0) > 0,
  );
  if (failed) return { reason: 'a newer edition is listed, but is not a file', rival: failed };
  if (isOlder(best.traits, last)) return { reason: 'older than the edition that we know' };
  // A series that has just come out under its own name has not taken a name that speaks for another.
  const isAlive = (comparePeriods(best.traits, last) ?? 0) > 0;
  const renamed = runs.find(
    (other) =>
      other !== run &&
      !(isAlive && other.newest.isContradicted) &&
      other.newest.score >= MAY_BE_RENAMED * threshold &&
      succeeds(other, run),
  );
  if (renamed) return { reason: 'a newer file may be this one under another name', rival: renamed.newest };
  if (isConfirmed) return undefined;
  const rival = runs.flatMap(({ editions }) => editions).find((other) => isRival(other, best, last));
  return rival && { reason: 'another link is about as likely', rival };
}
