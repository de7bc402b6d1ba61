import { messageOf } from '../../config/errors.ts';
import { END } from './block-table.ts';
import { Catalog, type LiveSegment } from './catalog.ts';
import { COLUMN_NAMES } from './columns.ts';
import { Damage, isDamage } from './index-errors.ts';
import type { IndexFile } from './index-file.ts';
import { PostingCursor, PostingList } from './posting-list.ts';
import { isDeleted } from './segment.ts';

/** The ids of the documents that are not deleted, rising. */
export function liveIds(segments: readonly LiveSegment[]): number[] {
  const ids: number[] = [];
  for (const { segment, tombstones } of segments) {
    segment.column('id').forEach((id, document) => {
      if (!isDeleted(tombstones, document)) ids.push(id);
    });
  }
  return Array.from(Float64Array.from(ids).sort());
}

/** Within a transaction: reads everything from the file itself, past any cache, and names the damage. */
export function findDamage(file: IndexFile): string[] {
  const faults = file.faults();
  if (faults.length > 0 || !file.state()) return faults;
  const segments = new Catalog(file).segments();
  for (const live of segments) {
    try {
      readWhole(live);
    } catch (error) {
      if (!isDamage(error)) throw error;
      faults.push(messageOf(error));
    }
  }
  if (faults.length > 0) return faults;
  const twice = liveIds(segments).find((id, index, ids) => id === ids[index + 1]);
  return twice === undefined ? [] : [`document ${twice} is in it twice`];
}

function readWhole(live: LiveSegment): void {
  const { segment, documents, deleted, totalLength } = live;
  for (const name of COLUMN_NAMES) segment.column(name);
  let length = 0;
  for (const value of segment.column('length')) length += value;
  if (length !== totalLength || liveIds([live]).length !== documents - deleted) {
    throw new Damage("a segment's counts are wrong");
  }
  const sets = segment.keywordSets();
  for (const offset of new Set(segment.column('keywords'))) sets.json(offset);
  const streams = segment.listStreams();
  let cursor: PostingCursor | undefined;
  for (const terms = segment.terms(); terms.next(); ) {
    const list = new PostingList(terms.value, streams);
    if (cursor && cursor.block.documents.length >= list.count) cursor.restart(list);
    else cursor = new PostingCursor(list);
    let count = 0;
    for (; cursor.advance(cursor.document + 1) < documents; count++) {
      if (list.hasPositions) cursor.locatePositions();
    }
    if (count !== list.count || cursor.document !== END) throw new Damage("a term's list has the wrong length");
  }
}
