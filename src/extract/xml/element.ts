import { tagNamed } from '../html/tags.ts';
import { escapeText } from './entities.ts';

export interface XmlElement {
  /** In lower case. It has no prefix in the document's own vocabulary, and the usual one in any other. */
  name: string;
  /** Its name as it is written. */
  written: string;
  /** By their names in lower case. */
  attributes: ReadonlyMap<string, string>;
  children: (XmlElement | string)[];
  /** What its links resolve against. */
  base: string;
  /** `implied` if its end tag was left out, `cut` if the document ends within it. */
  end: 'stated' | 'implied' | 'cut';
}

export function elementsOf(parent: XmlElement | undefined): XmlElement[] {
  return parent?.children.filter((child) => typeof child !== 'string') ?? [];
}

/** The whole children that have one of the names, those of the first name first. */
export function childrenNamed(parent: XmlElement | undefined, ...names: string[]): XmlElement[] {
  const found: XmlElement[] = [];
  for (const name of names) {
    for (const child of parent?.children ?? []) {
      if (typeof child !== 'string' && child.name === name && child.end !== 'cut') found.push(child);
    }
  }
  return found;
}

export function childNamed(parent: XmlElement | undefined, name: string): XmlElement | undefined {
  return childrenNamed(parent, name)[0];
}

export function textWithin(node: XmlElement | string): string {
  return typeof node === 'string' ? node : node.children.map(textWithin).join('');
}

/** Trimmed, and undefined if it is blank. */
export function attributeOf(element: XmlElement | undefined, name: string): string | undefined {
  return element?.attributes.get(name)?.trim() || undefined;
}

/** An element's content as HTML. Its text is either plain, or HTML that was escaped. */
export function markupWithin({ children }: XmlElement, text: 'plain' | 'html'): string {
  let markup = '';
  for (const child of children) {
    if (typeof child === 'string') {
      markup += text === 'plain' ? escapeText(child) : child;
      continue;
    }
    const name = child.name.startsWith('xhtml:') ? child.name.slice('xhtml:'.length) : child.written;
    markup += `<${name}`;
    for (const [key, value] of child.attributes) {
      if (!key.startsWith('xmlns')) markup += ` ${key}="${escapeText(value).replaceAll('"', '&quot;')}"`;
    }
    markup += `>${markupWithin(child, text)}`;
    if (child.end === 'stated' && !tagNamed(name.toLowerCase()).empty) markup += `</${name}>`;
  }
  return markup;
}
