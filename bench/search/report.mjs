// Prints figures, and whether targets hold.
import { availableParallelism, cpus } from 'node:os';
import { mean, median } from './timing.mjs';

export const megabytes = (bytes) => `${(bytes / 2 ** 20).toFixed(1)} MB`;

export const latency = (result) =>
  result ? `${median(result.times).toFixed(2)} / ${mean(result.times).toFixed(2)}` : '';

export function printMachine() {
  console.log(`${availableParallelism()} cores of ${cpus()[0].model}, Node ${process.versions.node}`);
}

/** The first row names the columns. */
export function printTable(title, rows) {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const padded = (cell, column) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]));
  console.log(`\n${title}`);
  for (const row of rows) console.log(row.map(padded).join('   ').trimEnd());
}

/** A target that is missed makes the exit status 1. */
export function printTarget(what, value, { least, most, digits = 2 }) {
  const holds = value >= (least ?? -Infinity) && value <= (most ?? Infinity);
  const bounds = [least && `at least ${least}`, most && `at most ${most}`].filter(Boolean).join(', ');
  console.log(`${holds ? 'holds ' : 'MISSED'}  ${what}: ${value.toFixed(digits)} (${bounds})`);
  if (!holds) process.exitCode = 1;
}
