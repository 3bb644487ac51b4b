/** Where a map stands in a 3D scene: east is +X, up is +Y and north is -Z, in metres. */
import type { Vec3 } from '../core/math/vec3.js';

/** A cell is 2 m wide, so a board fits between two footmen who stand a square apart. */
export const METRES_PER_UNIT = 1 / 16;

export function toScene(x: number, y: number, height = 0): Vec3 {
  return [x * METRES_PER_UNIT, height * METRES_PER_UNIT, -y * METRES_PER_UNIT];
}
