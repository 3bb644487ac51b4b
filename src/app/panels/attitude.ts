import { rotate } from '../../core/math/quat.js';
import type { Quat } from '../../core/math/quat.js';
import { clamp, degrees } from '../../core/math/scalar.js';
import { X, Y, Z } from '../../core/math/vec3.js';

/** In degrees, as a pilot reads them: pitch is positive nose up, and roll is positive right side down. */
export function attitudeOf(rotation: Quat): { pitch: number; roll: number } {
  const [left, up, forward] = [rotate(rotation, X), rotate(rotation, Y), rotate(rotation, Z)];
  return { pitch: degrees(Math.asin(clamp(forward[1], -1, 1))), roll: degrees(Math.atan2(left[1], up[1])) };
}
