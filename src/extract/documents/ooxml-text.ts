import type { Draft } from './draft.ts';
import { hyperlinkIn } from './fields.ts';
import type { Relation } from './package-parts.ts';
import type { Attributes, XmlVisitor } from './xml-walk.ts';

export interface PartContext {
  relations?: Map<string | undefined, Relation>;
  /** The heading level of each style. */
  levels?: Map<string | undefined, number>;
  /** A slide's master or layout, whose placeholders hold only prompts. */
  isTemplate?: boolean;
}

/** Deleted text, readings of kanji, tab stops, former formatting, and the numbers behind a chart. */
const SKIPPED = new Set('del moveFrom rt rPh tabs tabLst pPrChange numCache numLit binData'.split(' '));
const TEXTS = new Set(['t', 'v', 'text']);
/** What Excel puts before a threaded comment, for the sake of its older versions. */
const THREAD_NOTICE = /^\[[^\]\n]+\]\s.{0,600}?linkid=870924\S*\s+[^\n:：]{1,30}[:：]/s;
const CHARACTERS = new Map(Object.entries({ tab: '\t', ptab: '\t', br: '\n', cr: '\n', noBreakHyphen: '-' }));

/** Reads the paragraphs of any part of a Word, PowerPoint or Excel file: they all name their elements alike. */
export class OoxmlText implements XmlVisitor {
  readonly #draft: Draft;
  readonly #context: PartContext;
  /** The first is for text outside any paragraph, and a text box opens one within another. */
  readonly #paragraphs = [{ text: '', level: 0 }];
  readonly #fields: { instruction: string; start: number }[] = [];
  #link: { href: string | undefined; start: number; endsWith: string } | undefined;
  #reading: 'text' | 'instruction' | undefined;
  #placeholder: string | undefined;
  #characters = 0;
  #charactersBeforeChoice = 0;

  constructor(draft: Draft, context: PartContext = {}) {
    this.#draft = draft;
    this.#context = context;
  }

  get #paragraph(): { text: string; level: number } {
    return this.#paragraphs[this.#paragraphs.length - 1];
  }

  open(name: string, attributes: Attributes): 'skip' | undefined {
    if (SKIPPED.has(name)) return 'skip';
    const paragraph = this.#paragraph;
    if (TEXTS.has(name)) this.#reading = 'text';
    paragraph.text += CHARACTERS.get(name) ?? '';
    switch (name) {
      case 'p':
        this.#paragraphs.push({
          text: '',
          level: /title/i.test(this.#placeholder?.replace('subTitle', '') ?? '') ? 1 : 0,
        });
        break;
      case 'pStyle':
        paragraph.level = this.#context.levels?.get(attributes.val) ?? 0;
        break;
      case 'outlineLvl':
        paragraph.level = (Number(attributes.val) + 1) % 10 || 0;
        break;
      case 'tr':
        this.#draft.breakRow();
        break;
      case 'AlternateContent':
        this.#charactersBeforeChoice = this.#characters;
        break;
      case 'Fallback':
        return this.#characters > this.#charactersBeforeChoice ? 'skip' : undefined;
      case 'ph':
        this.#placeholder = attributes.type ?? 'body';
        break;
      case 'txBody':
        return this.#placeholder && (this.#context.isTemplate || this.#placeholder === 'sldNum') ? 'skip' : undefined;
      case 'fld':
        return attributes.type === 'slidenum' ? 'skip' : undefined;
      case 'textpath':
        this.#draft.add(attributes.string ?? '');
        break;
      default:
        this.#openLink(name, attributes);
    }
    return undefined;
  }

  #openLink(name: string, { rid, instr, fldCharType }: Attributes): void {
    const start = this.#paragraph.text.length;
    if (name === 'hyperlink' || name === 'hlinkClick') {
      const relation = this.#context.relations?.get(rid);
      const endsWith = name === 'hyperlink' ? name : this.#paragraphs.length > 1 ? 'r' : 'cNvPr';
      if (relation?.external) this.#link = { href: relation.target, start, endsWith };
    } else if (name === 'fldSimple') this.#link = { href: hyperlinkIn(instr ?? ''), start, endsWith: name };
    else if (name === 'instrText') this.#reading = 'instruction';
    else if (fldCharType === 'begin') this.#fields.push({ instruction: '', start });
    else if (fldCharType === 'end') {
      const field = this.#fields.pop();
      if (field) this.#draft.link(hyperlinkIn(field.instruction), this.#paragraph.text.slice(field.start));
    }
  }

  text(text: string): void {
    const field = this.#fields.at(-1);
    if (this.#reading === 'instruction' && field) field.instruction += text;
    if (this.#reading !== 'text' || (!text.trim() && this.#paragraphs.length === 1 && !this.#paragraph.text)) return;
    this.#paragraph.text += text;
    this.#characters += text.length;
  }

  close(name: string): void {
    this.#reading = undefined;
    const paragraph = this.#paragraph;
    if (name === this.#link?.endsWith) {
      this.#draft.link(this.#link.href, paragraph.text.slice(this.#link.start));
      this.#link = undefined;
    }
    if (name === 'p') {
      this.#paragraphs.pop();
      this.#draft.addAt(paragraph.level, paragraph.text);
    } else if (this.#paragraphs.length === 1 && (name === 'v' || name === 'text')) {
      this.#draft.add(paragraph.text.replace(THREAD_NOTICE, ''));
      paragraph.text = '';
    } else if (name === 'tc') this.#draft.endCell();
    else if (name === 'tr') this.#draft.breakRow();
    else if (name === 'sp' || name === 'pic' || name === 'graphicFrame') this.#placeholder = undefined;
  }
}
