// Freshet's index with no store behind it, fed through `apply`.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { indexEngine } from './freshet.mjs';
import { load, settings } from './product.mjs';
import { scratchFolder } from './script.mjs';
import { timeQueries } from './timing.mjs';

const { openEmbeddedIndex } = await load('index/embedded/embedded-index.js');

/** As many documents as the indexer sends at most. */
export const BULK_BATCH = 2048;

/** Longer than the index waits before it merges what is not pressing. */
const QUIET_MS = 4000;

const BLANK = { description: '', anchors: [], extraText: '', linkScore: 0 };

function indexDocumentOf({ id, url, title, text, date, site, lang }) {
  const keywords = { site: [site], type: ['text'], lang: [lang], tag: [] };
  return { ...BLANK, id, url, title, text, date: date && Date.parse(date), keywords };
}

export function openBareIndex() {
  const path = join(scratchFolder(), 'index.sqlite');
  const open = () => openEmbeddedIndex({ path, storeId: 'bench', ranking: settings.ranking });
  let index = open();
  let position = 0;
  function observe(read) {
    const db = new Database(path, { readonly: true });
    const seen = read(db);
    db.close();
    return seen;
  }
  /** Their count, and the documents in those that are being merged. */
  const segments = () =>
    observe((db) =>
      db.prepare('SELECT count(*) AS count, total(documents * (merge IS NOT NULL)) AS merging FROM segments').get(),
    );
  return {
    /** Reads each batch while the one before it is applied, as the indexer does. */
    async upsert(batches) {
      let applying = true;
      const applied = async () => {
        if (!(await applying)) throw new Error('the index refused a batch');
      };
      for await (const batch of batches) {
        const upserts = batch.map(indexDocumentOf);
        await applied();
        applying = index.apply({ from: position, to: position + upserts.length, upserts, deletes: [] });
        position += upserts.length;
      }
      await applied();
    },
    time: (classes, warmth) => timeQueries(indexEngine(index), classes, warmth),
    count: async () => (await index.contents()).ids.length,
    async holds(term) {
      const match = { kind: 'phrase', terms: [{ term, offset: 0 }] };
      const { hits } = await index.search({ match, terms: [], sort: 'relevance', offset: 0, limit: 1, countUpTo: 0 });
      return hits.length > 0;
    },
    segments,
    /** Waits until the merges of a quiet index are over. */
    async settle() {
      for (let idle = 0; idle < QUIET_MS; await sleep(200)) idle = segments().merging > 0 ? 0 : idle + 200;
    },
    /** Leaves the file as the end of an import does. */
    async reopen() {
      await index.close();
      index = open();
    },
    /** The file's size once its write-ahead log is taken in, with free pages and any merge under way. */
    bytes: () => observe((db) => db.pragma('page_count', { simple: true }) * db.pragma('page_size', { simple: true })),
    close: () => index.close(),
  };
}
