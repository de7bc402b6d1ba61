import { facetsIn } from '../search/choices.ts';
import type { SearchOptions, SuggestOptions } from '../search/result.ts';
import { Refusal } from './problem.ts';

type Parameters = Record<string, string | undefined>;

function count(parameters: Parameters, name: string): number | undefined {
  const text = parameters[name];
  if (!text) return undefined;
  if (/^\d+$/.test(text)) return Number(text);
  throw new Refusal(400, `${name} must be a whole number`);
}

function choice<const Choice extends string>(
  parameters: Parameters,
  name: string,
  ...choices: Choice[]
): Choice | undefined {
  const found = choices.find((candidate) => candidate === parameters[name]);
  if (found || !parameters[name]) return found;
  throw new Refusal(400, `${name} must be ${choices.join(' or ')}`);
}

/** The options in a search's query string. An empty one, as a form sends it, is left out. */
export function searchOptionsOf(parameters: Parameters): SearchOptions {
  return {
    limit: count(parameters, 'limit'),
    offset: count(parameters, 'offset'),
    sort: choice(parameters, 'sort', 'relevance', 'date'),
    match: choice(parameters, 'match', 'any', 'all'),
    facets: facetsIn(parameters.facets ?? ''),
    perSite: count(parameters, 'perSite'),
    explain: choice(parameters, 'explain', 'true', 'false') === 'true',
  };
}

export function suggestOptionsOf(parameters: Parameters): SuggestOptions {
  return { limit: count(parameters, 'limit') };
}
