import { DAY, type Declared, GENERAL, type Seconds, setting } from '../declaration.ts';
import * as kind from '../kinds.ts';

export interface LegacySettings {
  format: 'xml' | 'json';
  hitsPerSite: number;
  maxAge: Seconds;
  otherOrigins: boolean;
}

// biome-ignore format: a line for each setting reads as a table
export const LEGACY = {
  format: setting(kind.oneOf('xml', 'json'), 'xml', "What /search, Nutch's route, answers in unless it is asked for another format.", GENERAL),
  hitsPerSite: setting(kind.wholeNumber(0), 1, 'How many hits from one site it gives unless it is asked for another number. 0 is all.', GENERAL),
  maxAge: setting(kind.duration(0, 365 * DAY), '1d', 'How long its answers may be cached.', GENERAL),
  otherOrigins: setting(kind.flag, false, "Whether pages of other sites may load its JSONP. Any site that a visitor opens can then read what it finds.", GENERAL),
} satisfies Declared<LegacySettings>;
