import type { PlacedLink } from '../../extract/html/link-context.ts';
import { readableUrl } from '../../url/escapes.ts';
import { MONTHS } from './date-notations.ts';

/** One part of a link at a glance. */
interface Outline {
  letters: string;
  /** Months count as numbers, and a date that is run together as three. */
  numbers: number[];
}

/** A link's name, words and folders, read far faster and more roughly than its `Traits`. */
export interface Sketch {
  link: PlacedLink;
  parts: readonly [name: Outline, words: Outline, folder: Outline];
}

const PIECE = /[\da-f]{12,}|\d+|[a-zа-яё]+|[\u3040-\u9fff]+/g;
const MONTH = new RegExp(`^(?:${MONTHS.map((names) => `(${names})`).join('|')})$`);
const RUN_TOGETHER = /^(\d\d)(\d\d)(\d\d|(?:19|20)\d\d)$/;

function outlineOf(text: string): Outline {
  const outline: Outline = { letters: '', numbers: [] };
  for (const piece of text.slice(0, 200).toLowerCase().match(PIECE) ?? []) {
    if (piece[0] <= '9' && !Number.isNaN(Number(piece))) {
      const parts = piece.length >= 6 ? RUN_TOGETHER.exec(piece)?.slice(1) : undefined;
      if (parts) outline.numbers.push(...parts.map(Number));
      else outline.numbers.push(Number(piece));
    } else if (piece.length < 12 || !/\d/.test(piece)) {
      const month = MONTH.exec(piece)?.indexOf(piece, 1);
      if (month) outline.numbers.push(month);
      else outline.letters += piece;
    }
  }
  return outline;
}

function sketcher(): (link: PlacedLink) => Sketch {
  // Neighbours mostly share their folder.
  let [folder, outline] = ['', outlineOf('')];
  return (link) => {
    const path = link.url.slice(link.url.indexOf('/', 8)).replace(/\/(?:download|file|view)?$/, '');
    const readable = path.includes('%') ? readableUrl(path) : path;
    const cut = readable.lastIndexOf('/');
    if (readable.slice(0, cut) !== folder) {
      folder = readable.slice(0, cut);
      outline = outlineOf(folder);
    }
    return { link, parts: [outlineOf(readable.slice(cut)), outlineOf(`${link.text} ${link.row}`), outline] };
  };
}

/** A page is ranked once to choose and once more to learn from the choice. */
const remembered = new WeakMap<readonly PlacedLink[], Sketch[]>();

export function sketchesOf(links: readonly PlacedLink[]): Sketch[] {
  const sketches = remembered.get(links) ?? links.map(sketcher());
  remembered.set(links, sketches);
  return sketches;
}

/** Gives the share of neighbouring letters that a text has in common with this one, which is 1 only for the same. */
export function nearnessTo(model: string): (letters: string) => number {
  const pairAt = (text: string, at: number): number => (text.charCodeAt(at - 1) * 251 + text.charCodeAt(at)) & 0xffff;
  const pairs = new Uint8Array(0x10000);
  for (let at = 1; at < model.length; at++) pairs[pairAt(model, at)] = 1;
  return (letters) => {
    if (letters === model) return 1;
    let shared = 0;
    for (let at = 1; at < letters.length; at++) shared += pairs[pairAt(letters, at)];
    return Math.min(0.99, (2 * shared) / (letters.length + model.length));
  };
}
