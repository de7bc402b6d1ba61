import { type Block, type Box, holds, isMostlyLinks, type Outline, type Zone } from './outline.ts';

/** More unlinked text than this is more than labels and a copyright line. */
const PROSE = 200;

type Verdict = 'menu' | 'leading-menu' | 'menu-and-text' | 'text';

function hasAncestor(box: Box, test: (ancestor: Box) => boolean): boolean {
  for (let ancestor = box.parent; ancestor; ancestor = ancestor.parent) if (test(ancestor)) return true;
  return false;
}

const isSectioning = ({ tag }: Box): boolean => /^(?:article|blockquote|figure|li)$/.test(tag.name);

const hasOwnHeader = (box: Box): boolean => isSectioning(box) || box.role === 'main' || box.tag.name === 'section';

function judge(box: Box, page: Box, headline: Block | undefined, proseStart: number): Verdict {
  const wrapsContent = box.holdsMain || (headline !== undefined && holds(box, headline.box));
  const isWholePage = box.weight === page.weight;
  const prose = box.weight - box.linkWeight;
  switch (box.role) {
    case 'menu':
      if (box.holdsMain || box.unclosed) return 'leading-menu';
      return box.tag.name !== 'nav' && wrapsContent && prose > PROSE ? 'leading-menu' : 'menu';
    case 'menu-like':
      if (wrapsContent || isWholePage) return 'text';
      return box.linkWeight * 3 > box.weight ? 'menu' : 'text';
    case 'header':
      // Far down the page, a header with a heading belongs to a post or a card.
      if (hasAncestor(box, hasOwnHeader) || (box.holdsHeading && box.first > proseStart)) return 'text';
      if (box.holdsMain || box.unclosed || isWholePage) return 'leading-menu';
      return wrapsContent || (prose > PROSE && !isMostlyLinks(box)) ? 'menu-and-text' : 'menu';
    case 'footer':
      return wrapsContent || isWholePage || hasAncestor(box, isSectioning) ? 'text' : 'menu';
    default:
      return 'text';
  }
}

/** Marks the blocks of menus, site headers and footers, and leaves all others as `extra`. */
export function zonesByMenus({ boxes, blocks }: Outline, headline: Block | undefined): Zone[] {
  const zones = new Array<Zone>(blocks.length).fill('extra');
  const proseStart = blocks.findIndex(({ box, weight, linkWeight }) => box.tag.name === 'p' && weight > linkWeight);
  let menuEnd = 0;
  for (const box of boxes) {
    if (box.role === 'none' || box.end <= menuEnd || box.first === box.end) continue;
    const verdict = judge(box, boxes[0] as Box, headline, proseStart < 0 ? blocks.length : proseStart);
    if (verdict === 'text') continue;
    if (verdict === 'menu') {
      zones.fill('menu', box.first, box.end);
      menuEnd = box.end;
      continue;
    }
    for (let index = box.first; index < box.end; index++) {
      const block = blocks[index] as Block;
      if (isMostlyLinks(block) && block !== headline) zones[index] = 'menu';
      else if (verdict === 'leading-menu') break;
    }
  }
  return zones;
}
