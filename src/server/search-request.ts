import type { SearchOptions } from '../search/result.ts';
import { Refusal } from './problem.ts';

/** Anyone may search, so one request may ask only so much. */
const MAX_LIMIT = 100;
export const MAX_OFFSET = 10_000;

type Parameters = Record<string, string | undefined>;

function count(parameters: Parameters, name: string, max: number): number | undefined {
  const text = parameters[name];
  if (!text) return undefined;
  if (/^\d+$/.test(text) && Number(text) <= max) return Number(text);
  throw new Refusal(400, `${name} must be a whole number from 0 to ${max}`);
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
    limit: count(parameters, 'limit', MAX_LIMIT),
    offset: count(parameters, 'offset', MAX_OFFSET),
    sort: choice(parameters, 'sort', 'relevance', 'date'),
    match: choice(parameters, 'match', 'any', 'all'),
  };
}
