import { hostOf } from '../url/scope.ts';
import { type Db, selectIn } from './bulk.ts';
import { anchorTextsOf, coarseScore } from './inlinks.ts';
import { ReachRows, Rows } from './rows.ts';
import { optionsOf, publicUrlOf } from './sources.ts';
import type { StoredDocument } from './stored-document.ts';
import type { DocumentRow } from './tables.ts';

/** An import has no links to go by, and is taken for a middling page. */
const UNLINKED_SCORE = 0.5;

/** Puts each document together from its parts. */
export async function assemble(db: Db, rows: readonly DocumentRow[]): Promise<Map<number, StoredDocument>> {
  const ids = rows.map(({ id }) => id);
  const [urls, pages, sources] = [
    new Rows(db, 'urls', 'id'),
    new Rows(db, 'pages', 'id'),
    new Rows(db, 'sources', 'id'),
  ];
  const reach = new ReachRows(db);
  await urls.load(ids);
  await pages.load(ids);
  await reach.load(ids);
  await sources.load(ids.flatMap((id) => reach.of(id).map(({ sourceId }) => sourceId)));

  const documents = new Map<number, StoredDocument>();
  for (const { id, firstSeen, changedAt } of rows) {
    const [row, page] = [urls.get(id), pages.get(id)];
    if (!row || !page) continue;
    const own = reach.of(id).flatMap(({ sourceId }) => sources.get(sourceId) ?? []);
    const url = publicUrlOf(row.url, own);
    documents.set(id, {
      id,
      url,
      site: hostOf(url),
      type: page.type,
      lang: page.lang ?? undefined,
      date: page.date ?? undefined,
      title: page.title,
      description: page.description,
      text: page.text,
      extraText: page.extraText,
      headings: JSON.parse(page.headings),
      maxSnippet: page.maxSnippet ?? undefined,
      anchors: anchorTextsOf(row),
      linkScore: own.length > 0 ? coarseScore(row.score) : UNLINKED_SCORE,
      tags: [...new Set(own.flatMap((source) => optionsOf(source).tags ?? []))],
      firstSeen,
      changedAt,
    });
  }
  return documents;
}

/** Those of the documents that search can return. */
export async function loadShown(db: Db, ids: readonly number[]): Promise<Map<number, StoredDocument>> {
  const rows = await selectIn(db, 'documents', 'id', ids);
  return assemble(
    db,
    rows.filter(({ copyOf }) => copyOf === null),
  );
}
