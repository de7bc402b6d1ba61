// HTTP's own authentication: Basic (RFC 7617) and Digest (RFC 7616).
import { createHash, randomBytes } from 'node:crypto';
import { type Account, basicCredentials, bytesOf } from '../secrets.ts';

export interface Challenge {
  scheme: string;
  parameters: Map<string, string>;
  /** How often its nonce has been used. */
  uses: number;
}

/** Strongest first. */
const HASHES = new Map([
  ['SHA-512-256', 'sha512-256'],
  ['SHA-256', 'sha256'],
  ['MD5', 'md5'],
]);
const PIECE = /([\w-]+)(?:\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s,]*)))?/g;
const MAX_HEADER_LENGTH = 8192;

function challengesIn(header: string): Challenge[] {
  const found: Challenge[] = [];
  for (const [, name, quoted, bare] of header.slice(0, MAX_HEADER_LENGTH).matchAll(PIECE)) {
    const value = quoted?.replace(/\\(.)/g, '$1') ?? bare;
    if (value === undefined) found.push({ scheme: name.toLowerCase(), parameters: new Map(), uses: 0 });
    else found.at(-1)?.parameters.set(name.toLowerCase(), value);
  }
  return found;
}

const algorithmOf = ({ parameters }: Challenge): string =>
  (parameters.get('algorithm') ?? 'MD5').toUpperCase().replace(/-SESS$/, '');

/** The strongest of a 401's challenges that this account can answer. */
export function bestChallenge(headers: readonly string[], account: Account): Challenge | undefined {
  const isMeant = ({ scheme, parameters }: Challenge): boolean =>
    (account.scheme ?? scheme) === scheme &&
    (account.realm === undefined || [account.realm, bytesOf(account.realm)].includes(parameters.get('realm') ?? ''));
  const all = headers.flatMap(challengesIn).filter(isMeant);
  const digests = all.filter(
    ({ scheme, parameters }) => scheme === 'digest' && /\bauth(?!-)/.test(parameters.get('qop') ?? 'auth'),
  );
  const [digest] = [...HASHES.keys()].flatMap((name) => digests.filter((one) => algorithmOf(one) === name));
  return digest ?? all.find(({ scheme }) => scheme === 'basic');
}

export const isStale = ({ parameters }: Challenge): boolean => parameters.get('stale')?.toLowerCase() === 'true';

const quote = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;

/** The `Authorization` header of one request. */
export function answerTo(challenge: Challenge, { user, password }: Account, method: string, uri: string): string {
  if (challenge.scheme === 'basic') return basicCredentials(`${user}:${password}`);
  const { realm = '', nonce = '', qop, opaque, algorithm } = Object.fromEntries(challenge.parameters);
  const hash = (...parts: string[]): string =>
    createHash(HASHES.get(algorithmOf(challenge)) as string)
      .update(parts.join(':'), 'latin1')
      .digest('hex');
  const count = (++challenge.uses).toString(16).padStart(8, '0');
  const ownNonce = randomBytes(16).toString('hex');
  const secret = hash(bytesOf(user), realm, bytesOf(password));
  const key = /-sess$/i.test(algorithm ?? '') ? hash(secret, nonce, ownNonce) : secret;
  const response = hash(key, nonce, ...(qop ? [count, ownNonce, 'auth'] : []), hash(method, uri));
  const quoted = { username: bytesOf(user), realm, nonce, uri, response, ...(opaque !== undefined && { opaque }) };
  return `Digest ${[
    ...Object.entries(quoted).map(([name, value]) => `${name}=${quote(value)}`),
    ...(algorithm ? [`algorithm=${algorithm}`] : []),
    ...(qop ? ['qop=auth', `nc=${count}`, `cnonce="${ownNonce}"`] : []),
  ].join(', ')}`;
}
