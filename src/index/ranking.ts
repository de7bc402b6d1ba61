import type { Field } from './fields.ts';

/**
 * BM25F in two parts. A term's body frequency comes from the text and is measured against the text's length. Its
 * label frequency comes from what names the page, so that a long page's title counts as much as a short one's.
 * Indexes hold figures made with these values, and are rebuilt when they change.
 */
export const RANKING = {
  k1: 1.2,
  b: 0.75,
  weights: { text: 1, extraText: 0.25, title: 3, anchors: 1, url: 1, description: 0.5 } satisfies Record<Field, number>,
  /** A title of this many tokens has the weight above; a shorter one has more, by `titleB`. */
  titleLength: 6,
  titleB: 0.5,
  /** The share of a second, separate score for the labels, which still tells pages apart when the first is saturated. */
  labelShare: 0.4,
  /** What the best link score adds. */
  linkBoost: 0.15,
};

/** Frequencies are kept as whole numbers of this fraction of an occurrence in the text. */
export const FREQUENCY_UNITS = 4;
/** Link scores are kept as whole numbers up to this. */
export const LINK_STEPS = 255;

const { k1, b, labelShare, linkBoost, titleB, titleLength, weights } = RANKING;
const SATURATION = k1 * FREQUENCY_UNITS;

/** No impact times boost reaches this. */
export const HIGHEST_IMPACT = (k1 + 1) * (1 + labelShare) * (1 + linkBoost);

export function isBody(field: Field): boolean {
  return field === 'text' || field === 'extraText';
}

/** What one occurrence adds to a frequency, in a field of so many tokens. */
export function occurrenceWeight(field: Field, tokens: number): number {
  const shortness = field === 'title' ? 1 / (1 - titleB + (titleB * tokens) / titleLength) : 1;
  return weights[field] * shortness * FREQUENCY_UNITS;
}

export function rarity(documentsWithTerm: number, documents: number): number {
  return Math.log(1 + (documents - documentsWithTerm + 0.5) / (documentsWithTerm + 0.5));
}

/** A term's score in a document, before its rarity. `relativeLength` is the body's length over the average. */
export function impact(body: number, label: number, relativeLength: number): number {
  const frequency = body / (1 - b + b * relativeLength) + label;
  const whole = frequency / (frequency + SATURATION);
  return (k1 + 1) * (label === 0 ? whole : whole + (labelShare * label) / (label + SATURATION));
}

export function boost(linkStep: number): number {
  return 1 + linkStep * (linkBoost / LINK_STEPS);
}
