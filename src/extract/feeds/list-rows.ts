import { type Block, type Box, holds, type Outline } from '../html/outline.ts';
import type { PlacedLink } from './list-links.ts';

/** The part of a list that belongs to one link: the blocks from `first` up to `end`. */
export interface Row {
  first: number;
  end: number;
  /** The same for the rows of one list. */
  list: string;
}

interface Target {
  url: string;
  link: PlacedLink;
}

const LARGEST_ROW = 12;
const ROW_REACH = 8;
const ROW_TAG = /^(?:li|tr|article|dd|dt)$/;

/** A number for each box, shared by those that have the same tags above them and are in the same column. */
function shapesOf({ boxes }: Outline): number[] {
  const numbers = new Map<string, number>();
  const children = new Uint32Array(boxes.length);
  const shapes: number[] = [];
  for (const { parent, tag } of boxes) {
    const place = parent ? (children[parent.index] as number)++ : 0;
    const shape = `${parent && shapes[parent.index]} ${tag.name} ${tag.name === 'td' ? place : ''}`;
    if (!numbers.has(shape)) numbers.set(shape, numbers.size);
    shapes.push(numbers.get(shape) as number);
  }
  return shapes;
}

/** The largest box around a link that holds none of its peers; undefined if they share its own box. */
function rowBox(link: PlacedLink, peers: PlacedLink[]): Box | undefined {
  const isShared = (box: Box): boolean => peers.some((peer) => holds(box, peer.box));
  let { box } = link;
  if (!box.parent || isShared(box)) return undefined;
  for (let step = 0; step < ROW_REACH && !ROW_TAG.test(box.tag.name); step++) {
    const parent = box.parent as Box;
    if (!parent.parent || parent.role === 'main' || parent.end - parent.first > LARGEST_ROW || isShared(parent)) break;
    box = parent;
  }
  return box;
}

/** In a `<dl>`, and under a bare heading, a row is several siblings. */
function withSiblings(box: Box, blocks: Block[]): [first: number, end: number] {
  let { first, end } = box;
  const isIn = (index: number, name: string): boolean => {
    const own = blocks[index]?.box;
    return [own, own?.parent].some((near) => near?.tag.name === name && near.parent === box.parent);
  };
  const follows = (index: number): boolean =>
    box.tag.level > 0 ? index < (box.parent as Box).end && !blocks[index]?.heading : isIn(index, 'dd');
  if (box.tag.name === 'dd') {
    let term = first - 1;
    while (isIn(term, 'dd') && first - term < LARGEST_ROW) term--;
    if (isIn(term, 'dt')) first = term;
  } else if (box.tag.name === 'dt' || box.tag.level > 0) while (end - first < LARGEST_ROW && follows(end)) end++;
  return [first, end];
}

/** The row of each link. Its peers are the nearest links, on other lines, that are built alike and lead elsewhere. */
export function rowsOf(targets: Target[], outline: Outline, lastBlockOf: (link: PlacedLink) => number): Row[] {
  const shapes = shapesOf(outline);
  const peers: PlacedLink[][] = targets.map(() => []);
  for (const order of [[...targets.keys()], [...targets.keys()].reverse()]) {
    const latest = new Map<number, { target: Target; peer: PlacedLink | undefined }>();
    for (const index of order) {
      const target = targets[index] as Target;
      const shape = shapes[target.link.box.index] as number;
      const before = latest.get(shape);
      const isSame = before?.target.url === target.url || before?.target.link.block === target.link.block;
      const peer = isSame ? before?.peer : before?.target.link;
      if (peer) peers[index]?.push(peer);
      latest.set(shape, { target, peer });
    }
  }
  return targets.map(({ link }, index): Row => {
    const box = rowBox(link, peers[index] as PlacedLink[]);
    const list = `${shapes[link.box.index]} ${(box?.parent ?? link.box).index}`;
    if (!box || box.end - box.first > LARGEST_ROW) return { first: link.block, end: lastBlockOf(link) + 1, list };
    const [first, end] = withSiblings(box, outline.blocks);
    return { first, end, list };
  });
}
