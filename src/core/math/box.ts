/** A box about the origin, as corners and faces. */
import type { Vec3 } from './vec3.js';

/** Bits 0, 1 and 2 of a corner's number say whether it lies at +X, +Y and +Z. */
export function boxCorners([x, y, z]: Vec3): Vec3[] {
  return Array.from({ length: 8 }, (_, i): Vec3 => [i & 1 ? x : -x, i & 2 ? y : -y, i & 4 ? z : -z]);
}

/** Numbers of corners, anticlockwise seen from outside. The faces are those toward +X, -X, +Y, -Y, +Z and -Z. */
export const BOX_FACES: readonly (readonly number[])[] = [
  [1, 3, 7, 5],
  [0, 4, 6, 2],
  [2, 6, 7, 3],
  [0, 1, 5, 4],
  [4, 5, 7, 6],
  [0, 2, 3, 1],
];
