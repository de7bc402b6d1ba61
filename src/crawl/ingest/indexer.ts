import type { IndexBatch, IndexDocument, SearchIndex } from '../../index/search-index.ts';
import type { Db } from '../../store/bulk.ts';
import { changesAfter, lastChange } from '../../store/change-log.ts';
import { loadShown } from '../../store/documents.ts';
import type { Lease, Leases } from '../../store/leases.ts';
import type { Store } from '../../store/store.ts';
import type { StoredDocument } from '../../store/stored-document.ts';
import { Bell } from '../bell.ts';

const LEASE = 'indexer';
const MAX_CHANGES = 2048;
const MAX_CHARACTERS = 4_000_000;
const LOADED_AT_ONCE = 32;
const BULK_REST_MS = 1000;
const POLL_MS = 100;

function indexDocumentOf(document: StoredDocument): IndexDocument {
  const { id, url, title, description, anchors, text, extraText, date, linkScore, site, type, lang, tags } = document;
  const keywords = { site: site ? [site] : [], type: [type], lang: lang ? [lang] : [], tag: tags };
  return { id, url, title, description, anchors, text, extraText, date, linkScore, keywords };
}

/** The next stretch of the change log, with each document as it is now. */
async function batchAfter(db: Db, from: number): Promise<IndexBatch> {
  const changes = await changesAfter(db, from, MAX_CHANGES);
  const batch: IndexBatch = { from, to: from, upserts: [], deletes: [] };
  for (let at = 0, characters = 0; at < changes.length && characters < MAX_CHARACTERS; at += LOADED_AT_ONCE) {
    const some = changes.slice(at, at + LOADED_AT_ONCE);
    const ids = some.map(({ documentId }) => documentId);
    const shown = await loadShown(db, ids);
    for (const { documentId, seq } of some) {
      const document = shown.get(documentId);
      if (document) batch.upserts.push(indexDocumentOf(document));
      else batch.deletes.push(documentId);
      characters += document ? document.text.length + document.extraText.length : 0;
      batch.to = seq;
    }
  }
  return batch;
}

/** Keeps the index up with the change log. One process does so at a time; the others wait for it. */
export class Indexer {
  readonly #store: Store;
  readonly #index: SearchIndex;
  readonly #leases: Leases;
  readonly #bell = new Bell();

  constructor(parts: { store: Store; index: SearchIndex; leases: Leases }) {
    this.#store = parts.store;
    this.#index = parts.index;
    this.#leases = parts.leases;
  }

  /** Says that there may be new changes. */
  nudge(): void {
    this.#bell.ring();
  }

  /** Whether the index is at the end of the log. */
  async isCurrent(): Promise<boolean> {
    return (await this.#index.position()) === (await lastChange(this.#store.db));
  }

  /** Empties an index that is ahead of the store, as after a power cut or a restored backup. Comes before any write. */
  async dropIfAhead(): Promise<void> {
    if ((await this.#index.position()) > (await lastChange(this.#store.db))) await this.#index.clear();
  }

  /** Returns when every change made so far can be searched. */
  async catchUp(): Promise<void> {
    const target = await lastChange(this.#store.db);
    const pause = new Bell();
    while (!(await this.#advance(target))) await pause.wait(POLL_MS / 5);
  }

  /** Follows the log until the signal. In `bulk`, where nobody waits for any one page, it gathers for longer. */
  async follow(signal: AbortSignal, pace: 'prompt' | 'bulk'): Promise<void> {
    const rest = new Bell();
    while (!signal.aborted) {
      const began = performance.now();
      await this.#advance(await lastChange(this.#store.db), signal);
      // A short rest lets a busy crawl's changes gather into fewer, larger segments.
      await rest.wait(pace === 'bulk' ? BULK_REST_MS : Math.min(POLL_MS, performance.now() - began), signal);
      await this.#bell.wait(POLL_MS, signal);
    }
  }

  async rebuild(): Promise<void> {
    await this.#index.clear();
    await this.catchUp();
  }

  /** False if the index is short of the target and someone else is at it. */
  async #advance(target: number, signal?: AbortSignal): Promise<boolean> {
    if ((await this.#index.position()) >= target) return true;
    await this.#leases.freeTheDead();
    const lease = (await this.#store.write((batch) => this.#leases.take(batch, [LEASE]))).get(LEASE);
    if (!lease) return false;
    try {
      // The index refuses a batch that does not start at its position, so a stale holder can write nothing.
      for (let from = await this.#index.position(); from < target && !signal?.aborted; ) {
        await this.#index.apply(await this.#store.read(({ db }) => batchAfter(db, from)));
        from = await this.#index.position();
      }
      return true;
    } finally {
      await this.#release(lease);
    }
  }

  async #release(lease: Lease): Promise<void> {
    this.#leases.abandon([lease]);
    await this.#store.write((batch) => this.#leases.release(batch, [lease]));
  }
}
