import type { Vec3 } from '../../math/vec3.js';

const SIGNS = [-1, 1];

/** The eight corners of a box about the origin. Z changes fastest and X slowest. */
export function boxCorners([x, y, z]: Vec3): Vec3[] {
  return SIGNS.flatMap((i) => SIGNS.flatMap((j) => SIGNS.map((k): Vec3 => [i * x, j * y, k * z])));
}
