import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { configFrom } from '../../src/config/resolve.ts';
import { openEmbeddedIndex } from '../../src/index/embedded/embedded-index.ts';
import type { RankingSettings } from '../../src/index/ranking.ts';
import type { IndexDocument, IndexQuery, Match, SearchIndex } from '../../src/index/search-index.ts';
import { scratch } from '../support/scratch.ts';

export function page(id: number, fields: Partial<IndexDocument> = {}): IndexDocument {
  const blank = { url: 'http://127.0.0.1/', title: '', description: '', text: '', extraText: '' };
  return { id, ...blank, anchors: [], date: undefined, linkScore: 0, keywords: {}, ...fields };
}

export const phrase = (...terms: string[]): Match => ({
  kind: 'phrase',
  terms: terms.map((term, offset) => ({ term, offset })),
});

export const everything: Match = { kind: 'all', of: [], without: [] };

export function query(match: Match, scored: string[] = [], rest: Partial<IndexQuery> = {}): IndexQuery {
  const terms = scored.map((term) => ({ term, weight: 1 }));
  return { match, terms, sort: 'relevance', offset: 0, limit: 100, countUpTo: 10_000, ...rest };
}

export async function idsOf(index: SearchIndex, ...args: Parameters<typeof query>) {
  return (await index.search(query(...args))).hits.map(({ id }) => id);
}

/** Applies one batch at whatever position the index is. */
export async function change(index: SearchIndex, upserts: IndexDocument[], deletes: number[] = []) {
  const from = await index.position();
  return index.apply({ from, to: from + 1, upserts, deletes });
}

export const newPath = () => join(scratch(), 'index.sqlite');

export const optionsFor = (path: string, ranking: Partial<RankingSettings> = {}) => ({
  path,
  storeId: 'store',
  ranking: { ...configFrom({}).settings.ranking, ...ranking },
});

/** An embedded index that is closed when the test ends. */
export function embedded(path = newPath(), ranking: Partial<RankingSettings> = {}) {
  const index = openEmbeddedIndex(optionsFor(path, ranking));
  onTestFinished(() => index.close());
  return index;
}

/** Numbers from 0 up to a bound, the same for the same seed. */
export function randomFrom(seed: number) {
  let state = seed | 1;
  return (bound: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}
