import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';

/** In metres, and as a share of the distance from the origin: past the rounding of a 100 m box, and of a position. */
const SHIFT = 2e-4;
const SHIFT_SHARE = 5e-7;
/** In shifts. A hit this near to the start, or to the first hit, is only the shift's doing. */
const MARGIN = 10;
/** No level is built along this line. */
const ASKEW: Vec3 = [0.73, 0.41, 0.55];

/**
 * Havok's ray misses two flush boxes if it runs along the face that they share. A ray has slipped through such a seam
 * if two more, a hair to either side of it, both hit something sooner. The third is cast only if the second does.
 */
export function castAcrossSeams<Hit extends { readonly distance: number; readonly point: Vec3 }>(
  origin: Vec3,
  direction: Vec3,
  maxDistance: number,
  cast: (origin: Vec3, maxDistance: number) => Hit | null,
): Hit | null {
  const hit = cast(origin, maxDistance);
  const shift = SHIFT + SHIFT_SHARE * vec3.length(origin);
  const reach = hit ? hit.distance - MARGIN * shift : maxDistance;
  if (reach <= MARGIN * shift) return hit;
  const aside = vec3.normalize(vec3.cross(direction, ASKEW), vec3.perpendicular(direction));
  const left = cast(vec3.addScaled(origin, aside, shift), reach);
  const right = left && cast(vec3.addScaled(origin, aside, -shift), reach);
  if (!left || !right) return hit;
  const nearer = left.distance <= right.distance ? left : right;
  return { ...nearer, point: vec3.addScaled(origin, direction, nearer.distance) };
}
