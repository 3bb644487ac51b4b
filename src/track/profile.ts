/** A quantity that varies along a closed road: its width, its twist, its cross-section. */
import { intervalOf } from '../core/math/table.js';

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
