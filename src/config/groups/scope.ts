import { type Declared, setting, weight } from '../declaration.ts';
import * as kind from '../kinds.ts';
import { rewrites, rules } from '../url-kinds.ts';

export interface ScopeSettings {
  within: 'folder' | 'host' | 'domain' | 'anywhere';
  sameHostLinks: boolean;
  linkedDocuments: boolean;
  include: string[];
  exclude: string[];
  indexInclude: string[];
  indexExclude: string[];
  dropParams: string[];
  sitemaps: boolean;
  trapRun: number;
  rules: string[];
  rewrites: string[];
  movedSeeds: boolean;
  linksPerPage: number | undefined;
  seedScore: number;
  internalWeight: number;
  externalWeight: number;
}

// biome-ignore format: a line for each setting reads as a table
export const SCOPE = {
  within: setting(kind.oneOf('folder', 'host', 'domain', 'anywhere'), 'folder', 'How far from its seed a crawl may go.'),
  sameHostLinks: setting(kind.flag, true, "Whether links to the linking page's own host are followed."),
  linkedDocuments: setting(kind.flag, true, "Whether links to document files on the seed's host are followed outside its folder too."),
  include: setting(kind.patterns, [], 'If any are given, only links that match one are followed.'),
  exclude: setting(kind.patterns, [], 'Links that match one are not followed.'),
  indexInclude: setting(kind.patterns, [], 'If any are given, only pages that match one are indexed. The others are still read for their links.'),
  indexExclude: setting(kind.patterns, [], 'Pages that match one are read for their links, and not indexed.'),
  dropParams: setting(kind.listOf(kind.matching('a name', /^[^\s&=*]+\*?$|^\*$/), 'a list of names, each of which may end in *', /[\s,]+/), [], 'Query parameters to drop from URLs, beside the usual session and tracking ones.'),
  sitemaps: setting(kind.flag, true, 'Whether sitemaps are read.'),
  rules: setting(rules, [], 'Rules for seeds and links. The first that matches decides, and a URL that none matches is refused. "[NAME]" starts a further list that must accept too.'),
  rewrites: setting(rewrites, [], 'Each in turn replaces all its matches in the URL of a seed or a link, before any rule is applied.'),
  movedSeeds: setting(kind.flag, true, 'Whether a seed that redirects out of its scope is followed, and takes the scope along.'),
  linksPerPage: setting(kind.wholeNumber(0), undefined, "How many of a page's links are followed, of those that pass the rules. Unset: all.", { example: 100 }),
  seedScore: setting(kind.decimal(0, 1e6), 1, 'The link score that a new seed starts with. The highest scores are fetched first.'),
  internalWeight: setting(weight, 1, "The weight of a link within a host, when a page's link score is shared out."),
  externalWeight: setting(weight, 1, 'The same for a link to another host.'),
  trapRun: setting(kind.wholeNumber(0), 50, 'After this many pages in a row with no new text, a branch is left as a trap. 0 turns that off.'),
} satisfies Declared<ScopeSettings>;
