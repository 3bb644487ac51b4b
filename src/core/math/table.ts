/** Rising tables of numbers, read between their entries. */
import { clamp, lerp } from './scalar.js';

/** The i with knots[i] <= value < knots[i + 1], or the interval at the nearer end. */
export function intervalOf(knots: ArrayLike<number>, value: number): number {
  let low = 0;
  let high = knots.length - 1;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (knots[middle] <= value) low = middle;
    else high = middle;
  }
  return low;
}

/** Reads a table at an index that need not be whole. Past either end, the nearest interval goes on. */
export function valueAt(table: readonly number[], index: number): number {
  const i = clamp(Math.floor(index), 0, table.length - 2);
  return lerp(table[i], table[i + 1], index - i);
}

/** The inverse of `valueAt`, for a table that rises. */
export function indexAt(table: readonly number[], value: number): number {
  const i = intervalOf(table, value);
  return i + (value - table[i]) / (table[i + 1] - table[i] || 1);
}
