import type { PlacedLink } from '../../extract/html/link-context.ts';
import { nearnessTo, type Sketch, sketchesOf } from './sketch.ts';

/** Taking a link apart is slow, so a longer page is cut down to about this many. */
const MOST_LINKS = 200;
const SMALL_HEAP = 8;

/** Links that are, at a glance, equally like the series. */
interface Heap {
  nearness: number;
  sketches: Sketch[];
}

/** Gives the number that matters `rank`-th most. */
type Order = (numbers: number[], rank: number) => number;

const asYear = (number: number): number => (number >= 70 && number < 100 ? number - 100 : number);

/** Year first, as versions and ids are too; day first; month first. */
const ORDERS: Order[] = [
  (numbers, rank) => numbers[rank],
  (numbers, rank) => (rank === 0 ? asYear(numbers[0]) : numbers[rank]),
  (numbers, rank) => asYear(numbers[numbers.length - 1 - rank]),
  (numbers, rank) => (rank === 0 ? asYear(numbers[numbers.length - 1]) : numbers[rank - 1]),
];

function isLater(a: number[], b: number[], order: Order): boolean {
  for (let rank = 0; rank < Math.min(a.length, b.length); rank++) {
    const lead = order(a, rank) - order(b, rank);
    if (lead !== 0) return lead > 0;
  }
  return a.length > b.length;
}

/** Both ends of the list, and each link that is the newest by some reading of some part's numbers. */
function perhapsNewest(sketches: Sketch[]): Sketch[] {
  if (sketches.length <= SMALL_HEAP) return sketches;
  const varying = [0, 1, 2].filter((part) =>
    sketches.some(({ parts }) => parts[part] !== sketches[0].parts[part] && parts[part].numbers.length > 0),
  );
  const newest = varying.flatMap((part) =>
    ORDERS.map((order) =>
      sketches.reduce((best, each) =>
        isLater(each.parts[part].numbers, best.parts[part].numbers, order) ? each : best,
      ),
    ),
  );
  return [...sketches.slice(0, 2), ...newest, ...sketches.slice(-2)];
}

/** Which of the model's first numbers stand in the same place, as a bit each: one of them may name the series. */
function sharedNumbers(model: Sketch, sketch: Sketch): number {
  let bits = 0;
  for (let part = 0; part < 2; part++) {
    const [ours, theirs] = [model.parts[part].numbers, sketch.parts[part].numbers];
    for (let at = 0; at < 4; at++) bits = 2 * bits + Number(at < ours.length && ours[at] === theirs[at]);
  }
  return bits;
}

function heapsOf(sketches: Sketch[], model: Sketch): Heap[] {
  const [byName, byWords] = model.parts.map(({ letters }) => nearnessTo(letters));
  const heaps = new Map<number, Heap>();
  for (const sketch of sketches) {
    const name = Math.floor(10 * byName(sketch.parts[0].letters));
    const words = model.parts[1].letters ? Math.floor(10 * byWords(sketch.parts[1].letters)) : 0;
    const folder = Number(sketch.parts[2].letters === model.parts[2].letters);
    const key = ((name * 11 + words) * 2 + folder) * 256 + sharedNumbers(model, sketch);
    if (!heaps.has(key)) heaps.set(key, { nearness: name + words + folder / 2, sketches: [] });
    heaps.get(key)?.sketches.push(sketch);
  }
  return [...heaps.values()].sort((a, b) => b.nearness - a.nearness);
}

/** The links of a long page that are worth taking apart, in the page's order. `model` is the latest known link. */
export function shortlist(links: readonly PlacedLink[], model: PlacedLink): readonly PlacedLink[] {
  if (links.length <= MOST_LINKS) return links;
  const heaps = heapsOf(sketchesOf(links), sketchesOf([model])[0]);
  const kept = new Set(links.filter(({ url }) => url === model.url).slice(0, SMALL_HEAP));
  for (const { sketches, nearness } of heaps) {
    // Heaps that are as near as the nearest get more room: the newest edition may be in any of them.
    if (kept.size >= (nearness === heaps[0].nearness ? 3 : 1) * MOST_LINKS) break;
    for (const { link } of perhapsNewest(sketches)) kept.add(link);
  }
  // Older editions and siblings show how the page names things.
  for (const { sketches } of heaps)
    for (const { link } of sketches.slice(0, Math.max(0, MOST_LINKS - kept.size))) kept.add(link);
  return links.filter((link) => kept.has(link));
}
