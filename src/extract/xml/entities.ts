import { decodeHTMLStrict } from 'entities/decode';

const LONGEST_ENTITY = 4096;
/** How many characters a document's own entities may add to it. */
const EXPANSION_BUDGET = 1_000_000;
const DECLARATION = /<!ENTITY\s+([\w.:-]+)\s+(?:"([^"]{0,4096})"|'([^']{0,4096})')/g;
const CONTROLS = /[^\P{Cc}\t\n\r]|[\ufffe\uffff]/gu;

/** Drops the characters that XML forbids. Those from 0x80 to 0x9f are windows-1252 that was taken for Latin-1. */
export function withoutControls(text: string): string {
  return text.replace(CONTROLS, (control) => {
    const code = control.charCodeAt(0);
    const meant = code >= 0x80 && code <= 0x9f ? decodeHTMLStrict(`&#${code};`) : control;
    return meant === control ? '' : meant;
  });
}

export function escapeText(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/** Text that any XML parser reads back as it is, in an element or in double quotes, less what XML cannot hold. */
export function escapeXml(text: string): string {
  return escapeText(text.toWellFormed().replace(CONTROLS, '')).replace(/["\t\n\r]/g, (mark) =>
    mark === '"' ? '&quot;' : `&#${mark.charCodeAt(0)};`,
  );
}

/** Decodes HTML's entities and those whose value the prolog spells out. Any other `&` stays as it is. */
export function entityDecoder(prolog: string): (text: string) => string {
  const declared = new Map<string, string>();
  let budget = EXPANSION_BUDGET;
  const expand = (reference: string): string => {
    const value = declared.get(reference);
    if (value === undefined) return decodeHTMLStrict(reference);
    budget -= value.length;
    return budget < 0 ? '' : value;
  };
  const decode = (text: string): string => {
    if (!text.includes('&')) return withoutControls(text);
    return withoutControls(declared.size > 0 ? text.replace(/&[#\w.:-]+;/g, expand) : decodeHTMLStrict(text));
  };
  // A value can use only the entities before it, so none is recursive.
  for (const [, name, double, single] of prolog.matchAll(DECLARATION)) {
    const value = decode(double ?? single ?? '');
    declared.set(`&${name};`, value.length > LONGEST_ENTITY ? '' : value);
  }
  return decode;
}
