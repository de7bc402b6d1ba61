import { UsageError } from '../config/errors.ts';
import { duration } from '../config/kinds.ts';
import { tagsOf } from '../crawl/sources/source-options.ts';
import { selectorProblem } from '../extract/selector.ts';
import type { FeedOptions } from '../store/feeds.ts';
import type { AddFeedOptions } from './reports.ts';

const INTERVAL = duration(0.1, 365 * 86_400);

function intervalOf(written: number | string | undefined): number | undefined {
  const seconds = written === undefined ? undefined : INTERVAL.read(written);
  if (written === undefined || seconds !== undefined) return seconds;
  throw new UsageError(`the time between polls must be ${INTERVAL.expected}, not ${JSON.stringify(written)}`);
}

function flagOf(name: string, value: boolean | undefined): boolean | undefined {
  if (value === undefined || typeof value === 'boolean') return value;
  throw new UsageError(`${name} must be true or false`);
}

/** Checks the options that are given and lays them over the stored ones. */
export function mergeFeedOptions(stored: FeedOptions, given: AddFeedOptions): FeedOptions {
  const kept = given.reset ? {} : stored;
  const { select } = given;
  const problem =
    select === undefined ? undefined : typeof select === 'string' ? selectorProblem(select) : 'it is no text';
  if (problem) throw new UsageError(`the selector cannot be ${JSON.stringify(select)}: ${problem}`);
  return {
    tags: tagsOf(given.tags) ?? kept.tags,
    every: intervalOf(given.every) ?? kept.every,
    page: flagOf('page', given.page) ?? (select === undefined ? kept.page : true),
    select: select ?? kept.select,
    fullText: flagOf('fullText', given.fullText) ?? kept.fullText,
  };
}
