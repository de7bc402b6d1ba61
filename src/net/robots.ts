import type { Seconds, Settings } from '../config/settings.ts';
import { escapeByte, tidyEscapes } from '../url/escapes.ts';

export interface RobotsRules {
  /** `rule` is the line that decided, such as `Disallow: /private`. */
  check(url: string): { allowed: boolean; rule?: string };
  crawlDelay: Seconds | undefined;
  /** As written, so perhaps relative. */
  sitemaps: string[];
}

interface Rule {
  allowed: boolean;
  /** The bytes as written. */
  value: string;
  /** The text between the wildcards. */
  parts: string[];
  anchored: boolean;
  length: number;
}

interface Group {
  named: boolean;
  rules: Rule[];
  crawlDelay?: Seconds;
}

type Field = 'agent' | 'allow' | 'disallow' | 'delay' | 'sitemap';

/** With the misspellings that are met in the wild. */
const FIELDS: [Field, RegExp][] = [
  ['disallow', /^d[ie]s{1,2}a?l{1,2}[oa]w(?:\s*:|\s)/i],
  ['allow', /^allow(?:\s*:|\s)/i],
  ['agent', /^use[rg][-_ ]?agent(?:\s*:|\s)/i],
  ['delay', /^crawl[-_ ]?delay(?:\s*:|\s)/i],
  ['sitemap', /^site-?map(?:\s*:|\s)/i],
];

/** The names that robots.txt may know us by, best first. */
export const robotsNamesOf = ({ robotsNames, agent }: Settings['fetch']): string[] => [...robotsNames, agent];

function bestToken(bytes: Uint8Array, names: readonly string[]): string | undefined {
  const tokens = names.map(productToken);
  if (tokens.length === 1) return tokens[0];
  const named = [...records(bytes)].flatMap(([field, value]) => (field === 'agent' ? value.split(',') : []));
  const known = new Set(named.map(productToken));
  return tokens.find((token) => token !== '*' && token !== '' && known.has(token));
}

/** The rules of a robots.txt (RFC 9309) that bind `agent`, or the first of several names that it has rules for. */
export function parseRobots(bytes: Uint8Array, agent: string | readonly string[]): RobotsRules {
  const token = bestToken(bytes, [agent].flat());
  const own: Group = { named: false, rules: [] };
  const anyone: Group = { named: false, rules: [] };
  const sitemaps = new Set<string>();
  const ruled = new Set<Group>();
  // Only a rule ends a run of User-agent lines, but a Crawl-delay is meant just for the names right above it.
  const delayed = new Set<Group>();
  let afterRule = false;
  let afterDelay = false;

  for (const [field, value] of records(bytes)) {
    if (field === 'agent') {
      if (afterRule) ruled.clear();
      if (afterRule || afterDelay) delayed.clear();
      afterRule = afterDelay = false;
      for (const name of value.split(',').map(productToken)) {
        const group = name === '*' ? anyone : name !== '' && name === token ? own : undefined;
        if (!group) continue;
        group.named = true;
        ruled.add(group);
        delayed.add(group);
      }
    } else if (field === 'sitemap') {
      if (value) sitemaps.add(asText(value));
    } else if (field === 'delay') {
      afterDelay = true;
      const seconds = Number.parseFloat(value.replace(',', '.'));
      if (!(seconds >= 0 && Number.isFinite(seconds))) continue;
      for (const group of delayed) group.crawlDelay = Math.max(group.crawlDelay ?? 0, seconds);
    } else {
      afterRule = true;
      if (value) for (const group of ruled) group.rules.push(ruleOf(value, field === 'allow'));
    }
  }

  const { rules, crawlDelay } = own.named ? own : anyone;
  rules.sort((a, b) => b.length - a.length || Number(b.allowed) - Number(a.allowed));
  return { check: (url) => check(rules, url), crawlDelay, sitemaps: [...sitemaps] };
}

/** Values hold a byte in each character, so that a rule in any charset matches the same bytes in a URL. */
function* records(bytes: Uint8Array): Generator<[Field, string]> {
  const utf16 = { fffe: 'utf-16le', feff: 'utf-16be' }[Buffer.from(bytes.subarray(0, 2)).toString('hex')];
  const utf8 = utf16 ? Buffer.from(new TextDecoder(utf16).decode(bytes)) : Buffer.from(bytes);
  const text = utf8.toString('latin1').replace(/^\xef(?:\xbb\xbf?)?/, '');
  for (const raw of text.split(/[\r\n]+/)) {
    const line = trimmed(raw.split('#', 1)[0] ?? '');
    for (const [field, name] of FIELDS) {
      const match = name.exec(line);
      if (match) yield [field, trimmed(line.slice(match[0].length))];
    }
  }
}

/** `String.trim` would also take the byte A0, which ends many UTF-8 characters. */
function trimmed(bytes: string): string {
  let start = 0;
  let end = bytes.length;
  while (start < end && bytes.charCodeAt(start) <= 32) start++;
  while (end > start && bytes.charCodeAt(end - 1) <= 32) end--;
  return bytes.slice(start, end);
}

function asText(bytes: string): string {
  return Buffer.from(bytes, 'latin1').toString();
}

function productToken(name: string): string {
  return /^(?:\*(?!\S)|[\w.-]*)/.exec(name.trim())?.[0].toLowerCase() ?? '';
}

/** One spelling for rules and URLs. A literal `*` or `$` is escaped, which is how a rule names it. */
function comparable(bytes: string): string {
  return tidyEscapes(bytes).replace(/[^\w.~!&()+,;=:@/?%-]/g, escapeByte);
}

function ruleOf(value: string, allowed: boolean): Rule {
  const anchored = value.endsWith('$');
  const parts = (anchored ? value.slice(0, -1) : value).split(/\*+/).map(comparable);
  return { allowed, value, parts, anchored, length: parts.join('*').length + Number(anchored) };
}

/** Taking the earliest place for each part is never wrong, so nothing is tried twice. */
function matches({ parts, anchored }: Rule, path: string): boolean {
  let at = 0;
  for (let i = 0; i < parts.length; i++) {
    const part = parts[i] as string;
    if (i === 0) {
      if (!path.startsWith(part)) return false;
    } else if (anchored && i === parts.length - 1) {
      return path.length - part.length >= at && path.endsWith(part);
    } else {
      at = path.indexOf(part, at);
      if (at < 0) return false;
    }
    at += part.length;
  }
  return !anchored || at === path.length;
}

function check(rules: readonly Rule[], url: string): ReturnType<RobotsRules['check']> {
  if (rules.length === 0) return { allowed: true };
  const target = url.replace(/^[a-z]+:\/\/[^/?#]*\/?|#.*/gis, '');
  const path = comparable(Buffer.from(`/${target}`).toString('latin1'));
  const rule = path === '/robots.txt' ? undefined : rules.find((candidate) => matches(candidate, path));
  if (!rule) return { allowed: true };
  return { allowed: rule.allowed, rule: `${rule.allowed ? 'Allow' : 'Disallow'}: ${asText(rule.value)}` };
}
