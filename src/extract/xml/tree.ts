import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import type { XmlElement } from './element.ts';
import { entityDecoder, withoutControls } from './entities.ts';
import { usualPrefix } from './namespaces.ts';

export interface TreeOptions {
  /** Where the root element starts. What is before it is read only for its entities. */
  start?: number;
  base?: string;
  /** Elements that hold others even when their end tag is left out. */
  containers?: ReadonlySet<string>;
}

/** Deeper elements become siblings. */
const MAX_DEPTH = 256;
/** A document with more is read as if it were cut there. */
const MAX_ELEMENTS = 500_000;
const LONGEST_BASE = 2048;
const NO_ATTRIBUTES: ReadonlyMap<string, string> = new Map();

/** CDATA, a comment, a processing instruction, or a `<` that starts no tag. */
const NOT_A_TAG =
  /<!\[CDATA\[.*?(?:\]\]>|$)|<!--.*?(?:-->|$)|<\?[^<>]*>|<(?![/!\p{L}_](?:[\w:.-]*\s+[\w:.-]+\s*=|[^<>]*>))/gsu;

/** The tokenizer would read from a stray `<` to the next `>`, and from an unclosed `<?` to the end. */
function withoutStrayMarks(xml: string): string {
  return xml.replace(NOT_A_TAG, (found) => (found === '<' ? '&lt;' : found[1] === '?' ? '' : found));
}

interface Open {
  element: XmlElement;
  /** Its name as an end tag gives it, in lower case. */
  written: string;
  /** The prefixes that it binds, with what each meant before. */
  shadowed: [string, string | undefined][];
}

class TreeBuilder implements TokenizerCallbacks {
  root: XmlElement | undefined;
  private readonly xml: string;
  private readonly options: TreeOptions;
  private readonly decode: (text: string) => string;
  private readonly tokenizer = new Tokenizer({ xmlMode: true, decodeEntities: false }, this);
  private readonly stack: Open[] = [];
  private readonly openCounts = new Map<string, number>();
  /** For each prefix in scope, the usual one of its vocabulary. */
  private readonly prefixes = new Map<string, string | undefined>();
  private readonly ownPrefixes = new Set(['']);
  private elements = 0;
  private written = '';
  private attributes: Map<string, string> | undefined;
  private attribute = '';
  private value = '';

  constructor(xml: string, options: TreeOptions) {
    this.xml = withoutStrayMarks(xml.slice(options.start));
    this.decode = entityDecoder(xml.slice(0, options.start ?? 0));
    this.options = options;
  }

  read(): void {
    this.tokenizer.write(this.xml);
    this.tokenizer.end();
    this.closeTo(0, 'cut');
  }

  private bindPrefixes(): Open['shadowed'] {
    const shadowed: Open['shadowed'] = [];
    for (const [name, uri] of this.attributes ?? NO_ATTRIBUTES) {
      if (name !== 'xmlns' && !name.startsWith('xmlns:')) continue;
      const prefix = name.slice('xmlns:'.length);
      shadowed.push([prefix, this.prefixes.get(prefix)]);
      this.prefixes.set(prefix, usualPrefix(uri));
    }
    return shadowed;
  }

  private restorePrefixes(shadowed: Open['shadowed']): void {
    for (const [prefix, meaning] of shadowed.toReversed()) this.prefixes.set(prefix, meaning);
  }

  private usualName(written: string): string {
    const colon = written.indexOf(':');
    const stated = written.slice(0, Math.max(0, colon));
    const prefix = this.prefixes.get(stated) ?? stated;
    const local = written.slice(colon + 1);
    // RDF only wraps the vocabulary that matters.
    if (!this.root && prefix !== 'rdf') this.ownPrefixes.add(prefix);
    // A `<feed>` is Atom even where only its children say so.
    if (!this.root && local === 'feed') this.ownPrefixes.add('atom');
    return this.ownPrefixes.has(prefix) ? local : `${prefix}:${local}`;
  }

  private baseWithin(outer: string): string {
    const stated = this.attributes?.get('xml:base');
    const base = stated === undefined ? undefined : URL.parse(stated, outer || undefined)?.href;
    return base !== undefined && base.length <= LONGEST_BASE ? base : outer;
  }

  private open(isEmpty: boolean): void {
    const { stack, options } = this;
    const written = this.written.toLowerCase();
    if (stack.length > 1 && stack.at(-1)?.written === written) {
      if (options.containers?.has((stack.at(-1) as Open).element.name)) this.closeTo(stack.length - 1, 'implied');
    }
    const parent = stack.at(-1)?.element;
    const shadowed = this.bindPrefixes();
    const element: XmlElement = {
      name: this.usualName(written),
      written: this.written,
      attributes: this.attributes ?? NO_ATTRIBUTES,
      children: [],
      base: this.baseWithin(parent?.base ?? options.base ?? ''),
      end: 'stated',
    };
    parent?.children.push(element);
    this.root ??= element;
    stack.push({ element, written, shadowed });
    this.openCounts.set(written, (this.openCounts.get(written) ?? 0) + 1);
    if (isEmpty || stack.length > MAX_DEPTH) this.closeTo(stack.length - 1, isEmpty ? 'stated' : 'implied');
    if (++this.elements >= MAX_ELEMENTS) this.tokenizer.pause();
  }

  /** Closes the element at this depth and all within it. */
  private closeTo(depth: number, end: XmlElement['end']): void {
    const closed = this.stack.splice(depth);
    let holder: XmlElement | undefined;
    for (const { element } of closed) {
      element.end = holder && end !== 'cut' ? 'implied' : end;
      const firstChild = element.children.findIndex((child) => typeof child !== 'string');
      if (!holder || end === 'cut' || this.options.containers?.has(element.name)) holder = element;
      // As with `<br>` or `<enclosure>`, what follows an element that was never closed lies beside it.
      else if (firstChild >= 0) for (const child of element.children.splice(firstChild)) holder.children.push(child);
    }
    for (const { written, shadowed } of closed.reverse()) {
      this.openCounts.set(written, (this.openCounts.get(written) as number) - 1);
      this.restorePrefixes(shadowed);
    }
    if (depth === 0) this.tokenizer.pause();
  }

  onclosetag(start: number, end: number): void {
    const name = this.xml.slice(start, end).toLowerCase();
    if (!this.openCounts.get(name)) return;
    const depth = this.stack.findLastIndex(({ written }) => written === name);
    this.closeTo(depth, 'stated');
  }

  onopentagname(start: number, end: number): void {
    this.written = this.xml.slice(start, end);
    this.attributes = undefined;
  }

  onattribname(start: number, end: number): void {
    this.attribute = this.xml.slice(start, end).toLowerCase();
    this.value = '';
  }

  onattribdata(start: number, end: number): void {
    this.value += this.xml.slice(start, end);
  }

  onattribend(): void {
    this.attributes ??= new Map();
    if (!this.attributes.has(this.attribute)) this.attributes.set(this.attribute, this.decode(this.value));
  }

  onopentagend(): void {
    this.open(false);
  }

  onselfclosingtag(): void {
    this.open(true);
  }

  ontext(start: number, end: number): void {
    if (start >= 0) this.stack.at(-1)?.element.children.push(this.decode(this.xml.slice(start, end)));
  }

  oncdata(start: number, end: number, offset: number): void {
    this.stack.at(-1)?.element.children.push(withoutControls(this.xml.slice(start, end - offset)));
  }

  onattribentity(): void {}
  ontextentity(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}
  onend(): void {}
}

/** The first element of XML that may be ill-formed or cut short, in time that grows only with its length. */
export function readTree(xml: string, options: TreeOptions = {}): XmlElement | undefined {
  const builder = new TreeBuilder(xml, options);
  builder.read();
  return builder.root;
}
