import { OLE_SIGNATURE } from '../document-types.ts';
import { damaged } from '../unreadable.ts';
import { charsetOfCodePage, decodeCodePage } from './code-pages.ts';
import type { Draft, Job } from './draft.ts';
import { hyperlinkIn } from './fields.ts';
import { nativeData, packagedFile } from './ole-objects.ts';
import { type RtfToken, rtfTokens } from './rtf-tokens.ts';
import { CHARACTERS, DESTINATIONS, type Destination, FONT_CODE_PAGES } from './rtf-words.ts';

/** What a group inherits. */
interface State {
  destination: Destination;
  /** The word that set the destination. */
  name: string;
  font: number | undefined;
  /** How many characters stand in for each `\u`. */
  standIns: number;
  deleted: boolean;
  /** Within `\upr`, the state that its Unicode version goes back to. */
  outer?: State;
}

const MAX_DEPTH = 10_000;
const TIME_PARTS = ['yr', 'mo', 'dy', 'hr', 'min'];

class RtfReader {
  /** In hexadecimal. */
  readonly objects: string[] = [];
  readonly #draft: Draft;
  readonly #stack: State[] = [];
  readonly #fontPages = new Map<number | undefined, number>();
  readonly #info = new Map<string, string>();
  readonly #times = new Map<string, number[]>();
  readonly #fields: { depth: number; start: number; instruction: string }[] = [];
  #state: State = { destination: 'body', name: '', font: undefined, standIns: 1, deleted: false };
  #codePage = 1252;
  #defaultFont: number | undefined;
  /** Gathered, since the two bytes of one character may be written differently. */
  #bytes = '';
  #toSkip = 0;
  #isOptional = false;
  #line = '';
  #level = 0;
  #asides = '';

  constructor(draft: Draft) {
    this.#draft = draft;
  }

  take(token: RtfToken): void {
    if (token.kind === 'bytes') {
      if (this.#state.destination !== 'ignored') this.#bytes += token.bytes.slice(this.#toSkip);
      this.#toSkip = Math.max(0, this.#toSkip - token.bytes.length);
      return;
    }
    this.#flush();
    this.#toSkip = 0;
    if (token.kind === 'open') {
      if (this.#stack.push({ ...this.#state }) > MAX_DEPTH) throw damaged('its groups are nested too deeply');
    } else if (token.kind === 'close') this.#close();
    else if (this.#state.destination !== 'ignored' && !this.#redirect(token.word)) this.#word(token.word, token.value);
  }

  #flush(): void {
    if (!this.#bytes) return;
    const page = this.#fontPages.get(this.#state.font ?? this.#defaultFont) ?? this.#codePage;
    const isAscii = !/[\x80-\xff]/.test(this.#bytes);
    this.#write(isAscii ? this.#bytes : decodeCodePage(Buffer.from(this.#bytes, 'latin1'), page));
    this.#bytes = '';
  }

  #write(text: string): void {
    const { destination, name, deleted } = this.#state;
    const field = this.#fields.at(-1);
    if (deleted) return;
    if (destination === 'body') this.#line += text;
    else if (destination === 'aside') this.#asides += text;
    else if (destination === 'object') this.objects[this.objects.length - 1] += text;
    else if (destination === 'instruction' && field) field.instruction += text;
    else if (destination === 'property') this.#info.set(name, (this.#info.get(name) ?? '') + text);
  }

  #close(): void {
    if (this.#fields.at(-1)?.depth === this.#stack.length) {
      const field = this.#fields.pop();
      this.#draft.link(hyperlinkIn(field?.instruction ?? ''), this.#line.slice(field?.start));
    }
    this.#state = this.#stack.pop() ?? this.#state;
    // Whatever follows the document's own group is not part of it.
    if (this.#stack.length === 0) this.#state.destination = 'ignored';
  }

  /** True if the word says where the group's text goes. */
  #redirect(word: string): boolean {
    const [state, wasOptional] = [this.#state, this.#isOptional];
    this.#isOptional = word === '*';
    const destination = DESTINATIONS.get(word);
    if (word === 'upr') state.outer = { ...state };
    if (word === 'ud' && state.outer) this.#state = { ...state.outer };
    else if (destination) Object.assign(state, { destination, name: word });
    else if (wasOptional) state.destination = 'ignored';
    else return this.#isOptional;
    if (destination === 'aside') this.#asides += '\n';
    if (destination === 'object') this.objects.push('');
    // A property may come twice, the second time in Unicode.
    if (destination === 'property') this.#info.delete(word);
    return true;
  }

  #word(word: string, value: number | undefined): void {
    const state = this.#state;
    if (CHARACTERS.has(word)) this.#write(CHARACTERS.get(word) as string);
    else if (/^(?:par|sect|page|cell|row)$/.test(word)) this.#endParagraph(word);
    else if (word === 'u') {
      this.#write(String.fromCharCode(value ?? 0));
      this.#toSkip = state.standIns;
    } else if (word === 'uc') state.standIns = Math.max(0, value ?? 1);
    else if (word === 'f') state.font = value;
    else if (word === 'plain') Object.assign(state, { font: undefined, deleted: false });
    else if (word === 'deleted') state.deleted = value !== 0;
    else if (word === 'deff') this.#defaultFont = value;
    else if (word === 'ansicpg' || word === 'mac') this.#codePage = value ?? 10000;
    else if (word === 'field')
      this.#fields.push({ depth: this.#stack.length, start: this.#line.length, instruction: '' });
    else if (state.destination === 'body' && word === 'pard') this.#level = 0;
    else if (state.destination === 'body' && word === 'outlinelevel') this.#level = ((value ?? 0) + 1) % 10;
    else if (state.destination === 'fonts' && (word === 'fcharset' || word === 'cpg')) {
      const page = word === 'cpg' ? value : FONT_CODE_PAGES[value ?? 0];
      if (page) this.#fontPages.set(state.font, page);
    } else if (state.destination === 'time' && TIME_PARTS.includes(word)) {
      const parts = this.#times.get(state.name) ?? [0, 1, 1, 0, 0];
      this.#times.set(state.name, parts.with(TIME_PARTS.indexOf(word), value ?? 0));
    }
  }

  #endParagraph(word: string): void {
    if (this.#state.destination !== 'body') return void this.#write('\n');
    this.#draft.addAt(this.#level, this.#line);
    this.#line = '';
    if (word === 'cell') this.#draft.endCell();
    else this.#draft.breakRow();
  }

  finish(): void {
    this.#flush();
    const [draft, info] = [this.#draft, this.#info];
    draft.addAt(this.#level, this.#line);
    draft.add(this.#asides);
    draft.charset = charsetOfCodePage(this.#codePage);
    const time = [this.#times.get('revtim'), this.#times.get('creatim')].find((parts) => parts?.[0]);
    const [year, month, day, hour, minute] = time?.map((part) => String(part).padStart(2, '0')) ?? [];
    draft.properties = {
      title: info.get('title'),
      author: info.get('author'),
      description: info.get('doccomm') || info.get('subject'),
      keywords: info.get('keywords'),
      date: time && `${year}-${month}-${day}T${hour}:${minute}:00`,
    };
  }
}

export async function readRtf(bytes: Buffer, { draft, embed }: Job): Promise<void> {
  const reader = new RtfReader(draft);
  for (const token of rtfTokens(bytes.toString('latin1', Math.max(0, bytes.indexOf('{'))))) reader.take(token);
  reader.finish();
  for (const hex of reader.objects) {
    const native = nativeData(Buffer.from(hex.replace(/\s+/g, ''), 'hex'));
    const isOle = native?.toString('latin1', 0, 8) === OLE_SIGNATURE;
    const file = native && (isOle ? { name: 'object', bytes: native } : packagedFile(native));
    if (file) await embed(file.name, () => file.bytes);
  }
}
