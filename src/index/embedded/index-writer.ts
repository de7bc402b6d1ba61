import { Ranking, rankingRecord } from '../ranking.ts';
import type { IndexBatch } from '../search-index.ts';
import { Catalog, newSegmentId, type SegmentRow } from './catalog.ts';
import { isBusy, isDamage } from './index-errors.ts';
import { IndexFile, type IndexOptions } from './index-file.ts';
import { isDeleted, markDeleted } from './segment.ts';
import { SegmentBuilder } from './segment-builder.ts';
import { Upkeep } from './upkeep.ts';

const LOCK_WAIT_MS = 30_000;
const FILTER_MASK = 0xffff;

interface Connection {
  file: IndexFile;
  catalog: Catalog;
  upkeep: Upkeep;
}

/** All that changes the file. It blocks, so it belongs in a worker thread. */
export class IndexWriter {
  readonly #options: IndexOptions;
  readonly #builder = new SegmentBuilder();
  #connection: Connection | undefined;

  constructor(options: IndexOptions) {
    this.#options = options;
  }

  get upkeep(): Upkeep {
    return this.#connect().upkeep;
  }

  /** Whether it has a file open that is still the index. Upkeep must not bring back one that was dropped. */
  get isConnected(): boolean {
    return this.#connection?.file.isReplaced === false;
  }

  segmentCount(): number {
    return this.#segments().length;
  }

  bytes(): number {
    return this.#segments().reduce((sum, { bytes }) => sum + bytes, 0);
  }

  /** An id that is both upserted and deleted is deleted; of two upserts the later counts. */
  apply({ from, to, upserts, deletes }: IndexBatch): boolean {
    const { file, catalog } = this.#connect();
    const blank = { position: 0, ranking: this.#options.ranking };
    const { position, ranking } = file.reading(() => file.state()) ?? blank;
    if (position !== from) return false;
    const latest = new Map(upserts.map((document) => [document.id, document]));
    const outdated = new Set([...latest.keys(), ...deletes]);
    for (const id of deletes) latest.delete(id);
    const segments = this.#builder.build([...latest.values()], new Ranking(ranking));
    return file.writing(() => {
      const state = file.state();
      // Meanwhile another process may have moved the index on, or emptied it for other weights.
      const now = state ?? blank;
      if (now.position !== from || rankingRecord(now.ranking) !== rankingRecord(ranking)) return false;
      if (!state) file.reset();
      deleteDocuments(file, catalog, outdated);
      for (const { summary, chunks } of segments) {
        const id = newSegmentId();
        file.writeChunks(id, chunks);
        catalog.add(id, summary);
      }
      file.run('UPDATE state SET position = ?', to);
      return true;
    });
  }

  /** Empties the file in place, so that readers go on undisturbed. Only a damaged one is replaced. */
  clear(): void {
    try {
      const { file } = this.#connect();
      file.writing(() => file.reset());
      if (file.faults().length === 0) return;
    } catch (error) {
      if (!isDamage(error)) throw error;
    }
    this.close();
    IndexFile.remove(this.#options.path);
    const { file } = this.#connect();
    file.writing(() => file.reset());
  }

  close(): void {
    this.#connection?.file.close();
    this.#connection = undefined;
  }

  #segments(): SegmentRow[] {
    const { file, catalog } = this.#connect();
    return file.reading(() => (file.state() ? catalog.rows() : []));
  }

  #connect(): Connection {
    if (this.#connection?.file.isReplaced) this.close();
    if (!this.#connection) {
      const file = openForWriting(this.#options);
      const catalog = new Catalog(file);
      this.#connection = { file, catalog, upkeep: new Upkeep(file, catalog) };
    }
    return this.#connection;
  }
}

function openForWriting(options: IndexOptions): IndexFile {
  for (const deadline = Date.now() + LOCK_WAIT_MS; ; ) {
    const file = new IndexFile(options, LOCK_WAIT_MS);
    try {
      file.prepareForWriting();
      return file;
    } catch (error) {
      file.close();
      // When two processes turn on the write-ahead log at once, SQLite refuses one without waiting.
      if (!isBusy(error) || Date.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1 + Math.random() * 10);
    }
  }
}

/** One pass over the ids of all documents; a table of the low bits spares nearly all the look-ups in the set. */
function deleteDocuments(file: IndexFile, catalog: Catalog, ids: ReadonlySet<number>): void {
  const filter = new Uint8Array(FILTER_MASK + 1);
  for (const id of ids) filter[id & FILTER_MASK] = 1;
  for (const live of catalog.segments()) {
    const column = live.segment.column('id');
    let { tombstones, deleted } = live;
    for (let document = 0; document < column.length; document++) {
      const id = column[document];
      if (filter[id & FILTER_MASK] === 0 || !ids.has(id) || isDeleted(tombstones, document)) continue;
      if (tombstones === live.tombstones) tombstones = tombstones.slice();
      markDeleted(tombstones, document);
      deleted++;
    }
    if (deleted > live.deleted) file.writeTombstones(live.id, tombstones, deleted);
  }
}
