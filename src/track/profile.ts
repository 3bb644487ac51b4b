/** A quantity that varies along a closed road: its width, its twist, its cross-section. */
import { clamp, lerp } from '../math/scalar.js';

export type Profile = (distance: number) => number;

/**
 * A smooth curve through `values` at `knots` that never overshoots, so it is constant between equal values
 * (Fritsch and Butland's monotone cubic). The last knot is the first one a lap later, and has the same slope.
 */
export function closedProfile(knots: readonly number[], values: readonly number[]): Profile {
  const spans = knots.slice(1).map((knot, i) => knot - knots[i]);
  const secants = spans.map((span, i) => (values[i + 1] - values[i]) / span);
  const slopes = knots.map((_, i) => {
    const before = (i + spans.length - 1) % spans.length;
    const after = i % spans.length;
    if (secants[before] * secants[after] <= 0) return 0;
    const weightBefore = spans[before] + 2 * spans[after];
    const weightAfter = 2 * spans[before] + spans[after];
    return (weightBefore + weightAfter) / (weightBefore / secants[before] + weightAfter / secants[after]);
  });
  return (distance) => {
    const i = intervalOf(knots, distance);
    const x = distance - knots[i];
    const t = x / spans[i];
    const quadratic = 3 * secants[i] - 2 * slopes[i] - slopes[i + 1];
    const cubic = slopes[i] + slopes[i + 1] - 2 * secants[i];
    return values[i] + x * (slopes[i] + t * (quadratic + t * cubic));
  };
}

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

/** Reads a table at an index that need not be whole. */
export function valueAt(table: readonly number[], index: number): number {
  const i = clamp(Math.floor(index), 0, table.length - 2);
  return lerp(table[i], table[i + 1], index - i);
}

/** The inverse of `valueAt`, for a table that rises. */
export function indexAt(table: readonly number[], value: number): number {
  const i = intervalOf(table, value);
  return i + (value - table[i]) / (table[i + 1] - table[i] || 1);
}

/** What is left of `value` after taking away whole periods: from 0 up to `period`. */
export function withinPeriod(value: number, period: number): number {
  const rest = value - period * Math.floor(value / period);
  return rest > 0 && rest < period ? rest : 0;
}

/** What is left of `value` after taking away the nearest multiple of `period`. */
export function shortWay(value: number, period: number): number {
  return value - period * Math.round(value / period);
}
