// The entries of `fetch.accounts`, such as `http://me:secret@wiki.example.com:8080?realm=Staff`.
import { type Kind, listOf, matching } from './kinds.ts';

export interface AccountEntry {
  /** Each stands for its secure twin too. */
  protocol: string;
  /** Percent-encoded, and with any `${NAME}`, as is the password. */
  user: string;
  password: string;
  /** Undefined: that of any seed. */
  host: string | undefined;
  port: number | undefined;
  realm: string | undefined;
  scheme: string | undefined;
}

const ENTRY = /^(http|ftp):\/\/([^\s:@]+)(?::(\S*))?@(\[[\da-f:]+\]|[^\s:@/?#]+)(?::(\d{1,5}))?\/?(?:\?([^@]*))?$/i;
const CONDITION = /^(?:realm=.+|scheme=(?:basic|digest))$/s;
const EXPECTED = 'a list like ["http://user:password@host:port?realm=Staff&scheme=digest", "ftp://user:password@*"]';

/** Undefined if the text is not an entry. */
export function parseAccount(text: string): AccountEntry | undefined {
  const [, protocol, user, password = '', written, port, query] = ENTRY.exec(text) ?? [];
  const host = written && URL.parse(`http://${written}`)?.hostname;
  const conditions = new URLSearchParams(query);
  if (!host || (host !== '*' && host.includes('*')) || Number(port) > 65_535) return undefined;
  if (![...conditions].every((pair) => CONDITION.test(pair.join('=')))) return undefined;
  return {
    protocol: protocol.toLowerCase(),
    user,
    password,
    host: host === '*' ? undefined : host,
    port: port ? Number(port) : undefined,
    realm: conditions.get('realm') ?? undefined,
    scheme: conditions.get('scheme') ?? undefined,
  };
}

const shaped = matching(EXPECTED, ENTRY);
const entry: Kind<string> = {
  ...shaped,
  read(raw) {
    const text = shaped.read(raw);
    return text && parseAccount(text) ? text : undefined;
  },
};

export const accounts: Kind<string[], readonly string[]> = {
  ...listOf(entry, EXPECTED),
  conceal: (entries) => entries.map((text) => text.replace(/\/\/.*@/, '//***@')),
};
