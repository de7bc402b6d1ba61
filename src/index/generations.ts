import type { SearchIndex } from './search-index.ts';

/** Indexes by number, so that a new one can be built while the one before it answers. */
export interface Generations {
  /** Makes it if it is not there. */
  open(generation: number): SearchIndex;
  /** Deletes all the earlier ones. Whoever is still reading one can finish. */
  dropBefore(generation: number): Promise<void>;
  close(): Promise<void>;
}
