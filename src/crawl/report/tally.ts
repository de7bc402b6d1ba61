import type { Note } from '../ingest/record.ts';
import type { CrawlCounts, ReasonCount } from '../reports.ts';

/** Counts a run's outcomes, and every drop and failure by its reason. */
export class Tally {
  readonly #counts: CrawlCounts = { fetched: 0, indexed: 0, unchanged: 0, gone: 0, failed: 0, skipped: 0 };
  readonly #reasons = new Map<string, ReasonCount>();
  readonly #retrying = new Map<string, Note>();
  readonly #began = performance.now();

  add(note: Note): void {
    const { url, outcome, reason, message = '', rule } = note;
    this.#retrying.delete(url);
    if (note.fetched) this.#counts.fetched += 1;
    if (outcome === 'retry') this.#retrying.set(url, note);
    else if (outcome) this.#counts[outcome] += 1;
    if (!reason || (outcome !== 'gone' && outcome !== 'failed' && outcome !== 'skipped')) return;
    const key = `${outcome} ${reason}`;
    const example = { url, message: rule ? `${message} (${rule})` : message };
    const entry = this.#reasons.get(key) ?? { outcome, reason, count: 0, example };
    this.#reasons.set(key, { ...entry, count: entry.count + 1 });
  }

  /** The run is over: what was to be tried again has failed. */
  close(): void {
    for (const note of [...this.#retrying.values()]) this.add({ ...note, outcome: 'failed' });
  }

  seconds(): number {
    return Math.round(performance.now() - this.#began) / 1000;
  }

  counts(): CrawlCounts {
    return { ...this.#counts };
  }

  reasons(): ReasonCount[] {
    return [...this.#reasons.values()].sort((a, b) => b.count - a.count);
  }
}
