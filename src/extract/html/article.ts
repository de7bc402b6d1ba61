import { type Block, type Box, isMostlyLinks, type Outline, textOf, type Zone } from './outline.ts';

/** A line of this much unlinked text is a paragraph. */
const PARAGRAPH = 70;
/** What a shorter line counts against the box that it is in. */
const CLUTTER = 10;
/** A wider box must add this share of prose to be the article. */
const WORTHWHILE = 0.3;

const SENTENCE_END = /[.!?:;。！？…]["'”’»)]?$/;
const ADDRESS = /https?:\/\/|www\./;

function isParagraph(block: Block): boolean {
  return block.weight - block.linkWeight >= PARAGRAPH && !block.heading;
}

/** Code, and the entries of lists and tables, are content however short they are. */
function isEntry({ box: { tag } }: Block): boolean {
  return tag.preformatted || tag.tablePart || tag.name === 'li' || tag.name === 'dt' || tag.name === 'dd';
}

function proseOf(block: Block): number {
  if (isParagraph(block) || block.box.tag.preformatted) return block.weight - block.linkWeight;
  return -block.linkWeight - (block.heading || isEntry(block) ? 0 : CLUTTER);
}

function isAlike(one: Box, other: Box): boolean {
  const { name } = one.tag;
  if (one.tag !== other.tag || one.classes !== other.classes || name === 'article') return false;
  return one.classes !== '' || name === 'section';
}

/** Widens the core to take in the other sections or columns of the same text. */
export function articleAround(core: Box, { boxes, blocks }: Outline, zones: Zone[]): Box {
  const totals = new Float64Array(blocks.length + 1);
  blocks.forEach((block, index) => {
    totals[index + 1] = (totals[index] as number) + (zones[index] === 'main' ? proseOf(block) : 0);
  });
  const proseIn = (box: Box): number => (totals[box.end] as number) - (totals[box.first] as number);

  const towardsCore = new Map<Box | undefined, Box>();
  for (let box: Box | undefined = core; box; box = box.parent) towardsCore.set(box.parent, box);
  const continued = new Set<Box | undefined>();
  for (const box of boxes) {
    const sibling = towardsCore.get(box.parent);
    if (sibling && sibling !== box && isAlike(sibling, box) && proseIn(box) > 0) continued.add(box.parent);
  }

  let best = core;
  for (let box = core; box.parent && box.role !== 'main' && box.tag.name !== 'article'; box = box.parent) {
    const gain = proseIn(box.parent) - proseIn(best);
    if (gain > (continued.has(box.parent) ? 0 : Math.abs(proseIn(best)) * WORTHWHILE)) best = box.parent;
  }
  return best;
}

function isSentence({ box, linkWeight, weight }: Block, line: string): boolean {
  return linkWeight * 2 <= weight && (SENTENCE_END.test(line) || (box.tag.name === 'p' && box.classes === ''));
}

/** A caption, or a link to another story. */
function interrupts(block: Block, line: string): boolean {
  return block.caption || (!isParagraph(block) && block.linkWeight > block.weight * 0.75 && !ADDRESS.test(line));
}

/** Narrows the main text to the article's own words, from its first sentence to its last. */
export function trimArticle(article: Box, outline: Outline, zones: Zone[], headline: Block | undefined): void {
  const { blocks } = outline;
  const headlineAt = headline ? blocks.indexOf(headline) : article.first;
  const body: number[] = [];
  blocks.forEach((block, index) => {
    if (zones[index] !== 'main') return;
    const line = textOf(outline, block);
    // Sentences between the headline and the article are its lead, and may be all that is this page's own.
    const isLead = index > headlineAt && index < article.first && isSentence(block, line);
    const isInside = index >= article.first && index < article.end && block !== headline;
    if (!(isLead || isInside) || interrupts(block, line)) zones[index] = 'extra';
    else if (block.heading) return;
    else if (isLead || isParagraph(block) || SENTENCE_END.test(line) || (isEntry(block) && !isMostlyLinks(block))) {
      body.push(index);
    }
  });
  let first = body[0] ?? article.first;
  const last = body.at(-1) ?? article.end;
  while (blocks[first - 1]?.heading) first--;
  zones.forEach((zone, index) => {
    if (zone === 'main' && (index < first || index > last)) zones[index] = 'extra';
  });
}
