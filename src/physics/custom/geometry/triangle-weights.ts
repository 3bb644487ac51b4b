import type { Vector } from './vector.js';

/**
 * The point of triangle abc that is nearest to the origin, as weights of a, b and c in `out`.
 * The signs of six dot products tell which corner, edge or face region holds the origin.
 */
export function nearestWeights(a: Vector, b: Vector, c: Vector, out: Vector): void {
  const abx = b.x - a.x;
  const aby = b.y - a.y;
  const abz = b.z - a.z;
  const acx = c.x - a.x;
  const acy = c.y - a.y;
  const acz = c.z - a.z;
  // How far the origin lies beyond each corner, along ab and along ac.
  const aAb = -(abx * a.x + aby * a.y + abz * a.z);
  const aAc = -(acx * a.x + acy * a.y + acz * a.z);
  const bAb = -(abx * b.x + aby * b.y + abz * b.z);
  const bAc = -(acx * b.x + acy * b.y + acz * b.z);
  const cAb = -(abx * c.x + aby * c.y + abz * c.z);
  const cAc = -(acx * c.x + acy * c.y + acz * c.z);
  // The areas opposite each corner, signed and to a common scale.
  const areaA = bAb * cAc - cAb * bAc;
  const areaB = cAb * aAc - aAb * cAc;
  const areaC = aAb * bAc - bAb * aAc;

  let ofB = 0;
  let ofC = 0;
  if (aAb <= 0 && aAc <= 0) {
    ofB = 0;
  } else if (bAb >= 0 && bAc <= bAb) {
    ofB = 1;
  } else if (cAc >= 0 && cAb <= cAc) {
    ofC = 1;
  } else if (areaC <= 0 && aAb >= 0 && bAb <= 0 && aAb > bAb) {
    ofB = aAb / (aAb - bAb);
  } else if (areaB <= 0 && aAc >= 0 && cAc <= 0 && aAc > cAc) {
    ofC = aAc / (aAc - cAc);
  } else if (areaA <= 0 && bAc > bAb && cAb >= cAc) {
    ofC = (bAc - bAb) / (bAc - bAb + (cAb - cAc));
    ofB = 1 - ofC;
  } else if (areaA + areaB + areaC > 0) {
    ofB = areaB / (areaA + areaB + areaC);
    ofC = areaC / (areaA + areaB + areaC);
  }
  out.x = 1 - ofC - ofB;
  out.y = ofB;
  out.z = ofC;
}
