import anyAscii from 'any-ascii';
import type { PlacedLink } from '../../extract/html/link-context.ts';
import { readableUrl } from '../../url/escapes.ts';
import { phrasesOf } from '../likeness/stop-words.ts';
import { saysArchive, traitsOf } from '../likeness/traits.ts';
import type { Profile, TrackSettings } from '../likeness/types.ts';
import { holds, latinOf, type Words, wordsOf } from '../likeness/words.ts';
import { CORRIDORS, DEAD_ENDS, DOWNLOADS, SHELVES, STREAMS, SUBJECTS } from './dictionary.ts';

export interface Scent {
  /** What the link's own words and path promise, from 0 to 1. */
  promise: number;
  /** Scales all that speaks for it: 0 for a dead end, little for an archive or a stream of news. */
  damping: number;
}

/** As a phrase of the dictionary, the Russian word would share its stem with "stats" and "state". */
const NEWS = /(?<![a-z])(?:news|stat[iy]i?(?![a-z]))|статьи/i;

export const pathOf = (url: string): string => readableUrl(url.replace(/^\w+:\/\/[^/]*/, ''));

/** A folder above the link says what all its neighbours say, so only the end of the path is its own. */
const endOf = (path: string): string => path.replace(/\/(?:index\.\w+)?$/, '').replace(/^.*\/(?=[^/]*[^\d/])/, '');

/** Judges links by the dictionary and by the words of the series. */
export function scentOf(profile: Profile, settings: TrackSettings): (link: PlacedLink) => Scent {
  const known = profile.known.map(traitsOf);
  const names = known
    .flatMap(({ name, title, heading }) => [name.words, title, heading.words])
    .filter(({ size }) => size > 0);
  const folders = known.map(({ folder }) => folder.words).filter(({ size }) => size > 0);
  const isOurs = (phrase: Words): boolean => [...names, ...folders].some((words) => holds(words, phrase));
  const subjects = SUBJECTS.map(phrasesOf)
    .filter((phrases) => phrases.some(isOurs))
    .flat();
  const [shelves, corridors, streams, wanted] = [SHELVES, CORRIDORS, STREAMS, settings.positiveWords].map(phrasesOf);
  const [deadEnds, unwanted] = [DEAD_ENDS, settings.stopWords].map((list) =>
    phrasesOf(list).filter((phrase) => !isOurs(phrase)),
  );

  return ({ url, text }) => {
    const path = pathOf(url);
    const [own, above] = [wordsOf(`${text} ${endOf(path)}`), wordsOf(path)];
    const spoken = /[\u3040-\u9fff]/.test(text) ? latinOf(anyAscii(text)) : '';
    const isSaid = (key: string): boolean => own.has(key) || (key.length >= 5 && spoken.includes(key));
    const shareOf = (all: Words[], has: (key: string) => boolean): number =>
      Math.max(0, ...all.map((words) => [...words.keys()].filter(has).length / words.size));
    const says = (phrases: Words[], words = own): boolean => phrases.some((phrase) => holds(words, phrase));
    const topic = shareOf(names, isSaid);
    const signs = [
      0.75 * Math.sqrt(topic),
      says(subjects) || says(wanted) ? 0.55 : says(subjects, above) ? 0.15 : 0,
      says(shelves) || DOWNLOADS.test(`${text} ${endOf(path)}`) ? 0.35 : says(corridors) ? 0.2 : 0,
      0.4 * shareOf(folders, (key) => above.has(key) || isSaid(key)),
    ];
    const promise = 1 - signs.reduce((doubt, sign) => doubt * (1 - sign), 1);
    if (says(unwanted) || (says(deadEnds) && topic < 0.5 && !says(subjects))) return { promise: 0, damping: 0 };
    const isStream = says(streams) || says(streams, above) || NEWS.test(`${text} ${path}`);
    return { promise, damping: saysArchive(`${text} ${path}`) ? 0.4 : isStream ? 0.5 : 1 };
  };
}
