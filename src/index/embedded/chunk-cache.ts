import type { ReadChunk, StreamName } from './streams.ts';

interface Entry {
  bytes: Uint8Array;
  isUsed: boolean;
  /** The stream's entries, and this one's place among them. */
  stream: (Entry | undefined)[];
  number: number;
}

const ENTRY_BYTES = 256;

/** Keeps chunks up to a size. The oldest goes first, unless it was used since its last turn. */
export class ChunkCache {
  readonly #mostBytes: number;
  /** Oldest first. */
  readonly #entries = new Set<Entry>();
  #bytes = 0;

  constructor(mostBytes: number) {
    this.#mostBytes = mostBytes;
  }

  /** One segment's chunks, read through the cache. */
  through(read: ReadChunk): ReadChunk {
    const streams = new Map<StreamName, Entry['stream']>();
    return (name, number) => {
      const stream = streams.get(name) ?? [];
      const entry = stream[number];
      if (entry) {
        entry.isUsed = true;
        return entry.bytes;
      }
      const bytes = read(name, number);
      streams.set(name, stream);
      // A gap would make V8 keep the array as a hash table.
      while (stream.length < number) stream.push(undefined);
      this.#add({ bytes, isUsed: false, stream, number });
      return bytes;
    };
  }

  #add(added: Entry): void {
    this.#bytes += added.bytes.length + ENTRY_BYTES;
    for (const entry of this.#entries) {
      if (this.#bytes <= this.#mostBytes) break;
      this.#entries.delete(entry);
      if (entry.isUsed) {
        entry.isUsed = false;
        this.#entries.add(entry);
      } else {
        entry.stream[entry.number] = undefined;
        this.#bytes -= entry.bytes.length + ENTRY_BYTES;
      }
    }
    added.stream[added.number] = added;
    this.#entries.add(added);
  }
}
