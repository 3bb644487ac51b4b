/** The elliptic integral and Jacobi's functions, by the arithmetic-geometric mean. `m` is the modulus squared, under 1. */
import { asin, cos, sin } from '../../core/math/elementary.js';

/** Each round doubles the correct digits, so these reach rounding for any `m` that a double can tell from 1. */
const ROUNDS = 10;

/** The mean of 1 and √(1 - m), and cₙ / aₙ for each round. */
function mean(m: number): { limit: number; ratios: number[] } {
  let [a, b] = [1, Math.sqrt(1 - m)];
  const ratios: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    ratios.push((a - b) / (a + b));
    [a, b] = [(a + b) / 2, Math.sqrt(a * b)];
  }
  return { limit: a, ratios };
}

/** K(m), the complete integral of the first kind: a quarter of the period of sn and cn. */
export function ellipticK(m: number): number {
  return Math.PI / (2 * mean(m).limit);
}

export function jacobi(u: number, m: number): { sn: number; cn: number; dn: number } {
  const { limit, ratios } = mean(m);
  const amplitude = ratios.reduceRight(
    (angle, ratio) => (angle + asin(ratio * sin(angle))) / 2,
    (1 << ROUNDS) * limit * u,
  );
  const sn = sin(amplitude);
  return { sn, cn: cos(amplitude), dn: Math.sqrt(1 - m * sn * sn) };
}
