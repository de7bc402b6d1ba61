// How a download compares with the edition before it.
import type { EditionRow } from '../../store/track-tables.ts';

type Compared = Pick<EditionRow, 'sha256' | 'cellsHash' | 'size' | 'format'>;

const FAR_IN_SIZE = 3;
/** Between small files a large ratio means little. */
const NEAR_IN_BYTES = 512;

/** The one place that decides whether a download is a new edition. A workbook that was only saved again is none. */
export function isSameContent(last: Compared, next: Compared): boolean {
  const hasSameCells = last.cellsHash !== null && last.cellsHash === next.cellsHash && last.format === next.format;
  return last.sha256 === next.sha256 || hasSameCells;
}

/** What is odd about a new edition, if anything. */
export function oddityOf(last: Compared, next: Compared): string | null {
  const [smaller, larger] = [Math.min(last.size, next.size), Math.max(last.size, next.size)];
  const oddities = [
    last.format !== next.format && `its type is ${next.format}, and was ${last.format}`,
    larger > smaller * FAR_IN_SIZE &&
      larger - smaller > NEAR_IN_BYTES &&
      `its size is ${next.size.toLocaleString('en')} bytes, and was ${last.size.toLocaleString('en')}`,
  ].filter(Boolean);
  return oddities.length > 0 ? `The new edition is unlike the last: ${oddities.join('; ')}.` : null;
}
