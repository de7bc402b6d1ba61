/** One number for each document of a segment. A missing date is minus infinity. */
export type Column = Uint8Array | Uint16Array | Uint32Array | Float64Array;

export const COLUMN_NAMES = ['id', 'length', 'link', 'date', 'keywords'] as const;
export type ColumnName = (typeof COLUMN_NAMES)[number];
export type Columns = Record<ColumnName, Float64Array>;

/** Bytes a value. A column of width 0 holds only missing values. */
export type ColumnWidth = 0 | 1 | 2 | 4 | 8;

const TYPES = { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array, 8: Float64Array };

export function emptyColumns(documents: number): Columns {
  const column = (): Float64Array => new Float64Array(documents);
  return { id: column(), length: column(), link: column(), date: column(), keywords: column() };
}

/** The values in the narrowest type that holds them all, so that reading needs no decoding. */
export function encodeColumn(values: Float64Array): { width: ColumnWidth; bytes: Uint8Array } {
  let largest = -Infinity;
  let areCounts = true;
  for (let index = 0; index < values.length; index++) {
    largest = Math.max(largest, values[index]);
    areCounts &&= values[index] >>> 0 === values[index];
  }
  if (largest === -Infinity) return { width: 0, bytes: new Uint8Array(0) };
  const width = !areCounts ? 8 : largest > 0xffff ? 4 : largest > 0xff ? 2 : 1;
  const narrow = new TYPES[width](values.length);
  narrow.set(values);
  return { width, bytes: new Uint8Array(narrow.buffer) };
}

export function decodeColumn(bytes: Uint8Array, width: ColumnWidth, documents: number): Column {
  if (width === 0) return new Float64Array(documents).fill(-Infinity);
  const aligned = bytes.byteOffset % width === 0 ? bytes : bytes.slice();
  return new TYPES[width](aligned.buffer as ArrayBuffer, aligned.byteOffset, documents);
}
