import { ByteReader, ByteWriter } from './bytes.ts';
import type { StreamReader, StreamWriter } from './streams.ts';

const PAGE_SIZE = 2048;

/** The first term of each page, and where each page starts; the last offset is the dictionary's end. */
export interface PageIndex {
  firstTerms: string[];
  offsets: number[];
}

/** Appends UTF-8, applied to each UTF-16 unit, so that bytes sort as JavaScript's strings do. */
export function encodeTerm(term: string, out: ByteWriter): void {
  out.reserve(term.length * 3);
  const { bytes } = out;
  for (let at = 0; at < term.length; at++) {
    const unit = term.charCodeAt(at);
    if (unit >= 0x800) {
      bytes[out.length++] = 0xe0 | (unit >> 12);
      bytes[out.length++] = 0x80 | ((unit >> 6) & 0x3f);
    } else if (unit >= 0x80) bytes[out.length++] = 0xc0 | (unit >> 6);
    bytes[out.length++] = unit < 0x80 ? unit : 0x80 | (unit & 0x3f);
  }
}

function decodeTerm({ bytes, length }: ByteWriter): string {
  let term = '';
  for (let at = 0; at < length; ) {
    const lead = bytes[at++];
    let unit = lead < 0x80 ? lead : ((lead & 0x1f) << 6) | (bytes[at++] & 0x3f);
    if (lead >= 0xe0) unit = (unit << 6) | (bytes[at++] & 0x3f);
    term += String.fromCharCode(unit);
  }
  return term;
}

function sharedLength(a: ByteWriter, b: ByteWriter): number {
  const most = Math.min(a.length, b.length);
  let shared = 0;
  while (shared < most && a.bytes[shared] === b.bytes[shared]) shared++;
  return shared;
}

export function compareTerms(a: ByteWriter, b: ByteWriter): number {
  const shared = sharedLength(a, b);
  return shared === a.length || shared === b.length ? a.length - b.length : a.bytes[shared] - b.bytes[shared];
}

/** Takes terms in rising order, each with some bytes as its value. */
export class DictionaryWriter {
  readonly #stream: StreamWriter;
  readonly #previous = new ByteWriter();
  readonly #pages: PageIndex = { firstTerms: [], offsets: [] };
  #pageEnd = 0;

  constructor(stream: StreamWriter) {
    this.#stream = stream;
  }

  add(term: ByteWriter, value: ByteWriter): void {
    const { buffer, offset } = this.#stream;
    if (offset >= this.#pageEnd) {
      this.#pages.firstTerms.push(decodeTerm(term));
      this.#pages.offsets.push(offset);
      this.#pageEnd = offset + PAGE_SIZE;
      this.#previous.length = 0;
      this.#stream.cut();
    }
    const shared = sharedLength(this.#previous, term);
    buffer.number(shared);
    buffer.number(term.length - shared);
    buffer.copy(term.bytes, shared, term.length);
    buffer.number(value.length);
    buffer.append(value);
    this.#previous.length = shared;
    this.#previous.copy(term.bytes, shared, term.length);
  }

  finish(): PageIndex {
    this.#pages.offsets.push(this.#stream.offset);
    this.#stream.cut(true);
    return this.#pages;
  }
}

/** Walks the terms in order, from the start or from any term. */
export class DictionaryCursor {
  readonly term = new ByteWriter();
  /** Stands at the current term's value. */
  readonly value = new ByteReader();
  readonly #sought = new ByteWriter();
  readonly #stream: StreamReader;
  readonly #pages: PageIndex;
  #nextPage = 0;
  #nextEntry = 0;

  constructor(stream: StreamReader, pages: PageIndex) {
    this.#stream = stream;
    this.#pages = pages;
  }

  /** False past the last term. */
  next(): boolean {
    const { term, value } = this;
    if (this.#nextEntry >= value.bytes.length) {
      const { offsets } = this.#pages;
      const page = this.#nextPage++;
      if (page >= offsets.length - 1) return false;
      value.point(this.#stream.read(offsets[page], offsets[page + 1] - offsets[page]), 0);
    } else value.at = this.#nextEntry;
    term.length = value.number();
    const suffix = value.number();
    term.copy(value.bytes, value.at, value.at + suffix);
    value.at += suffix;
    const length = value.number();
    this.#nextEntry = value.at + length;
    return true;
  }

  /** Moves to the first term that is not below this one, and says whether it is this one. */
  seek(term: string): boolean {
    const { firstTerms } = this.#pages;
    let low = 0;
    for (let high = firstTerms.length; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if (firstTerms[middle] <= term) low = middle;
      else high = middle;
    }
    this.#nextPage = low;
    this.#nextEntry = this.value.bytes.length;
    this.#sought.length = 0;
    encodeTerm(term, this.#sought);
    while (this.next()) {
      const order = compareTerms(this.term, this.#sought);
      if (order >= 0) return order === 0;
    }
    return false;
  }
}
