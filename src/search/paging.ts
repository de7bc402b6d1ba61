import type { IndexQuery, IndexResult } from '../index/search-index.ts';
import type { Choices } from './choices.ts';
import { facetRequest } from './facets.ts';
import { Folding } from './folding.ts';
import type { QueryPlan } from './query-plan.ts';
import { RESCORED, type RescoredHit, rescore } from './rescore.ts';
import type { SearchParts } from './search-parts.ts';

export interface Page {
  /** The index's first answer, with more hits than the page's. */
  found: IndexResult;
  hits: RescoredHit[];
  hasMore: boolean;
  /** The matches that folding has left out, by site. */
  leftOut?: Map<string, number>;
}

const DAY_MS = 86_400_000;

/** Cuts one page from an order that does not depend on the page. */
export async function findPage({ index, settings }: SearchParts, plan: QueryPlan, choices: Choices): Promise<Page> {
  const { sort, perSite, explain } = choices;
  const { maxHits, countUpTo } = settings.search;
  const end = Math.min(choices.offset + choices.limit, maxHits);
  const start = Math.min(choices.offset, end);
  const query: IndexQuery = { match: plan.match, terms: plan.terms, sort, countUpTo, explain, offset: 0, limit: 0 };
  const facets = facetRequest(choices.facets, settings.timezone);
  // A clock that stands still all day lets no freshness reorder the hits between two pages.
  const now = Math.ceil(Date.now() / DAY_MS) * DAY_MS;
  const ordered = ({ hits, rarities }: IndexResult): RescoredHit[] =>
    sort === 'date' ? hits : rescore(hits, plan, rarities, { ranking: settings.ranking, now });

  if (start === end) return { found: await index.search({ ...query, ...facets }), hits: [], hasMore: false };

  if (perSite !== undefined) {
    const grouped = { ...query, groupBy: 'site' };
    const found = await index.search({ ...grouped, ...facets, limit: RESCORED });
    const folding = new Folding(index, grouped, perSite, ordered(found));
    if (found.hits.length === RESCORED) await folding.extendTo(end + 1);
    const hits = folding.kept.slice(start, end);
    return { found, hits, hasMore: end < Math.min(folding.kept.length, maxHits), leftOut: await folding.leftOut(hits) };
  }

  const isRescored = sort === 'relevance' && start < RESCORED;
  const offset = isRescored ? 0 : start;
  // One hit beyond the page tells whether there is another, which an estimated total cannot.
  const limit = Math.max(isRescored ? RESCORED : 0, end + 1 - offset);
  const found = await index.search({ ...query, ...facets, offset, limit });
  const hits = (isRescored ? ordered(found) : found.hits).slice(start - offset, end - offset);
  return { found, hits, hasMore: end < Math.min(offset + found.hits.length, maxHits) };
}
