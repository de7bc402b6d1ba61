export interface MergeCandidate {
  documents: number;
  deleted: number;
  bytes: number;
}

/** So many segments of one tier make a merge, and each tier's are so many times the size of the one below. */
const FACTOR = 8;
/** Everything smaller is of the lowest tier. */
const LOWEST_TIER_BYTES = 128 * 1024;
/** These bound the time and the memory of one merge. */
const LARGEST_BYTES = 512 * 1024 * 1024;
const MOST_DOCUMENTS = 2_000_000;
const MOST_DELETED_SHARE = 0.3;
const LOPSIDED = 3;

function liveBytes({ bytes, documents, deleted }: MergeCandidate): number {
  return (bytes * (documents - deleted)) / documents;
}

function tierOf(segment: MergeCandidate): number {
  return Math.max(0, Math.ceil(Math.log(liveBytes(segment) / LOWEST_TIER_BYTES) / Math.log(FACTOR)));
}

/** The segments to merge next: those of the lowest full tier, else one that is much deleted, else none. */
export function planMerge<T extends MergeCandidate>(segments: readonly T[]): T[] {
  const bySize = segments.toSorted((a, b) => liveBytes(a) - liveBytes(b));
  for (let first = 0; first + FACTOR <= bySize.length; first++) {
    const tier = tierOf(bySize[first]);
    if (tierOf(bySize[first + FACTOR - 1]) !== tier) continue;
    const group = asManyAsFit(bySize.slice(first, first + 2 * FACTOR).filter((other) => tierOf(other) === tier));
    if (group.length > 1) return group;
  }
  return bySize.filter(({ deleted, documents }) => deleted > documents * MOST_DELETED_SHARE).slice(0, 1);
}

/**
 * For when no batches are waiting: all the segments up to the largest one that is not much larger than the smaller
 * ones together. Sizes then grow fourfold or more, so a search meets few segments, and a byte is rewritten few times.
 */
export function planConsolidation<T extends MergeCandidate>(segments: readonly T[], mostBytes: number): T[] {
  const bySize = asManyAsFit(
    segments.toSorted((a, b) => liveBytes(a) - liveBytes(b)),
    mostBytes,
  );
  let count = 0;
  let smaller = 0;
  bySize.forEach((segment, at) => {
    if (at > 0 && liveBytes(segment) <= Math.max(LOWEST_TIER_BYTES, smaller * LOPSIDED)) count = at + 1;
    smaller += liveBytes(segment);
  });
  return bySize.slice(0, count);
}

function asManyAsFit<T extends MergeCandidate>(segments: T[], mostBytes = LARGEST_BYTES): T[] {
  let bytes = 0;
  let documents = 0;
  return segments.filter((segment) => {
    bytes += liveBytes(segment);
    documents += segment.documents - segment.deleted;
    return bytes <= Math.min(mostBytes, LARGEST_BYTES) && documents <= MOST_DOCUMENTS;
  });
}
