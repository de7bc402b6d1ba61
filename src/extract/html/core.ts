import { type Block, type Box, holds, type Outline, type Zone } from './outline.ts';

/** A block's score goes to the box around it and, fading, to those around that. */
const FADING = [1, 0.5, 0.3, 0.2];
const ASIDE_FACTOR = 0.2;
/** Shorter lines are labels more often than prose. */
const LABEL = 25;

export function isAside({ role }: Box): boolean {
  return role === 'aside' || role === 'comments' || role === 'menu-like';
}

/** The box where prose is densest. */
export function coreOf({ boxes, blocks }: Outline, zones: Zone[], headline: Block | undefined): Box {
  const page = boxes[0] as Box;
  const scores = new Float64Array(boxes.length);
  const factors = new Float64Array(boxes.length).fill(1);
  /** The nearest box around each that holds more than it does. */
  const larger: (Box | undefined)[] = [];
  for (const box of boxes) {
    const { parent, index } = box;
    larger.push(parent && parent.end - parent.first === box.end - box.first ? larger[parent.index] : parent);
    if (!parent) continue;
    const wraps = box.holdsMain || (headline !== undefined && holds(box, headline.box));
    const marked = !wraps && (isAside(box) || box.role === 'furniture');
    factors[index] = (factors[parent.index] as number) * (marked ? ASIDE_FACTOR : 1);
  }
  blocks.forEach(({ box: own, weight, linkWeight }, index) => {
    if (zones[index] === 'menu') return;
    const score = Math.max(0, weight - 2 * linkWeight) * (factors[own.index] as number) * (weight < LABEL ? 0.2 : 1);
    let box = own.end - own.first > 1 ? own : larger[own.index];
    for (let level = 0; box && level < FADING.length; level++, box = larger[box.index]) {
      scores[box.index] = (scores[box.index] as number) + score * (FADING[level] as number);
    }
  });
  return boxes.reduce((best, box) => ((scores[box.index] as number) > (scores[best.index] as number) ? box : best), page);
}
