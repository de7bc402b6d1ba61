import { articleAround, trimArticle } from './article.ts';
import { coreOf, isAside } from './core.ts';
import { zonesByMenus } from './menus.ts';
import { type Block, type Box, holds, isMostlyLinks, type Outline, textOf, type Zone } from './outline.ts';

/** A story shorter than this may be a notice that many pages share. */
const STORY = 300;
const LONGEST_STAMP = 160;
const LAST_LINES = 4;

const STAMP =
  /^(?:©|copyright\b)|^\W*(?:(?:this )?(?:page|document|file) )?(?:was )?(?:(?:auto-?|automatically )?generated|rendered|served|last (?:updated?|modified|changed))\b.*\d|\bserver at \S+ port \d|^(?:страница )?сгенерирован|^(?:页面)?生成(?:时间|于)/i;
const STEP = /^[^\p{L}\d]*(?:(?:read )?more|next|prev(?:ious)?|back|up|home|(?:back to )?top)(?: page)?[^\p{L}\d]*$/iu;

function demote(zones: Zone[], first: number, end: number): void {
  for (let index = first; index < end; index++) if (zones[index] === 'main') zones[index] = 'extra';
}

function demoteBoxes({ boxes }: Outline, zones: Zone[], test: (box: Box) => boolean): void {
  let done = 0;
  for (const box of boxes) {
    if (box.role === 'none' || box.end <= done || !test(box)) continue;
    demote(zones, box.first, box.end);
    done = box.end;
  }
}

function mainWeight({ blocks }: Outline, zones: Zone[], box: Box): number {
  let weight = 0;
  for (let index = box.first; index < box.end; index++) {
    const block = blocks[index] as Block;
    if (zones[index] === 'main') weight += block.weight - block.linkWeight;
  }
  return weight;
}

/** Keeps everything from the first words on, less the closing "generated at" line and "next page" links. */
function trimDocument(outline: Outline, zones: Zone[], headline: Block | undefined): void {
  const { blocks, boxes } = outline;
  const main = boxes.find((box) => box.role === 'main' && box.weight > 0);
  if (main) {
    const from = headline ? Math.min(main.first, blocks.indexOf(headline)) : main.first;
    demote(zones, 0, from);
    demote(zones, boxes.findLast((box) => box.role === 'main' && box.weight > 0)?.end ?? 0, blocks.length);
  }
  const opening = blocks.findIndex((block, index) => zones[index] === 'main' && (block.heading || !isMostlyLinks(block)));
  if (opening < 0) return;
  if (!main && blocks[opening]?.heading) demote(zones, 0, opening);
  for (let index = blocks.length - 1, seen = 0; index > opening && seen < LAST_LINES; index--) {
    const block = blocks[index] as Block;
    if (zones[index] !== 'main') continue;
    const line = block.end - block.start > LONGEST_STAMP ? '' : textOf(outline, block);
    if (STAMP.test(line) || (isMostlyLinks(block) && STEP.test(line))) zones[index] = 'extra';
    else seen++;
  }
}

/** Where each block goes. */
export function zonesOf(outline: Outline, headline: Block | undefined, isArticle: boolean): Zone[] {
  const { blocks } = outline;
  const byMenus = zonesByMenus(outline, headline);
  if (blocks.some((block) => block.selected)) {
    return blocks.map((block, index) => (block.selected ? 'main' : (byMenus[index] as Zone)));
  }
  const everything = byMenus.map((zone) => (zone === 'menu' ? zone : 'main'));
  const zones: Zone[] = [...everything];
  const core = coreOf(outline, zones, headline);
  const wraps = (box: Box): boolean => box.holdsMain || holds(box, core);
  demoteBoxes(outline, zones, (box) => isAside(box) && !wraps(box));

  if (isArticle) {
    const story = [...zones];
    demoteBoxes(outline, story, (box) => box.role !== 'main' && !wraps(box));
    const article = articleAround(core, outline, story);
    if (mainWeight(outline, story, article) >= STORY) {
      trimArticle(article, outline, story, headline);
      return story;
    }
  }
  trimDocument(outline, zones, headline);
  return zones.includes('main') ? zones : everything;
}
