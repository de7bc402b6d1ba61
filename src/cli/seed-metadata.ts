// The `key=value` pairs that may follow a seed, as in Nutch's lists.
import type { SourceOptions } from '../crawl/reports.ts';

export interface SeedMetadata {
  options: SourceOptions;
  /** A sentence for each pair that is not used. */
  unused: string[];
}

function optionsFor(key: string, value: string): SourceOptions | string {
  const number = /^\+?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,2})?f?$/i.test(value) ? Number.parseFloat(value) : Number.NaN;
  if (key === 'nutch.score') return Number.isFinite(number) ? { score: number } : `${key} must be a number from 0 up`;
  if (key !== 'nutch.fetchInterval' && key !== 'nutch.fetchInterval.fixed')
    return `the metadata ${key.slice(0, 60)} has no effect; --tag labels the pages of a seed`;
  if (!(Number.isInteger(number) && number >= 1 && number < 2 ** 31)) return `${key} must be whole seconds from 1 up`;
  return key.endsWith('.fixed') ? { interval: number, fixed: true } : { interval: number };
}

export function readMetadata(pairs: readonly string[]): SeedMetadata {
  // A fixed interval beats the other, wherever it stands.
  const ordered = pairs.toSorted((a, b) => Number(a.includes('.fixed')) - Number(b.includes('.fixed')));
  const read = ordered.map((pair) =>
    optionsFor(pair.slice(0, pair.indexOf('=')).trim(), pair.slice(pair.indexOf('=') + 1).trim()),
  );
  return {
    options: Object.assign({}, ...read.filter((one) => typeof one !== 'string')),
    unused: read.filter((one) => typeof one === 'string'),
  };
}
