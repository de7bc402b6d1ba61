import type { FetchResponse } from '../protocol.ts';

const MAX_BYTES = 64 * 2 ** 20;
const MAX_SCRIPTS = 2000;
const LIFE_MS = 600_000;

/** The pages of a site share their scripts, and each request for one would cost a pause. */
export class ScriptCache {
  readonly #scripts = new Map<string, { response: FetchResponse; until: number }>();
  #bytes = 0;

  get(key: string): FetchResponse | undefined {
    const entry = this.#scripts.get(key);
    return entry && entry.until > Date.now() ? entry.response : undefined;
  }

  set(key: string, response: FetchResponse): void {
    this.#drop(key);
    this.#scripts.set(key, { response, until: Date.now() + LIFE_MS });
    this.#bytes += response.body.length;
    for (const oldest of this.#scripts.keys()) {
      if (this.#bytes <= MAX_BYTES && this.#scripts.size <= MAX_SCRIPTS) break;
      this.#drop(oldest);
    }
  }

  #drop(key: string): void {
    this.#bytes -= this.#scripts.get(key)?.response.body.length ?? 0;
    this.#scripts.delete(key);
  }
}
