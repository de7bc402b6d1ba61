const SLAB = 16_384;

let slab = new ArrayBuffer(0);
let used = SLAB;

/** Zeros, cut from a larger buffer: a query needs hundreds of small arrays, and a buffer for each is slow to get. */
export function newIntegers(length: number): Int32Array {
  if (length > SLAB / 8) return new Int32Array(length);
  if (used + length >= SLAB) {
    slab = new ArrayBuffer(SLAB * 4);
    used = 0;
  }
  used += length;
  return new Int32Array(slab, (used - length) * 4, length);
}
