import { DAY, type Declared, GENERAL, type Seconds, setting, weight } from '../declaration.ts';
import * as kind from '../kinds.ts';

export interface RankingSettings {
  title: number;
  anchors: number;
  url: number;
  description: number;
  extraText: number;
  k1: number;
  b: number;
  links: number;
  nearness: number;
  freshness: number;
  freshnessHalfLife: Seconds;
}

// biome-ignore format: a line for each setting reads as a table
export const RANKING = {
  title: setting(weight, 3, 'What a word in the title counts for, against 1 in the main text.', GENERAL),
  anchors: setting(weight, 1, 'The same for the texts of links to the page.', GENERAL),
  url: setting(weight, 1, 'The same for the URL.', GENERAL),
  description: setting(weight, 0.5, "The same for the page's description.", GENERAL),
  extraText: setting(weight, 0.25, 'The same for body text outside the main text.', GENERAL),
  k1: setting(kind.decimal(0.1, 10), 1.2, "BM25's k1: how long repeats of a word go on adding to the score.", GENERAL),
  b: setting(kind.decimal(0, 1), 0.75, "BM25's b: how much a long page is marked down.", GENERAL),
  links: setting(kind.decimal(0, 10), 0.15, 'The share that the best link score adds.', GENERAL),
  nearness: setting(kind.decimal(0, 10), 0.7, "The weight of the query's words standing close together.", GENERAL),
  freshness: setting(kind.decimal(0, 10), 0.1, 'The share that a page dated today gains.', GENERAL),
  freshnessHalfLife: setting(kind.duration(3600, 3650 * DAY), '30d', 'The age at which a page has half of that gain.', GENERAL),
} satisfies Declared<RankingSettings>;
