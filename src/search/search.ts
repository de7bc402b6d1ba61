import { UsageError } from '../config/errors.ts';
import type { Settings } from '../config/settings.ts';
import type { IndexResult, SearchIndex } from '../index/search-index.ts';
import type { LoadDocuments, StoredDocument } from '../store/stored-document.ts';
import { planQuery, type QueryPlan } from './query-plan.ts';
import { RESCORED, rescore } from './rescore.ts';
import type { Hit, SearchOptions, SearchResult } from './result.ts';
import { makeSnippet } from './snippet.ts';

interface SearchParts {
  index: SearchIndex;
  load: LoadDocuments;
  settings: Settings;
}

type Choices = { [Name in keyof SearchOptions]-?: NonNullable<SearchOptions[Name]> };

const DEFAULT_LIMIT = 10;
const HIGHEST_LIMIT = 1000;
const HIGHEST_OFFSET = 100_000;
const COUNT_UP_TO = 10_000;
/** Documents come with their whole text, so a long page of hits is loaded a part at a time. */
const LOADED_AT_ONCE = 50;

export async function search(parts: SearchParts, query: string, options: SearchOptions = {}): Promise<SearchResult> {
  const started = performance.now();
  if (typeof query !== 'string') throw new UsageError('The query must be a string.');
  const choices = checkOptions(options);
  const plan = planQuery(query, choices.match);
  const found = plan && (await findPage(parts.index, plan, choices));
  const hits = plan && found ? await describeHits(parts.load, plan, found) : [];
  return {
    query,
    total: found ? found.total - (found.hits.length - hits.length) : 0,
    totalExact: found?.totalExact ?? true,
    tookMs: Math.round((performance.now() - started) * 10) / 10,
    hits,
  };
}

function checkOptions({ limit = DEFAULT_LIMIT, offset = 0, sort = 'relevance', match }: SearchOptions): Choices {
  checkCount('limit', limit, HIGHEST_LIMIT);
  checkCount('offset', offset, HIGHEST_OFFSET);
  checkChoice('sort', sort, ['relevance', 'date']);
  if (match !== undefined) checkChoice('match', match, ['any', 'all']);
  // In date order nothing lifts the pages that hold every word.
  return { limit, offset, sort, match: match ?? (sort === 'date' ? 'all' : 'any') };
}

function checkCount(name: string, value: number, highest: number): void {
  if (Number.isInteger(value) && value >= 0 && value <= highest) return;
  throw new UsageError(`${name} must be a whole number from 0 to ${highest}, not ${shown(value)}.`);
}

function checkChoice(name: string, value: string, choices: string[]): void {
  if (!choices.includes(value)) throw new UsageError(`${name} must be ${choices.join(' or ')}, not ${shown(value)}.`);
}

function shown(value: unknown): string {
  return typeof value === 'string' ? JSON.stringify(value.slice(0, 40)) : String(value);
}

async function findPage(index: SearchIndex, plan: QueryPlan, { sort, offset, limit }: Choices): Promise<IndexResult> {
  const query = { match: plan.match, terms: plan.terms, sort, countUpTo: COUNT_UP_TO };
  if (sort === 'date' || offset >= RESCORED) return index.search({ ...query, offset, limit });
  const found = await index.search({ ...query, offset: 0, limit: Math.max(RESCORED, offset + limit) });
  return { ...found, hits: rescore(found.hits, plan, found.rarities).slice(offset, offset + limit) };
}

/** Leaves out documents that were deleted since the index last heard of them. */
async function describeHits(load: LoadDocuments, plan: QueryPlan, found: IndexResult): Promise<Hit[]> {
  const hits: Hit[] = [];
  for (let from = 0; from < found.hits.length; from += LOADED_AT_ONCE) {
    const part = found.hits.slice(from, from + LOADED_AT_ONCE);
    const documents = await load(part.map(({ id }) => id));
    for (const hit of part) {
      const document = documents.get(hit.id);
      if (document) hits.push({ ...factsOf(document, hit.score), ...makeSnippet(document, hit, plan, found.rarities) });
    }
  }
  return hits;
}

function factsOf(document: StoredDocument, score: number): Omit<Hit, 'snippet' | 'highlights'> {
  const { url, title, site, type, lang, date, tags, firstSeen, changedAt } = document;
  return {
    url,
    title,
    site,
    type,
    ...(lang && { lang }),
    ...(date !== undefined && { date: new Date(date).toISOString() }),
    score: Number(score.toPrecision(6)),
    tags,
    firstSeen: new Date(firstSeen).toISOString(),
    changedAt: new Date(changedAt).toISOString(),
  };
}
