// What a plugin may say of a page, checked.
import { textFrom } from '../config/plugin-set.ts';
import type { Extraction } from './extraction.ts';

export interface PageDetails {
  /** A short name for `type:`, such as `html` or `pdf`. */
  type?: string | undefined;
  title?: string | undefined;
  /** The main text, a line for each block. */
  text?: string | undefined;
  description?: string | undefined;
  author?: string | undefined;
  /** A primary language subtag such as `en`. */
  lang?: string | undefined;
  /** ISO 8601. */
  date?: string | undefined;
}

const NAMES = ['type', 'title', 'text', 'description', 'author', 'lang', 'date'] as const;

/** Only the details that are given. */
export function checkedDetails(given: PageDetails): Partial<Pick<Extraction, keyof PageDetails>> {
  if (typeof given !== 'object' || given === null) throw new Error(`it gave ${String(given)} in place of an object`);
  const details: PageDetails = {};
  for (const name of NAMES) if (given[name] !== undefined) details[name] = textFrom(given[name], name);
  if (details.date === undefined) return details;
  if (Number.isNaN(Date.parse(details.date))) throw new Error(`the date "${details.date}" is not in ISO 8601`);
  return { ...details, date: new Date(details.date).toISOString() };
}
