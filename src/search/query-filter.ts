import { callPlugin, entriesAt, PluginError } from '../config/plugin-set.ts';
import type { PluggedQuery } from './plugged-query.ts';

/** Gives the query to search for in its place, in the query language, or nothing to leave it. */
export type QueryFilter = (query: string) => string | undefined;

export function filteredQuery(plugged: PluggedQuery): string {
  let query = plugged.text;
  // An empty query finds nothing, whatever a filter would add to it.
  if (query.trim() === '') return query;
  for (const { id, part } of entriesAt<QueryFilter>('queryFilter', plugged.plugins)) {
    plugged.attempt(id, () => {
      const given = callPlugin(id, plugged.plugins, () => part(query)) ?? query;
      if (typeof given !== 'string') throw new PluginError(id, 'its queryFilter must give a string');
      query = given;
    });
  }
  return query;
}
