// Freshet's index with no store behind it, fed through `apply`.
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { indexEngine } from './freshet.mjs';
import { load, settings } from './product.mjs';
import { scratchFolder } from './script.mjs';
import { timeQueries } from './timing.mjs';

const { openEmbeddedIndex } = await load('index/embedded/embedded-index.js');

/** As many documents as the indexer sends at most. */
export const BULK_BATCH = 2048;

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
    /** Leaves the file as the end of an import does. */
    async reopen() {
      await index.close();
      index = open();
    },
    /** The file's size once its write-ahead log is taken in, with free pages and any merge under way. */
    bytes() {
      const db = new Database(path, { readonly: true });
      const bytes = db.pragma('page_count', { simple: true }) * db.pragma('page_size', { simple: true });
      db.close();
      return bytes;
    },
    close: () => index.close(),
  };
}
