import type { Errands } from '../../crawl/fetch/errands.ts';
import type { Submission } from './submission.ts';

/** `unknown` while the site gives no answer, and `too-many` once it has been asked for too many keys. */
export type KeyVerdict = 'valid' | 'invalid' | 'unknown' | 'too-many';

const KEPT_MS: Record<KeyVerdict, number> = { valid: 600_000, invalid: 1000, unknown: 1000, 'too-many': 0 };
/** A site is asked for so many keys at once, and then for one more after each rest. */
const BURST = 8;
const REST_MS = 10_000;
const KEY_FILE_BYTES = 4096;
const MAX_KEPT = 10_000;

interface Check {
  verdict: Promise<KeyVerdict>;
  until: number;
}

function keep<V>(map: Map<string, V>, name: string, value: V): void {
  map.delete(name);
  if (map.size >= MAX_KEPT) map.delete(map.keys().next().value as string);
  map.set(name, value);
}

/** Checks IndexNow keys against their sites, without letting made-up keys cost a site many requests. */
export class KeyFiles {
  readonly #errands: Errands;
  readonly #checks = new Map<string, Check>();
  /** These are spared the limit, or anyone could lock a publisher out. */
  readonly #onceValid = new Map<string, true>();
  /** When each site has its whole burst again. */
  readonly #restedAt = new Map<string, number>();

  constructor(errands: Errands) {
    this.#errands = errands;
  }

  check(submission: Submission, mayBePrivate: boolean, signal: AbortSignal): Promise<KeyVerdict> {
    const name = `${submission.key} ${submission.keyUrl}`;
    const known = this.#checks.get(name);
    if (known && known.until > Date.now()) return known.verdict;
    if (!this.#onceValid.has(name) && !this.#mayAsk(new URL(submission.keyUrl).host))
      return Promise.resolve('too-many');
    const check: Check = {
      until: Number.POSITIVE_INFINITY,
      verdict: this.#fetch(submission, mayBePrivate, signal)
        .catch((): KeyVerdict => 'unknown')
        .then((verdict) => {
          check.until = Date.now() + KEPT_MS[verdict];
          if (verdict === 'valid') keep(this.#onceValid, name, true);
          if (verdict === 'invalid') this.#onceValid.delete(name);
          return verdict;
        }),
    };
    keep(this.#checks, name, check);
    return check.verdict;
  }

  #mayAsk(site: string): boolean {
    const restedAt = Math.max(this.#restedAt.get(site) ?? 0, Date.now()) + REST_MS;
    if (restedAt - Date.now() > BURST * REST_MS) return false;
    keep(this.#restedAt, site, restedAt);
    return true;
  }

  async #fetch({ key, keyUrl: url }: Submission, mayBePrivate: boolean, signal: AbortSignal): Promise<KeyVerdict> {
    const answer = await this.#errands.run({
      ...{ url, mayBePrivate, signal, robots: false, urgent: true, accept: 'text/plain,*/*;q=0.8' },
      // A file at the end of a redirect would be the word of somebody else.
      ...{ maxBytes: KEY_FILE_BYTES, maxRedirects: 0 },
    });
    if (answer.ok) return Buffer.from(answer.response.body).toString().trim() === key ? 'valid' : 'invalid';
    return /^(?:http-4(?!08|29)|private-address|.*redirect)/.test(answer.reason) ? 'invalid' : 'unknown';
  }
}
