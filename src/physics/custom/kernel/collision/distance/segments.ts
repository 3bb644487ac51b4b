/**
 * The distance between two capsules' cores. B's runs along Y, and A's along u through p. The squared distance from
 * p + s u to (0, t, 0) is least at s = (p_y u_y − p · u) / (1 − u_y²), and each of s and t is then held to its segment.
 */
import { clamp } from '../../math/scalar';
import { Vec3, vec3 } from '../../math/vec3';
import { Capsule } from '../../shapes/capsule';
import { CORES_TOUCH } from './gjk';
import { Separation } from './separation';
import { ShapePair } from './shape-pair';

/** Sets what `coreDistance` sets. False if the cores cross. */
export function separateSegments(pair: ShapePair, p: Vec3, out: Separation): bool {
  const halfA = changetype<Capsule>(pair.a).halfHeight;
  const halfB = changetype<Capsule>(pair.b).halfHeight;
  const u = pair.pose.axis(1);
  const squaredSine = u.x * u.x + u.z * u.z;
  const first = squaredSine > 0 ? clamp(-(p.x * u.x + p.z * u.z) / squaredSine, -halfA, halfA) : 0;
  const t = clamp(p.y + first * u.y, -halfB, halfB);
  const s = clamp(t * u.y - p.dot(u), -halfA, halfA);
  const offset = vec3().set(p.x + s * u.x, p.y + s * u.y - t, p.z + s * u.z);
  const distance = offset.length();
  if (distance < CORES_TOUCH) return false;
  out.distance = distance;
  out.normal.copy(offset).scale(1 / distance);
  out.point.set(0, t, 0);
  return true;
}
