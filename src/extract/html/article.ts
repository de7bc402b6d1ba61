import { type Block, type Box, isMostlyLinks, type Outline, textOf, type Zone } from './outline.ts';

/** A line of this much unlinked text is a paragraph. */
const PARAGRAPH = 70;
/** A wider box must add this share of prose to be the article. */
const WORTHWHILE = 0.3;
/** Links in a row, from which on they are a list of other stories. */
const LINK_RUN = 1;

const SENTENCE_END = /[.!?:;。！？…]["'”’»)]?$/;

function isParagraph(block: Block): boolean {
  return block.weight - block.linkWeight >= PARAGRAPH && !block.heading;
}

function isAlike(one: Box, other: Box): boolean {
  return one.tag === other.tag && one.classes === other.classes && (one.classes !== '' || one.tag.name === 'section');
}

/** Widens the core to take in the other sections or columns of the same text. */
export function articleAround(core: Box, { boxes, blocks }: Outline, zones: Zone[]): Box {
  const totals = new Float64Array(blocks.length + 1);
  blocks.forEach((block, index) => {
    const prose = isParagraph(block) ? block.weight - block.linkWeight : -block.linkWeight - 10;
    totals[index + 1] = (totals[index] as number) + (zones[index] === 'main' ? prose : 0);
  });
  const proseIn = (box: Box): number => (totals[box.end] as number) - (totals[box.first] as number);
  const path = new Map<Box | undefined, Box>();
  for (let box: Box | undefined = core; box; box = box.parent) path.set(box.parent, box);
  const continued = new Set<Box | undefined>();
  for (const box of boxes) {
    const own = path.get(box.parent);
    if (own && own !== box && isAlike(own, box) && box.tag.name !== 'article' && proseIn(box) > 0) continued.add(box.parent);
  }
  let best = core;
  for (let box = core; box.parent && box.role !== 'main' && box.tag.name !== 'article'; box = box.parent) {
    const gain = proseIn(box.parent) - proseIn(best);
    if (gain > (continued.has(box.parent) ? 0 : Math.abs(proseIn(best)) * WORTHWHILE)) best = box.parent;
  }
  return best;
}

/** Moves what stands before the first sentence and after the last, and links to other stories, out of the main text. */
export function trimArticle(article: Box, outline: Outline, zones: Zone[], headline: Block | undefined): void {
  const { blocks } = outline;
  const isBody = (index: number): boolean => {
    const block = blocks[index] as Block;
    if (zones[index] !== 'main' || block.heading || isMostlyLinks(block)) return false;
    if (block.box.tag.preformatted || /^(?:li|td|dd)$/.test(block.box.tag.name)) return true;
    return isParagraph(block) || SENTENCE_END.test(textOf(outline, block));
  };
  let [first, last] = [article.first, article.end - 1];
  while (first < last && !isBody(first)) first++;
  while (last > first && !isBody(last)) last--;
  while (first > article.first && blocks[first - 1]?.heading && blocks[first - 1] !== headline) first--;
  blocks.forEach((block, index) => {
    if (zones[index] !== 'main') return;
    const isLink = !block.heading && block.linkWeight > block.weight * 0.75 && LINK_RUN;
    if (index < first || index > last || block === headline || isLink) zones[index] = 'extra';
  });
}
