// The command line's way to Nutch's configuration. None of that code is loaded until one is met.
import { Option } from 'commander';
import type { Translator } from '../config/load.ts';

export type NutchVersion = '1.2' | 'current';

export const nutchOption = (): Option =>
  new Option('--nutch <version>', 'which Nutch a configuration is for, where its files do not show it').choices([
    '1.2',
    'current',
  ]);

export const translatorFor =
  (version: NutchVersion | undefined): Translator =>
  async (path, set) =>
    (await import('../nutch/translate.ts')).translateNutch({ path, set, version, env: process.env });

/** Commander's complaint about an option of `nutch crawl`. */
export const NUTCH_FLAG = /unknown option '(?:-depth|--?(?:topN|threads|dir|solr))'/;
