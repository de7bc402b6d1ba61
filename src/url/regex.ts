// A user's regular expression, as written, with no globs and no second spelling of the URL. It cannot hang.
import { createRequire } from 'node:module';
import { createContext, Script } from 'node:vm';
import { messageOf, UsageError } from '../config/errors.ts';

/** Each gives undefined if it ran out of time. */
export interface Regex {
  groups: number;
  test(text: string): boolean | undefined;
  /** `groups` starts with the whole match. */
  replaceAll(text: string, replacement: (groups: (string | undefined)[]) => string): string | undefined;
}

/** A busy machine can use up the first. */
const TIME_LIMITS_MS = [100, 400];

export function compileRegex(source: string): Regex {
  return linear(source) ?? timeLimited(source);
}

function linear(source: string): Regex | undefined {
  const { RE2JS } = createRequire(import.meta.url)('re2js') as typeof import('re2js');
  let regex: InstanceType<typeof RE2JS>;
  try {
    regex = RE2JS.compile(source);
  } catch {
    return undefined;
  }
  const groups = regex.groupCount();
  return {
    groups,
    test: (text) => regex.test(text),
    replaceAll: (text, replacement) =>
      regex.test(text) ? regex.matcher(text).replaceAll((...found) => replacement(found.slice(0, groups + 1))) : text,
  };
}

function nativeRegex(source: string): RegExp {
  const [body, flags] = source.startsWith('(?i)') ? [source.slice(4), 'gi'] : [source, 'g'];
  try {
    return new RegExp(body, flags + (/\\(?:p|u)\{/i.test(body) ? 'u' : ''));
  } catch (error) {
    throw new UsageError(`the pattern ${source} is not valid: ${messageOf(error).split(': ').at(-1)?.toLowerCase()}`);
  }
}

/** For backreferences and lookaround, which RE2 refuses. */
function timeLimited(source: string): Regex {
  const regex = nativeRegex(source);
  const groups = (new RegExp(`|${regex.source}`, regex.flags).exec('') as RegExpExecArray).length - 1;
  const [script, context] = [new Script('work()'), createContext()];
  function inTime<Result>(work: () => Result): Result | undefined {
    context.work = work;
    for (const timeout of TIME_LIMITS_MS) {
      try {
        return script.runInContext(context, { timeout });
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      }
    }
    return undefined;
  }
  return {
    groups,
    test: (text) => inTime(() => text.search(regex) >= 0),
    replaceAll: (text, replacement) =>
      inTime(() => text.replace(regex, (...found) => replacement(found.slice(0, groups + 1)))),
  };
}
