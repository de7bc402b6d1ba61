// Several rankings as one.
import { normalizeUrl } from '../../url/normalize.ts';
import { originOf } from '../../url/scope.ts';

/** The usual constant of reciprocal rank fusion: agreement counts for more than one engine's first place. */
const K = 60;
const PER_RANKING = 50;
/** A site's further results wait behind those of all other sites. */
const PER_SITE = 2;

export interface Lead {
  url: string;
  /** 1 for the best. */
  weight: number;
}

export function fuse(rankings: readonly (readonly string[])[], dropParams: readonly string[]): Lead[] {
  const sums = new Map<string, number>();
  for (const ranking of rankings) {
    const urls = new Set(ranking.slice(0, PER_RANKING).flatMap((url) => normalizeUrl(url, dropParams) ?? []));
    for (const [rank, url] of [...urls].filter((one) => one.startsWith('http')).entries())
      sums.set(url, (sums.get(url) ?? 0) + 1 / (K + rank + 1));
  }
  const sorted = [...sums].sort((a, b) => b[1] - a[1]);
  const seen = new Map<string, number>();
  const [first, later]: Lead[][] = [[], []];
  for (const [url, sum] of sorted) {
    const count = seen.get(originOf(url)) ?? 0;
    seen.set(originOf(url), count + 1);
    (count < PER_SITE ? first : later).push({ url, weight: sum / sorted[0][1] });
  }
  return [...first, ...later];
}
