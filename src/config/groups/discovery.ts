import { type Declared, GENERAL, setting } from '../declaration.ts';
import { engines } from '../engines.ts';
import * as kind from '../kinds.ts';

export interface DiscoverySettings {
  engines: string[];
  private: boolean;
}

// biome-ignore format: a line for each setting reads as a table
export const DISCOVERY = {
  engines: setting(engines, [], 'The search engines that are asked for the feeds of a topic: SearXNG addresses, or URL templates with {searchTerms}.', GENERAL),
  private: setting(kind.flag, false, "Whether a search engine's results may lead to private addresses.", GENERAL),
} satisfies Declared<DiscoverySettings>;
