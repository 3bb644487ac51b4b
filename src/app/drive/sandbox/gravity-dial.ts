/** Gravity as the three numbers on its sliders. */
import { radians } from '../../../core/math/scalar.js';
import * as vec3 from '../../../core/math/vec3.js';
import type { Vec3 } from '../../../core/math/vec3.js';

export interface GravityDial {
  /** In m/s². */
  readonly strength: number;
  /** Degrees from straight down: 180 is straight up. */
  readonly tilt: number;
  /** Degrees about the vertical, from +Z toward +X. */
  readonly bearing: number;
}

/** In m/s². A smaller part of a vector is rounding, as from sin 180°. */
const NEGLIGIBLE = 1e-9;

export function toVector({ strength, tilt, bearing }: GravityDial): Vec3 {
  const level = Math.sin(radians(tilt));
  const unit: Vec3 = [level * Math.sin(radians(bearing)), -Math.cos(radians(tilt)), level * Math.cos(radians(bearing))];
  const [x, y, z] = vec3.scale(unit, strength).map((part) => (Math.abs(part) < NEGLIGIBLE ? 0 : part));
  return [x, y, z];
}

/** No gravity has no tilt, and upright gravity has no bearing: those stay as on the `last` dial. */
export function toDial(gravity: Vec3, last: GravityDial): GravityDial {
  const [x, y, z] = gravity;
  const [strength, level] = [vec3.length(gravity), Math.hypot(x, z)];
  return {
    strength,
    tilt: strength < NEGLIGIBLE ? last.tilt : Math.atan2(level, -y) / radians(1),
    bearing: level < NEGLIGIBLE ? last.bearing : Math.atan2(x, z) / radians(1),
  };
}
