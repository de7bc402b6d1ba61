import type { UrlRow } from './tables.ts';

/** Each distinct text of the links to a URL, with how many pages use it. */
export type Anchors = [text: string, links: number][];

const STEPS = 4;
/** Each step is worth this much less score than the one above; a seed's score of 1 is the top one. */
const STEP_RATIO = 16;

export function anchorTextsOf(url: UrlRow): string[] {
  return (JSON.parse(url.anchors) as Anchors).map(([text]) => text);
}

/** A score from 0 to 1 in so few steps that most new links leave it, and so the index, as it is. */
export function coarseScore(score: number): number {
  const stepsDown = Math.round(-Math.log(score) / Math.log(STEP_RATIO));
  return 1 - Math.min(STEPS, Math.max(0, stepsDown)) / STEPS;
}
