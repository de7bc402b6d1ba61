import { Parser } from 'htmlparser2';
import { utf16Of } from '../media-type.ts';
import { damaged } from '../unreadable.ts';

export type Attributes = Record<string, string | undefined>;

/** Names come without their prefix, which differs between writers. */
export interface XmlVisitor {
  /** `skip` passes over the element's content and its end. */
  open?:
    | ((name: string, attributes: Attributes) => 'skip' | undefined)
    | ((name: string, attributes: Attributes) => void);
  text?(text: string): void;
  close?(name: string): void;
}

const CHUNK_BYTES = 2 ** 18;
const MAX_DEPTH = 512;

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** A prefixed `id` is a relationship's, and may stand beside a plain one, so it is also given as `rid`. */
function localAttributes(written: Record<string, string>): Attributes {
  const attributes: Attributes = written;
  for (const key of Object.keys(written)) {
    if (!key.includes(':') || key.startsWith('xmlns')) continue;
    if (key.endsWith(':id')) attributes.rid = written[key];
    attributes[localName(key)] ??= written[key];
  }
  return attributes;
}

/** One streaming pass, which expands no entity of the file's own. False if the XML stops short of its end. */
export function walkXml(bytes: Uint8Array | undefined, visitor: XmlVisitor): boolean {
  if (!bytes) return false;
  let [depth, skippedAt] = [0, 0];
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        if (++depth > MAX_DEPTH) throw damaged(`its elements are nested more than ${MAX_DEPTH} deep`);
        if (!skippedAt && visitor.open?.(localName(name), localAttributes(attributes)) === 'skip') skippedAt = depth;
      },
      ontext(text) {
        if (!skippedAt) visitor.text?.(text);
      },
      onclosetag(name) {
        if (!skippedAt) visitor.close?.(localName(name));
        if (depth-- === skippedAt) skippedAt = 0;
      },
    },
    { xmlMode: true },
  );
  const decoder = new TextDecoder(utf16Of(bytes) ?? 'utf-8');
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
    parser.write(decoder.decode(bytes.subarray(at, at + CHUNK_BYTES), { stream: true }));
  }
  const isWhole = depth === 0 && bytes.length > 0;
  parser.end();
  return isWhole;
}

/** The attributes of each element of a name. */
export function elementsNamed(bytes: Uint8Array | undefined, wanted: string): Attributes[] {
  const found: Attributes[] = [];
  walkXml(bytes, { open: (name, attributes) => void (name === wanted && found.push(attributes)) });
  return found;
}

/** The texts of the elements that hold nothing else, by name. For small parts, such as metadata. */
export function leafTexts(bytes: Uint8Array | undefined): Map<string, string[]> {
  const leaves = new Map<string, string[]>();
  let text = '';
  walkXml(bytes, {
    open(name) {
      text = '';
      return name === 'body' ? 'skip' : undefined;
    },
    text(more) {
      text += more;
    },
    close(name) {
      if (text.trim()) (leaves.get(name) ?? leaves.set(name, []).get(name))?.push(text.trim());
      text = '';
    },
  });
  return leaves;
}
