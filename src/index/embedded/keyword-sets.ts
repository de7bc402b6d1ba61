import type { IndexDocument } from '../search-index.ts';
import type { StreamReader, StreamWriter } from './streams.ts';

type Keywords = IndexDocument['keywords'];

const LENGTH_BYTES = 4;
/** Past this many characters of different sets, new ones are no longer remembered, which bounds a merge's memory. */
const REMEMBERED_CHARACTERS = 4_000_000;

/** Writes each document's keywords as JSON. Most documents share theirs with many others, and share one record. */
export class KeywordSetWriter {
  readonly #stream: StreamWriter;
  readonly #offsets = new Map<string, number>();
  #remembered = 0;

  constructor(stream: StreamWriter) {
    this.#stream = stream;
  }

  /** Returns where the set is. */
  add(json: string): number {
    const known = this.#offsets.get(json);
    if (known !== undefined) return known;
    const { offset, buffer } = this.#stream;
    const record = Buffer.allocUnsafe(LENGTH_BYTES + Buffer.byteLength(json));
    record.writeUInt32LE(record.write(json, LENGTH_BYTES));
    buffer.copy(new Uint8Array(record.buffer, record.byteOffset, record.length), 0, record.length);
    this.#stream.cut();
    this.#remembered += json.length;
    if (this.#remembered < REMEMBERED_CHARACTERS) this.#offsets.set(json, offset);
    return offset;
  }
}

const decoder = new TextDecoder();

export class KeywordSetReader {
  readonly #stream: StreamReader;

  constructor(stream: StreamReader) {
    this.#stream = stream;
  }

  json(offset: number): string {
    const length = Buffer.from(this.#stream.read(offset, LENGTH_BYTES)).readUInt32LE();
    return decoder.decode(this.#stream.read(offset + LENGTH_BYTES, length));
  }

  /** The values of each of these fields, as the document spells and orders them. */
  values(offset: number, fields: readonly string[]): string[][] {
    const keywords = JSON.parse(this.json(offset)) as Keywords;
    return fields.map((field) => (Object.hasOwn(keywords, field) ? keywords[field] : []));
  }
}
