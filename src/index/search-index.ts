/** A document as the index is told of it. */
export interface IndexDocument {
  /** A positive safe integer. */
  id: number;
  url: string;
  title: string;
  description: string;
  anchors: string[];
  text: string;
  /** Body text outside the main text; it counts for little. */
  extraText: string;
  /** In milliseconds since 1970. */
  date: number | undefined;
  /** From 0 to 1, in a few coarse steps. */
  linkScore: number;
  /** Exact values to filter and count by: `site`, `type`, `lang`, `tag`. */
  keywords: Record<string, string[]>;
}

/** A stretch of the store's change log. */
export interface IndexBatch {
  /** The position that the index must be at. If it is elsewhere, the batch is refused. */
  from: number;
  to: number;
  /** New documents, and new versions of known ones. */
  upserts: IndexDocument[];
  deletes: number[];
}

export interface SearchIndex {
  /** How far the change log has been applied, by any process. 0 for a new index. */
  position(): Promise<number>;
  /** Applies the batch and moves the position, both or neither. False if the index was not at `from`. */
  apply(batch: IndexBatch): Promise<boolean>;
  /** Empties the index and sets its position to 0. */
  clear(): Promise<void>;
  /** The ids of all documents, rising, with the position that they belong to. */
  contents(): Promise<{ position: number; ids: number[] }>;
  /** Reads the whole index and names what is damaged. */
  verify(): Promise<string[]>;
  close(): Promise<void>;
}
