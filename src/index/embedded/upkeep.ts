import { Ranking } from '../ranking.ts';
import { type Catalog, newSegmentId } from './catalog.ts';
import type { IndexFile } from './index-file.ts';
import { planConsolidation, planMerge } from './merge-policy.ts';
import { isDeleted, markDeleted, noTombstones } from './segment.ts';
import { SegmentMerge } from './segment-merge.ts';

interface RunningMerge {
  /** Also the id of the segment that it makes. */
  id: number;
  sources: number[];
  bytes: number;
  tookMs: number;
  work: SegmentMerge;
}

/** A merge that has not written for this long is taken for dead. If it does wake, its next write is refused. */
const SILENCE_MS = 60_000;
const MOST_RUNNING = 4;
const CHUNKS_A_SWEEP = 128;

/**
 * Merges segments and deletes their remains, in steps of some ten milliseconds with a transaction each, so that
 * batches can be applied in between, by any process. A merge claims its sources in the file.
 */
export class Upkeep {
  readonly #file: IndexFile;
  readonly #catalog: Catalog;
  /** Smallest first: a long merge waits while the short ones that keep the count down overtake it. */
  #running: RunningMerge[] = [];
  #mergedBytes = 0;
  #mergingMs = 0;

  constructor(file: IndexFile, catalog: Catalog) {
    this.#file = file;
    this.#catalog = catalog;
  }

  get isMerging(): boolean {
    return this.#running.length > 0;
  }

  /** How fast merges have been, in bytes a millisecond. 0 before the first has ended. */
  get pace(): number {
    return this.#mergedBytes / Math.max(1, this.#mergingMs);
  }

  /** False if there was nothing to do. It also starts a merge that is not pressing, if that is at most so large. */
  step(spareBytes = 0): boolean {
    const file = this.#file;
    try {
      const hasSwept = file.writing(() => {
        const state = file.state();
        if (!state) {
          this.#running = [];
          return false;
        }
        this.#reviewClaims();
        this.#start(new Ranking(state.ranking), spareBytes);
        return this.#sweep();
      });
      if (this.#running.length === 0) return hasSwept || file.shrink();
      this.#advance(this.#running[0]);
      return true;
    } catch (error) {
      // The claims lapse by themselves if even this fails.
      this.abandon();
      throw error;
    }
  }

  /** Gives up the running merges. What they wrote becomes garbage. */
  abandon(): void {
    const merges = this.#running.splice(0);
    if (merges.length === 0) return;
    this.#file.writing(() => {
      for (const { id } of merges) if (this.#holds(id)) this.#release(id);
    });
  }

  /** Deletes some garbage or gives back some space, and starts nothing new. False if there was none. */
  tidy(): boolean {
    return this.#file.writing(() => this.#file.state() !== undefined && this.#sweep()) || this.#file.shrink();
  }

  #reviewClaims(): void {
    this.#running = this.#running.filter(({ id }) => this.#holds(id));
    const claims = this.#file.rows<{ id: number; pid: number; alive_at: number }>('SELECT * FROM merges');
    for (const { id, pid, alive_at } of claims) {
      if (Math.abs(Date.now() - alive_at) > SILENCE_MS || !isRunning(pid)) this.#release(id);
    }
  }

  /** Within a write: whether the merge still has its claim, which this renews. */
  #holds(id: number): boolean {
    return this.#file.run('UPDATE merges SET alive_at = ? WHERE id = ?', Date.now(), id) > 0;
  }

  #release(id: number): void {
    this.#file.run('DELETE FROM merges WHERE id = ?', id);
    this.#file.run('UPDATE segments SET merge = NULL WHERE merge = ?', id);
    this.#catalog.retire(id);
  }

  #start(ranking: Ranking, spareBytes: number): void {
    const free = this.#catalog.segments().filter(({ merge }) => merge === null);
    for (const { id, deleted, documents } of free) if (deleted === documents) this.#catalog.retire(id);
    const candidates = free.filter(({ deleted, documents }) => deleted < documents);
    const spare = this.isMerging ? [] : planConsolidation(candidates, spareBytes);
    const sources = spare.length > 0 ? spare : planMerge(candidates);
    const bytes = sources.reduce((sum, source) => sum + source.bytes, 0);
    const wouldWait = this.#running.length > 0 && bytes * 2 > this.#running[0].bytes;
    if (sources.length === 0 || wouldWait || this.#running.length === MOST_RUNNING) return;
    const id = newSegmentId();
    this.#file.run('INSERT INTO merges VALUES (?, ?, ?)', id, process.pid, Date.now());
    for (const source of sources) this.#file.run('UPDATE segments SET merge = ? WHERE id = ?', id, source.id);
    this.#running.unshift({
      id,
      sources: sources.map((source) => source.id),
      bytes,
      tookMs: 0,
      work: new SegmentMerge(sources, ranking),
    });
  }

  #advance(merge: RunningMerge): void {
    const file = this.#file;
    const { id, work } = merge;
    const began = performance.now();
    // While the claim stands, nobody deletes the sources.
    const isDone = file.reading(() => file.value('SELECT 1 FROM merges WHERE id = ?', id) === 1 && work.step());
    const summary = isDone ? work.writer.finish() : undefined;
    file.writing(() => {
      if (!this.#holds(id)) return;
      file.writeChunks(id, work.writer.chunks.splice(0));
      if (!summary) return;
      this.#catalog.add(id, summary);
      this.#replaceSources(merge, summary.documents);
      file.run('DELETE FROM merges WHERE id = ?', id);
    });
    merge.tookMs += performance.now() - began;
    if (!isDone) return;
    this.#running.shift();
    this.#mergedBytes += merge.bytes;
    this.#mergingMs += merge.tookMs;
  }

  /** Carries over the deletions that were made while the merge ran. */
  #replaceSources({ id, sources, work }: RunningMerge, documents: number): void {
    const tombstones = noTombstones(documents);
    let deleted = 0;
    for (const source of this.#catalog.segments().filter(({ merge }) => merge === id)) {
      const numbers = work.numbers[sources.indexOf(source.id)];
      for (let document = 0; document < numbers.length; document++) {
        if (numbers[document] < 0 || !isDeleted(source.tombstones, document)) continue;
        markDeleted(tombstones, numbers[document]);
        deleted++;
      }
      this.#catalog.retire(source.id);
    }
    if (deleted > 0) this.#file.writeTombstones(id, tombstones, deleted);
  }

  #sweep(): boolean {
    const garbage = this.#file.rows<{ segment: number }>('SELECT segment FROM garbage');
    let room = CHUNKS_A_SWEEP;
    for (const { segment } of garbage) {
      const sql = 'DELETE FROM chunks WHERE rowid IN (SELECT rowid FROM chunks WHERE segment = ? LIMIT ?)';
      room -= this.#file.run(sql, segment, room);
      if (room === 0) break;
      this.#file.run('DELETE FROM garbage WHERE segment = ?', segment);
    }
    return garbage.length > 0;
  }
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 only asks.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
