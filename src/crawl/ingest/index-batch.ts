import type { IndexBatch, IndexDocument } from '../../index/search-index.ts';
import { changesAfter } from '../../store/change-log.ts';
import { loadShown } from '../../store/documents.ts';
import type { Store } from '../../store/store.ts';
import type { StoredDocument } from '../../store/stored-document.ts';

const MAX_CHANGES = 2048;
const MAX_CHARACTERS = 4_000_000;
const LOADED_AT_ONCE = 32;

function indexDocumentOf(document: StoredDocument): IndexDocument {
  const { id, url, title, anchors, text, extraText, date, linkScore, site, type, lang, tags } = document;
  const keywords = {
    ...document.fields,
    site: site ? [site] : [],
    type: [type],
    lang: lang ? [lang] : [],
    tag: tags,
    feed: document.feeds,
  };
  const description = [document.description, document.author, ...document.categories].filter(Boolean).join('\n');
  return { id, url, title, description, anchors, text, extraText, date, linkScore, keywords };
}

/** The next stretch of the change log, with each document as it is now. One that is newer comes up again. */
export async function batchAfter(store: Store, from: number): Promise<IndexBatch> {
  const changes = await changesAfter(store.db, from, MAX_CHANGES);
  const batch: IndexBatch = { from, to: from, upserts: [], deletes: [] };
  for (let at = 0, characters = 0; at < changes.length && characters < MAX_CHARACTERS; at += LOADED_AT_ONCE) {
    const some = changes.slice(at, at + LOADED_AT_ONCE);
    const ids = some.map(({ documentId }) => documentId);
    // Searches and sockets get a turn between the loads.
    if (at > 0) await new Promise(setImmediate);
    const shown = await store.read(({ db }) => loadShown(db, ids));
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
