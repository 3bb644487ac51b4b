/** Finds the grid to which an optimiser rounded a mesh. No format states it, so it is read off the coordinates. */
import { boundsOf } from '../core/math/bounds.js';

/** Optimisers offer these numbers of bits, and mostly use 11 to 14. */
const BITS = [8, 9, 10, 11, 12, 13, 14, 15, 16];
/** As a share of a mesh's size: how far single precision leaves a decoded coordinate from its grid. */
const ROUNDING = 3e-7;
/** A guessed grid must be this much finer than the mesh is thick, or typed numbers could pass for rounded ones. */
const MIN_CELLS = 8;

/**
 * The grid's spacing, or undefined. `unit` is the least difference that whole-number storage can hold: 1, or 1/32767
 * for normalised shorts. It is 0 for floats.
 */
export function quantumOf(positions: Float64Array, unit: number): number | undefined {
  const { min: low, max: high } = boundsOf([positions]);
  const extents = high.map((value, axis) => value - low[axis]);
  const size = Math.max(...extents);
  const coarsest = Math.min(...extents.filter((extent) => extent > 0)) / MIN_CELLS;
  const fits = (step: number, origin: readonly number[], slack: number): boolean =>
    step <= coarsest &&
    positions.every((value, i) => {
      const offset = value - origin[i % 3];
      return Math.abs(offset - step * Math.round(offset / step)) <= slack;
    });

  const zero = [0, 0, 0];
  if (unit === 1) return 1;
  // glTF-Transform spreads fewer bits over the range of a normalised short.
  if (unit > 0) return BITS.map((bits) => 1 / ((1 << (bits - 1)) - 1)).find((s) => fits(s, zero, unit)) ?? unit;
  if (!(size > 0 && size < Infinity)) return undefined;
  // Draco divides the longest side of the bounding box, and meshopt shortens the mantissa.
  const slack = ROUNDING * Math.max(size, ...low.map(Math.abs), ...high.map(Math.abs));
  const draco = BITS.map((bits) => size / ((1 << bits) - 1)).find((s) => s > 8 * slack && fits(s, low, slack));
  let power = 1;
  while (power > size) power /= 2;
  while (2 * power <= size) power *= 2;
  return draco ?? BITS.map((bits) => power / (1 << bits)).find((step) => fits(step, zero, 0));
}
