import { decodeHTMLAttribute } from 'entities/decode';
import type { Attributes } from '../selector.ts';

/** The attributes of the tag being read, kept as places in the source: few of them are ever asked for. */
export class SourceAttributes implements Attributes {
  source = '';
  /** Four numbers each: where the name starts and ends, and where the value does. */
  private readonly places: number[] = [];
  private size = 0;

  clear(): void {
    this.size = 0;
  }

  addName(start: number, end: number): void {
    const { places, size } = this;
    places[size] = start;
    places[size + 1] = end;
    places[size + 2] = 0;
    places[size + 3] = 0;
    this.size += 4;
  }

  setValue(start: number, end: number): void {
    this.places[this.size - 2] = start;
    this.places[this.size - 1] = end;
  }

  get(name: string): string | undefined {
    const { places, source } = this;
    for (let at = 0; at < this.size; at += 4) {
      const start = places[at] as number;
      if ((places[at + 1] as number) - start !== name.length || !spells(source, start, name)) continue;
      const value = source.slice(places[at + 2], places[at + 3]);
      return value.includes('&') ? decodeHTMLAttribute(value) : value;
    }
    return undefined;
  }
}

/** Whether the source has this lower-case name at `start`, in any case. */
export function spells(source: string, start: number, name: string): boolean {
  for (let i = 0; i < name.length; i++) {
    const code = source.charCodeAt(start + i);
    if ((code >= 0x41 && code <= 0x5a ? code | 0x20 : code) !== name.charCodeAt(i)) return false;
  }
  return true;
}
