import { Cells, type CellValue } from './cells.ts';
import type { Job } from './draft.ts';
import type { Attributes } from './xml-walk.ts';

interface Cell {
  column: number;
  repeats: number;
  value: CellValue;
  shown: string;
}

const countOf = (written: string | undefined): number => Math.max(1, Math.floor(Number(written)) || 1);

/** Places the cells of an OpenDocument spreadsheet, which writes equal neighbours only once. */
export class OdfSheets {
  readonly cells: Cells;
  #row = 0;
  #rowRepeats = 1;
  #column = 0;
  #inRow: Cell[] = [];
  #open: { attributes: Attributes; lines: string[] } | undefined;

  constructor(job: Job) {
    this.cells = new Cells(job);
  }

  open(name: string, attributes: Attributes): void {
    if (name === 'table') {
      this.cells.startSheet(attributes.name ?? '');
      this.#row = 0;
    } else if (name === 'table-row') {
      [this.#rowRepeats, this.#column, this.#inRow] = [countOf(attributes['number-rows-repeated']), 0, []];
    } else if (name.endsWith('table-cell')) this.#open = { attributes, lines: [] };
  }

  /** False if the paragraph lies outside any cell. */
  take(paragraph: string): boolean {
    return this.#open?.lines.push(paragraph) !== undefined;
  }

  close(name: string): void {
    if (name === 'table-row') this.#endRow();
    if (!name.endsWith('table-cell') || !this.#open) return;
    const { attributes, lines } = this.#open;
    const [shown, repeats] = [lines.join('\n'), countOf(attributes['number-columns-repeated'])];
    const stated = attributes['date-value'] ?? attributes['time-value'] ?? attributes['boolean-value'];
    const value = attributes.value === undefined ? (stated ?? shown) : Number(attributes.value);
    if (value !== '') this.#inRow.push({ column: this.#column, repeats, value, shown: shown || String(value) });
    this.#column += repeats;
    this.#open = undefined;
  }

  #endRow(): void {
    const first = this.#row;
    this.#row += this.#rowRepeats;
    for (let row = first; row < this.#row && this.#inRow.length > 0; row++) {
      for (const { column, repeats, value, shown } of this.#inRow) {
        for (let i = 0; i < repeats; i++) if (!this.cells.add(row, column + i, value, () => shown)) return;
      }
    }
  }
}
