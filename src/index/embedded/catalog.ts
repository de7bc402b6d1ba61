import { crc32 } from 'node:zlib';
import { Damage } from './index-errors.ts';
import type { IndexFile } from './index-file.ts';
import { noTombstones, Segment, type Tombstones } from './segment.ts';
import type { SegmentSummary } from './segment-writer.ts';
import type { ReadChunk } from './streams.ts';

export interface SegmentRow extends SegmentSummary {
  id: number;
  deleted: number;
  checksum: number;
  /** The merge that has claimed it. */
  merge: number | null;
}

export interface LiveSegment extends SegmentRow {
  segment: Segment;
  tombstones: Tombstones;
}

/** Random, so that an id is never used again, not even in a new file, and whatever is cached under it stays true. */
export function newSegmentId(): number {
  return Math.floor(Math.random() * 2 ** 52);
}

function checksumOf(id: number, { documents, totalLength, bytes, directoryBytes }: SegmentSummary): number {
  return crc32([id, documents, totalLength, bytes, directoryBytes].join(' '));
}

/** The list of live segments. All its methods are for use within a transaction. */
export class Catalog {
  readonly #file: IndexFile;
  readonly #readerFor: (segment: number) => ReadChunk;
  #known = new Map<number, LiveSegment>();

  constructor(file: IndexFile, readerFor?: (segment: number) => ReadChunk) {
    this.#file = file;
    this.#readerFor = readerFor ?? ((segment) => (stream, number) => file.readChunk(segment, stream, number));
  }

  /** Largest first. */
  rows(): SegmentRow[] {
    return this.#file.rows<SegmentRow>(
      `SELECT id, documents, deleted, total_length AS totalLength, bytes, directory_bytes AS directoryBytes,
       checksum, merge FROM segments ORDER BY documents DESC, id`,
    );
  }

  /** Keeps what has been read of each segment from call to call. The tombstones are shared: copy to change them. */
  segments(): LiveSegment[] {
    const segments = this.rows().map((row): LiveSegment => {
      const known = this.#known.get(row.id);
      if (!known && row.checksum !== checksumOf(row.id, row))
        throw new Damage("a segment's summary fails its checksum");
      const segment = known?.segment ?? new Segment(row, this.#readerFor(row.id));
      // Deletions are never undone, so their count tells whether they have changed.
      if (known?.deleted === row.deleted) return { ...row, segment, tombstones: known.tombstones };
      const tombstones = row.deleted === 0 ? noTombstones(row.documents) : this.#file.readTombstones(row.id);
      return { ...row, segment, tombstones };
    });
    this.#known = new Map(segments.map((live) => [live.id, live]));
    return segments;
  }

  add(id: number, summary: SegmentSummary): void {
    const { documents, totalLength, bytes, directoryBytes } = summary;
    const sql = 'INSERT INTO segments VALUES (?, ?, 0, ?, ?, ?, ?, NULL)';
    this.#file.run(sql, id, documents, totalLength, bytes, directoryBytes, checksumOf(id, summary));
  }

  /** Its chunks are deleted later, a few at a time. */
  retire(id: number): void {
    this.#file.run('DELETE FROM segments WHERE id = ?', id);
    this.#file.run('DELETE FROM tombstones WHERE segment = ?', id);
    this.#file.run('INSERT OR IGNORE INTO garbage VALUES (?)', id);
  }
}
