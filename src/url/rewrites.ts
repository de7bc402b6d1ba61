// `scope.rewrites`: each `PATTERN => REPLACEMENT` in turn replaces all its matches in a URL.
import { UsageError } from '../config/errors.ts';
import { normalizeUrl } from './normalize.ts';
import { compileRegex } from './regex.ts';
import { withoutRemark } from './rules.ts';

type Rewrite = (url: string) => string;

const MAX_CACHED = 1000;
/** A rule that lengthens a URL is stopped well past any length that can be crawled. */
const LONGEST_RESULT = 16_384;
const PIECE = /\$(\d)|\$\{(\d+)\}|\\([LUE])|\\(.)|(.)/gs;

/** By their text, since a worker thread gets a new copy of the settings with each page. */
const compiled = new Map<string, Rewrite>();

function filled(pieces: readonly RegExpExecArray[], groups: readonly (string | undefined)[]): string {
  let [result, letterCase] = ['', 'E'];
  for (const [, digit, number, newCase, escaped, plain] of pieces) {
    letterCase = newCase ?? letterCase;
    const text = newCase ? '' : (escaped ?? plain ?? groups[Number(digit ?? number)] ?? '');
    result += letterCase === 'L' ? text.toLowerCase() : letterCase === 'U' ? text.toUpperCase() : text;
  }
  return result;
}

/** Throws a UsageError for an entry that is not valid. */
export function compileRewrite(entry: string): Rewrite {
  const known = compiled.get(entry);
  if (known) return known;
  const [, pattern, replacement] = /^(.+?) +=>(?: +|$)(.*)$/.exec(withoutRemark(entry)[0]) ?? [];
  if (pattern === undefined) throw new UsageError(`write ${JSON.stringify(entry)} as "PATTERN => REPLACEMENT"`);
  const regex = compileRegex(pattern);
  const pieces = [...replacement.matchAll(PIECE)];
  const missing = pieces.find(([, digit, number]) => Number(digit ?? number) > regex.groups);
  if (missing) throw new UsageError(`the pattern ${pattern} has no group for ${missing[0]}`);
  const rewrite: Rewrite = (url) => regex.replaceAll(url, (groups) => filled(pieces, groups)) ?? url;
  if (compiled.size >= MAX_CACHED) compiled.clear();
  compiled.set(entry, rewrite);
  return rewrite;
}

export interface Spelling {
  dropParams: readonly string[];
  rewrites?: readonly string[] | undefined;
}

/** The normalised URL after the operator's rewrites. Undefined if it cannot be crawled, before or after. */
export function rewrittenUrl(url: string, { dropParams, rewrites }: Spelling): string | undefined {
  const normal = normalizeUrl(url, dropParams);
  if (normal === undefined || !rewrites?.length) return normal;
  const step = (text: string, entry: string): string =>
    text.length > LONGEST_RESULT ? text : compileRewrite(entry)(text);
  const result = rewrites.reduce(step, normal);
  return result === normal ? normal : normalizeUrl(result, dropParams);
}
