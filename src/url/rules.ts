// `scope.rules`: lists of `+pattern` and `-pattern`. In each the first match decides, and every list must accept.
import { UsageError } from '../config/errors.ts';
import { readableUrl } from './escapes.ts';
import { compileRegex, type Regex } from './regex.ts';

interface Rule {
  accepts: boolean;
  regex: Regex;
  /** It spells characters that a URL holds only as escapes. */
  isWide: boolean;
  /** The host or domain that it is limited to. */
  host: string | undefined;
  label: string;
}

interface RuleList {
  name: string;
  rules: Rule[];
}

/** The rule that refuses a URL, or nothing if all lists accept it. */
type Judge = (url: string) => string | undefined;

const MAX_REMEMBERED = 20_000;
const judges = new WeakMap<readonly string[], Judge>();

/** An entry and the remark that may follow it after ` # `. No URL holds a space, so no pattern needs one. */
export function withoutRemark(entry: string): [text: string, remark: string | undefined] {
  const at = entry.indexOf(' # ');
  return at < 0 ? [entry.trim(), undefined] : [entry.slice(0, at).trim(), entry.slice(at + 3).trim()];
}

function listsOf(entries: readonly string[]): RuleList[] {
  const lists: RuleList[] = [];
  let host: string | undefined;
  for (const entry of entries) {
    const [text, remark] = withoutRemark(entry);
    const heading = /^\[(.+)\]$/.exec(text)?.[1];
    if (heading || lists.length === 0) lists.push({ name: heading ?? 'scope.rules', rules: [] });
    const list = lists[lists.length - 1];
    if (heading || text === '<') host = undefined;
    else if (/^>\s*\S+$/.test(text)) host = text.slice(1).trim().toLowerCase();
    else if (/^[+-]/.test(text)) {
      const label = remark ? `${text} (${list.name}, ${remark})` : `${text} (${list.name})`;
      const regex = compileRegex(text.slice(1));
      list.rules.push({ accepts: text[0] === '+', regex, isWide: /[^!-~]/.test(text), host, label });
    } else throw new UsageError(`${JSON.stringify(text)} is none of +PATTERN, -PATTERN, "> HOST", "<" and "[NAME]"`);
  }
  return lists;
}

function refusalIn({ name, rules }: RuleList, url: string): string | undefined {
  const hostOfUrl = rules.some(({ host }) => host) ? `.${URL.parse(url)?.hostname}` : '';
  // People write a file's URL with one slash or with three.
  const spellings = url.startsWith('file:///') ? [url, `file:${url.slice(7)}`] : [url];
  for (const { accepts, regex, isWide, host, label } of rules) {
    if (host && !hostOfUrl.endsWith(`.${host}`)) continue;
    for (const spelling of isWide ? [...spellings, readableUrl(url)] : spellings) {
      const matches = regex.test(spelling);
      if (matches === undefined) return `${label} ran out of time`;
      if (matches) return accepts ? undefined : label;
    }
  }
  return `no rule of ${name} accepts it`;
}

/** Throws a UsageError for an entry that is not valid. */
export function compileRules(entries: readonly string[]): Judge {
  const known = judges.get(entries);
  if (known) return known;
  const lists = listsOf(entries);
  // Most links of a site are on most of its pages.
  const verdicts = new Map<string, string | undefined>();
  const judge: Judge = (url) => {
    if (lists.length === 0 || verdicts.has(url)) return verdicts.get(url);
    if (verdicts.size >= MAX_REMEMBERED) verdicts.clear();
    const refusal = lists.reduce<string | undefined>((found, list) => found ?? refusalIn(list, url), undefined);
    verdicts.set(url, refusal);
    return refusal;
  };
  judges.set(entries, judge);
  return judge;
}
