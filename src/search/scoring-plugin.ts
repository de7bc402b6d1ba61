import { callPlugin, entriesAt, PluginError } from '../config/plugin-set.ts';
import type { LoadDocuments } from '../store/stored-document.ts';
import { type FoundPage, foundPageOf } from './found-page.ts';
import type { PluggedQuery } from './plugged-query.ts';
import { byScore, type RescoredHit } from './rescore.ts';

/** Gives the factor that a page's score is multiplied by, or nothing to leave it. */
export type Scoring = (page: FoundPage, query: string) => number | undefined;

/** Orders the best hits anew. A plugin that fails for one of them counts for none. */
export async function scoredByPlugins(
  best: RescoredHit[],
  load: LoadDocuments,
  plugged: PluggedQuery | undefined,
): Promise<RescoredHit[]> {
  const entries = entriesAt<Scoring>('scoring', plugged?.plugins);
  if (!plugged || entries.length === 0) return best;
  const documents = await load(best.map(({ id }) => id));
  let hits = best;
  for (const { id, part } of entries) {
    const scored = (hit: RescoredHit): RescoredHit => {
      const document = documents.get(hit.id);
      const factor =
        (document && callPlugin(id, plugged.plugins, () => part(foundPageOf(document), plugged.text))) ?? 1;
      if (!Number.isFinite(factor) || factor < 0) throw new PluginError(id, 'its scoring must give a number from 0 up');
      return { ...hit, score: hit.score * factor, rescored: [...(hit.rescored ?? []), { name: id, factor }] };
    };
    hits = plugged.attempt(id, () => hits.map(scored)) ?? hits;
  }
  return hits.toSorted(byScore);
}
