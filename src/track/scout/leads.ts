import { normalizeUrl } from '../../url/normalize.ts';
import { originOf } from '../../url/scope.ts';

/** The addresses that a run has met: how each was written, and whether it may be private. */
export class Leads {
  readonly #named: ReadonlySet<string>;
  readonly #namedOrigins: ReadonlySet<string>;
  readonly #met = new Map<string, { written: string; private: boolean }>();

  /** `named` are the normalised URLs that the operator gave. */
  constructor(named: readonly string[]) {
    this.#named = new Set(named);
    this.#namedOrigins = new Set(named.map(originOf));
  }

  /** Notes a link on a private or a public page. Gives its one spelling, or nothing if it is not on the web. */
  meet(written: string, onPrivatePage: boolean): string | undefined {
    const url = normalizeUrl(written);
    if (!url || url.startsWith('file:')) return undefined;
    const isBare = written.startsWith(`${originOf(url)}/`) && !written.includes('#');
    const isPrivate = onPrivatePage || this.#met.get(url)?.private === true;
    this.#met.set(url, { written: isBare ? written : url, private: isPrivate });
    return url;
  }

  /** A download may need the session id or the signature that normalising spoils. */
  written(url: string): string {
    return this.#met.get(url)?.written ?? url;
  }

  /** What no page led to is a guess, such as the home page, and is trusted only on a site that the operator named. */
  mayBePrivate(url: string): boolean {
    return this.#named.has(url) || (this.#met.get(url)?.private ?? this.#namedOrigins.has(originOf(url)));
  }
}
