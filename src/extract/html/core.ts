import { type Block, type Box, holds, type Outline, type Zone } from './outline.ts';

/** A block's score goes to the box around it and, fading, to those around that. */
const FADING = [1, 0.5, 0.3, 0.2];
/** What text counts for where content is not expected. */
const OUT_OF_PLACE = 0.2;
/** Shorter lines are labels more often than prose. */
const LABEL = 25;

export function isAside({ role, linkWeight }: Box): boolean {
  return role === 'aside' || role === 'comments' || (role === 'menu-like' && linkWeight > 0);
}

/** Where the content is expected: from the headline to the end of its `<article>` or `<main>`. */
function expectedRange({ blocks }: Outline, headline: Block | undefined): [number, number] {
  if (!headline) return [0, blocks.length];
  let box = headline.box;
  while (box.parent && box.role !== 'main' && box.tag.name !== 'article') box = box.parent;
  return [blocks.indexOf(headline), box.end];
}

/** The box where prose is densest. */
export function coreOf(outline: Outline, zones: Zone[], headline: Block | undefined): Box {
  const { boxes, blocks } = outline;
  const factors: number[] = [];
  /** The nearest box around each that holds more than it does. */
  const larger: (Box | undefined)[] = [];
  for (const box of boxes) {
    const { parent } = box;
    const wraps = box.holdsMain || (headline !== undefined && holds(box, headline.box));
    const factor = !wraps && (isAside(box) || box.role === 'furniture') ? OUT_OF_PLACE : 1;
    factors.push(parent ? (factors[parent.index] as number) * factor : 1);
    larger.push(parent && parent.end - parent.first === box.end - box.first ? larger[parent.index] : parent);
  }

  const [from, to] = expectedRange(outline, headline);
  const scores = new Float64Array(boxes.length);
  blocks.forEach(({ box: own, weight, linkWeight }, index) => {
    if (zones[index] === 'menu') return;
    let score = Math.max(0, weight - 2 * linkWeight) * (factors[own.index] as number);
    if (weight < LABEL) score *= OUT_OF_PLACE;
    if (index < from || index >= to) score *= OUT_OF_PLACE;
    let box = own.end - own.first > 1 ? own : larger[own.index];
    for (let level = 0; box && level < FADING.length; level++, box = larger[box.index]) {
      scores[box.index] = (scores[box.index] as number) + score * (FADING[level] as number);
    }
  });
  return boxes.reduce((best, box) => ((scores[box.index] as number) > (scores[best.index] as number) ? box : best));
}
