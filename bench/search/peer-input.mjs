// Gives the peers the same words that Freshet indexes and searches.
import { load } from './product.mjs';

const { STOP_WORDS } = await load('text/stop-words.js');

export const TITLE_WEIGHT = 2;

export const urlWords = (url) => url.replace(/^https:\/\/|\.html/g, '').replace(/[^a-z0-9]+/gi, ' ');

export const searchedWords = ({ kind, words }) =>
  kind === 'sentence' ? words.filter((word) => !STOP_WORDS.has(word)) : words;

/** In milliseconds; the end is not included. */
export const spanOf = ([first, last]) => [Date.UTC(first, 0), Date.UTC(last + 1, 0)];
