import { BLOCK_SIZE, Block } from './block.ts';
import { ByteReader, NO_BYTES } from './bytes.ts';
import { readPositions } from './positions.ts';
import type { StreamReader } from './streams.ts';

/** The document that a cursor stands on when it has run out. */
export const END = 0x3fffffff;

/** A block's highest impact is kept as a whole number, where this stands for the highest that there can be. */
export const IMPACT_STEPS = 16_000;

/** The first number of a term's value in the dictionary. */
export function entryHead(count: number, hasPositions: boolean, isInline: boolean): number {
  return count * 4 + (hasPositions ? 2 : 0) + (isInline ? 1 : 0);
}

/** The number of postings in a dictionary entry. The reader stays where it is. */
export function countIn(entry: ByteReader): number {
  const { at } = entry;
  const head = entry.number();
  entry.at = at;
  return head >> 2;
}

export interface ListStreams {
  postings: StreamReader;
  positions: StreamReader;
}

/** One term's postings in one segment: its dictionary entry, and its table of blocks. */
export class PostingList {
  readonly count: number;
  readonly hasPositions: boolean;
  /** The dictionary page that holds a short list, and where. */
  readonly inline: Uint8Array | undefined;
  readonly inlineAt: number;
  readonly streams: ListStreams;
  /** For each block. A short list counts as one block that could hold anything. */
  readonly lastDocuments: number[] = [];
  readonly highestImpacts: number[] = [];
  /** Where each block starts, and the last one ends. */
  readonly postingOffsets: number[] = [];
  readonly positionOffsets: number[] = [];

  constructor(entry: ByteReader, streams: ListStreams) {
    const head = entry.number();
    this.count = head >> 2;
    this.hasPositions = (head & 2) !== 0;
    this.inline = head & 1 ? entry.bytes : undefined;
    this.inlineAt = entry.at;
    this.streams = streams;
    if (this.inline) {
      this.lastDocuments.push(END - 1);
      this.highestImpacts.push(IMPACT_STEPS);
    } else this.#readTable(entry);
  }

  #readTable(entry: ByteReader): void {
    let postings = entry.number();
    let positions = entry.number();
    const table = new ByteReader(this.streams.postings.read(postings + entry.number(), entry.number()));
    this.postingOffsets.push(postings);
    this.positionOffsets.push(positions);
    for (let last = -1; table.at < table.bytes.length; ) {
      last += table.number();
      postings += table.number();
      positions += table.number();
      this.lastDocuments.push(last);
      this.postingOffsets.push(postings);
      this.positionOffsets.push(positions);
      this.highestImpacts.push(table.number());
    }
  }
}

/** Moves forward through a list. It decodes a block only when it lands in it, and frequencies only when asked. */
export class PostingCursor {
  document = -1;
  /** The current posting's place in `block`. */
  index = 0;
  blockNumber = -1;
  list: PostingList;
  readonly block: Block;
  /** After `locatePositions`, it stands at the current posting's positions. */
  readonly positions = new ByteReader();
  #bytes = NO_BYTES;
  /** Where the block ends in its bytes; 0 until its frequencies are read. */
  #blockEnd = 0;
  /** The posting whose positions were found last, or -1, and where they start and end. */
  #located = -1;
  #locatedStart = 0;
  #locatedEnd = 0;

  /** A cursor that will be moved to other lists needs the capacity of a whole block. */
  constructor(list: PostingList, capacity = Math.min(list.count, BLOCK_SIZE)) {
    this.list = list;
    this.block = new Block(capacity);
  }

  restart(list: PostingList): void {
    this.list = list;
    this.document = this.blockNumber = -1;
    this.index = this.block.count = 0;
  }

  /** Moves to the first document at or after the target. */
  advance(target: number): number {
    if (this.document >= target) return this.document;
    const { block } = this;
    const { documents } = block;
    if (block.count === 0 || documents[block.count - 1] < target) {
      const { lastDocuments } = this.list;
      let number = this.blockNumber + 1;
      while (number < lastDocuments.length && lastDocuments[number] < target) number++;
      if (number < lastDocuments.length) this.#load(number);
      if (number >= lastDocuments.length || documents[block.count - 1] < target) {
        this.document = END;
        return END;
      }
    }
    let { index } = this;
    while (documents[index] < target) index++;
    this.index = index;
    this.document = documents[index];
    return this.document;
  }

  /** The current block, with its frequencies. */
  frequencies(): Block {
    if (this.#blockEnd === 0) {
      this.#blockEnd = this.block.readFrequencies(this.#bytes, this.list.inline ? this.list.inlineAt : 0);
    }
    return this.block;
  }

  /** Points `positions` at the current posting's, and returns where they end. Only for a list that has them. */
  locatePositions(): number {
    const { positions, list, blockNumber } = this;
    if (this.#located < 0) {
      if (list.inline) {
        this.frequencies();
        positions.bytes = list.inline;
      } else {
        const start = list.positionOffsets[blockNumber];
        positions.bytes = list.streams.positions.read(start, list.positionOffsets[blockNumber + 1] - start);
      }
      this.#locatedEnd = list.inline ? this.#blockEnd : 0;
    }
    for (; this.#located < this.index; this.#located++) {
      positions.at = this.#locatedEnd;
      const length = positions.number();
      this.#locatedStart = positions.at;
      this.#locatedEnd = positions.at + length;
    }
    positions.at = this.#locatedStart;
    return this.#locatedEnd;
  }

  /** The current posting's first positions, in an array of their own. */
  copyPositions(most: number): Int32Array {
    const end = this.locatePositions();
    const into = new Int32Array(Math.min(most, end - this.positions.at));
    const count = readPositions(this.positions, end, into);
    return count === into.length ? into : into.subarray(0, count);
  }

  #load(number: number): void {
    const { inline, inlineAt, count, lastDocuments, postingOffsets, streams } = this.list;
    this.#bytes =
      inline ?? streams.postings.read(postingOffsets[number], postingOffsets[number + 1] - postingOffsets[number]);
    const size = Math.min(BLOCK_SIZE, count - number * BLOCK_SIZE);
    this.block.readDocuments(this.#bytes, inline ? inlineAt : 0, size, number === 0 ? -1 : lastDocuments[number - 1]);
    this.blockNumber = number;
    this.index = this.#blockEnd = 0;
    this.#located = -1;
  }
}
