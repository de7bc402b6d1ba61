// How an entry of `discovery.engines` is written: `ADDRESS`, or `ADDRESS | Header: value`.
import { UsageError } from './errors.ts';
import { anyText, type Kind, listOf } from './kinds.ts';

export interface SearchEngine {
  /** A SearXNG address, or a template that holds `{searchTerms}`. */
  address: string;
  headers: Record<string, string>;
}

export const TEMPLATE_PARAMETER = /\{([\w:.-]+)(\?)?\}/g;
const FILLED = /^(?:searchTerms|count|startIndex|startPage|language|inputEncoding|outputEncoding)$/;
const HEADER = /^([\w-]+): *([\x20-\x7e]+)$/;
const HIDDEN = '***';

/** No message here may quote the entry, which may hold a key. */
export function engineOf(entry: string): SearchEngine {
  const [written, ...lines] = entry.split(/\s+\|\s*/);
  const address = written.replace(/%7B(searchTerms)%7D/gi, '{$1}');
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address.replace(TEMPLATE_PARAMETER, '1'))) {
    throw new UsageError('an engine is an address that starts with http:// or https://');
  }
  if (/\s/.test(address)) throw new UsageError('write a space in an address as +, and a header as " | Name: value"');
  const unknown = [...address.matchAll(TEMPLATE_PARAMETER)].some(([, name, mayLack]) => !mayLack && !FILLED.test(name));
  if (unknown || (/[{}]|=%s(?:&|$)/.test(address) && !address.includes('{searchTerms'))) {
    throw new UsageError('a template has {searchTerms} for the words; a parameter that OpenSearch lacks must end in ?');
  }
  const headers = lines.map((line) => HEADER.exec(line)?.slice(1));
  if (headers.includes(undefined)) throw new UsageError('write a header as "ADDRESS | Name: value", in ASCII');
  return { address, headers: Object.fromEntries(headers as string[][]) };
}

function concealed(entry: string): string {
  const { address, headers } = engineOf(entry);
  const shown = address
    .replace(/(?<=^\w+:\/\/)[^/?#]*@/, `${HIDDEN}@`)
    .replace(/(?<=[?&][^=&]*(?:key|token|secret|pass|auth|sig|app_?id)[^=&]*=)[^&{]+/gi, HIDDEN);
  return [shown, ...Object.keys(headers).map((name) => `${name}: ${HIDDEN}`)].join(' | ');
}

const entries = listOf(
  anyText('an address'),
  'a list of addresses, each with any headers as in "ADDRESS | Name: value"',
);

export const engines: Kind<string[], readonly string[]> = {
  ...entries,
  read(raw) {
    const list = entries.read(raw);
    for (const entry of list ?? []) engineOf(entry);
    return list;
  },
  conceal: (list) => list.map(concealed),
};
