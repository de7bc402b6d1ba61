import { setTimeout as sleep } from 'node:timers/promises';
import { Ranking } from '../ranking.ts';
import { Catalog, type LiveSegment } from './catalog.ts';
import { ChunkCache } from './chunk-cache.ts';
import { isBusy } from './index-errors.ts';
import { IndexFile, type IndexOptions } from './index-file.ts';

/** The index at one moment. It is valid only within `IndexReader.read`. */
export interface Snapshot {
  position: number;
  ranking: Ranking;
  isOutdated: boolean;
  segments: LiveSegment[];
}

const LOCK_WAIT_MS = 30_000;
const CACHE_BYTES = 128 * 1024 * 1024;

/** Reads on the calling thread, and never waits for a lock on it. */
export class IndexReader {
  readonly #options: IndexOptions;
  #file: IndexFile;
  #catalog: Catalog;
  #latest: { version: number | undefined; snapshot: Snapshot } | undefined;
  readonly #cache = new ChunkCache(CACHE_BYTES);

  constructor(options: IndexOptions) {
    this.#options = options;
    this.#file = new IndexFile(options, 0);
    this.#catalog = this.#newCatalog();
  }

  /** Runs `work` on the newest committed state. */
  read<T>(work: (snapshot: Snapshot) => T): Promise<T> {
    return this.readFile(() => work(this.#snapshot()));
  }

  /** Runs `work` in a read transaction. The file is locked only while it is created, recovered or last closed. */
  async readFile<T>(work: (file: IndexFile) => T): Promise<T> {
    for (const deadline = Date.now() + LOCK_WAIT_MS; ; await sleep(5)) {
      try {
        // A file that a rebuild has dropped still answers those who began with it.
        if (this.#file.isReplaced && !this.#file.isDeleted) this.#reopen();
        return this.#file.reading(() => work(this.#file));
      } catch (error) {
        if (!isBusy(error) || Date.now() > deadline) throw error;
      }
    }
  }

  close(): void {
    this.#file.close();
  }

  #reopen(): void {
    const file = new IndexFile(this.#options, 0);
    this.#file.close();
    this.#file = file;
    this.#catalog = this.#newCatalog();
    this.#latest = undefined;
  }

  #newCatalog(): Catalog {
    const file = this.#file;
    return new Catalog(file, (id) => this.#cache.through((stream, number) => file.readChunk(id, stream, number)));
  }

  #snapshot(): Snapshot {
    // As the transaction's first read, this also fixes what the later ones see.
    const version = this.#file.value<number>('PRAGMA data_version');
    if (!this.#latest || this.#latest.version !== version) {
      const state = this.#file.state();
      const { position = 0, ranking = this.#options.ranking, isOutdated = false } = state ?? {};
      const segments = state ? this.#catalog.segments() : [];
      this.#latest = { version, snapshot: { position, ranking: new Ranking(ranking), isOutdated, segments } };
    }
    return this.#latest.snapshot;
  }
}
