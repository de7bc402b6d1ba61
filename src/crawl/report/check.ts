import { messageOf } from '../../config/errors.ts';
import type { SearchIndex } from '../../index/search-index.ts';
import type { Db } from '../../store/bulk.ts';
import { lastChange } from '../../store/change-log.ts';
import type { Store } from '../../store/store.ts';
import { loggedDocuments, verifyStore } from '../../store/verify.ts';

const BATCH = 10_000;
const MEND = 'Run `freshet reindex`.';

/** Compares the documents whose latest change the index has taken in. One that is only behind is not damaged. */
async function disagreements(db: Db, { position, ids }: { position: number; ids: number[] }): Promise<string[]> {
  if (position > (await lastChange(db))) return [`The index is ahead of the store. ${MEND}`];
  const stray = new Set(ids);
  let missing = 0;
  for (let rows = await loggedDocuments(db, 0, BATCH); rows.length > 0; ) {
    for (const { id, seq, shown } of rows) {
      if (seq > position) stray.delete(id);
      else if (shown && !stray.delete(id)) missing += 1;
    }
    rows = await loggedDocuments(db, rows.at(-1)?.id as number, BATCH);
  }
  return [
    ...(missing > 0 ? [`The index lacks ${missing} of the store's documents. ${MEND}`] : []),
    ...(stray.size > 0 ? [`The index has ${stray.size} documents that the store does not show. ${MEND}`] : []),
  ];
}

async function indexProblems(store: Store, index: SearchIndex): Promise<string[]> {
  const damage = await index.verify();
  if (damage.length > 0) return damage;
  // The index first: the store is then at least as new.
  const contents = await index.contents();
  return store.read(({ db }) => disagreements(db, contents));
}

export async function checkData(store: Store, index: SearchIndex): Promise<{ ok: boolean; problems: string[] }> {
  const named = (error: unknown): string[] => [messageOf(error)];
  const ofStore = await store.read(({ db }) => verifyStore(db)).catch(named);
  const problems = [...new Set([...ofStore, ...(await indexProblems(store, index).catch(named))])];
  return { ok: problems.length === 0, problems };
}
