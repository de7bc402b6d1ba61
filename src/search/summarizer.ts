import { callPlugin, entriesAt, isUsed, PluginError } from '../config/plugin-set.ts';
import type { StoredDocument } from '../store/stored-document.ts';
import { type FoundPage, foundPageOf } from './found-page.ts';
import { findHighlights } from './highlights.ts';
import type { PluggedQuery } from './plugged-query.ts';
import type { QueryPlan } from './query-plan.ts';
import type { Hit } from './result.ts';

const LONGEST = 2000;

/** Gives a hit's snippet as plain text, or nothing to keep `snippet`, which the summarisers before it made. */
export type Summarizer = (page: FoundPage, query: string, snippet: string) => string | undefined;

type Summary = Pick<Hit, 'snippet' | 'highlights' | 'section'>;

/** The built-in summary, and then each plugin's in turn. A page's own limit on snippets holds for them all. */
export function summaryOf(
  document: StoredDocument,
  plan: QueryPlan,
  builtIn: () => Summary,
  plugged: PluggedQuery | undefined,
): Summary {
  if (!plugged) return builtIn();
  let summary = isUsed('summary-basic', plugged.plugins) ? builtIn() : { snippet: '', highlights: [] };
  const { maxSnippet = -1 } = document;
  for (const { id, part } of entriesAt<Summarizer>('summarizer', plugged.plugins)) {
    plugged.attempt(id, () => {
      const given = callPlugin(id, plugged.plugins, () => part(foundPageOf(document), plugged.text, summary.snippet));
      if (given === undefined || given === summary.snippet) return;
      if (typeof given !== 'string') throw new PluginError(id, 'its summarizer must give a string');
      const snippet = given.slice(0, maxSnippet < 0 ? LONGEST : Math.min(LONGEST, maxSnippet)).toWellFormed();
      summary = { snippet, highlights: findHighlights(snippet, plan) };
    });
  }
  return summary;
}
