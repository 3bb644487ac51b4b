/** Rays against flat-sided solids and triangles. Each function says whether it hit within the ray's reach. */
import type { Convex } from './convex.js';
import type { Ray } from './ray.js';
import { Vector } from './vector.js';

/** A triangle is taken to be larger by this share, so that no ray slips between two that have an edge in common. */
const EDGE_OVERLAP = 1e-9;

const from = new Vector();
const along = new Vector();
const side1 = new Vector();
const side2 = new Vector();
const normal = new Vector();
/** A ray's origin and direction in a box's frame, and the box's half extents. */
const slabs = new Float64Array(9);

/** The ray is inside the box while it is between all three pairs of faces. */
export function rayToBox(ray: Ray, box: Convex): boolean {
  box.frame.toLocal(from.copy(ray.origin)).write(slabs, 0);
  box.frame.unrotate(along.copy(ray.direction)).write(slabs, 3);
  box.half.write(slabs, 6);
  let enter = -Infinity;
  let leave = ray.reach;
  let face = 0;
  for (let axis = 0; axis < 3; axis++) {
    const speed = Math.abs(slabs[3 + axis]);
    const start = slabs[3 + axis] < 0 ? -slabs[axis] : slabs[axis];
    const half = slabs[6 + axis];
    if (speed === 0) {
      if (Math.abs(start) > half) return false;
      continue;
    }
    const near = (-half - start) / speed;
    if (near > enter) {
      enter = near;
      face = axis;
    }
    leave = Math.min(leave, (half - start) / speed);
  }
  if (enter < 0 || enter > leave) return false;
  ray.reach = enter;
  ray.normal.copy(box.frame.axis(face));
  if (slabs[3 + face] > 0) ray.normal.negate();
  return true;
}

/** The ray is inside the hull while it is beneath every face. */
export function rayToHull(ray: Ray, hull: Convex): boolean {
  const { planes } = hull.placed();
  const { origin, direction } = ray;
  let enter = -Infinity;
  let leave = ray.reach;
  let face = 0;
  for (let i = 0; i < planes.length; i += 4) {
    const height = planes[i] * origin.x + planes[i + 1] * origin.y + planes[i + 2] * origin.z - planes[i + 3];
    const descent = -(planes[i] * direction.x + planes[i + 1] * direction.y + planes[i + 2] * direction.z);
    if (descent === 0 && height > 0) return false;
    if (descent < 0) leave = Math.min(leave, height / descent);
    if (descent > 0 && height / descent > enter) {
      enter = height / descent;
      face = i;
    }
  }
  if (enter < 0 || enter > leave) return false;
  ray.reach = enter;
  ray.normal.read(planes, face);
  return true;
}

/** Solves origin + t direction = corner + u side1 + v side2 by Cramer's rule. Either side can be hit. */
export function rayToTriangle(ray: Ray, corners: Float64Array, at: number): boolean {
  from.read(corners, at);
  side1.read(corners, at + 3).subtract(from);
  side2.read(corners, at + 6).subtract(from);
  from.difference(ray.origin, from);
  const { direction } = ray;
  normal.cross(side1, side2);
  const descent = -(normal.x * direction.x + normal.y * direction.y + normal.z * direction.z);
  const distance = (normal.x * from.x + normal.y * from.y + normal.z * from.z) / descent;
  if (!(distance >= 0 && distance <= ray.reach)) return false;
  along.cross(from, direction);
  const u = (along.x * side2.x + along.y * side2.y + along.z * side2.z) / descent;
  const v = -(along.x * side1.x + along.y * side1.y + along.z * side1.z) / descent;
  if (u < -EDGE_OVERLAP || v < -EDGE_OVERLAP || u + v > 1 + EDGE_OVERLAP) return false;
  ray.reach = distance;
  ray.normal.copy(normal).normalize();
  if (descent < 0) ray.normal.negate();
  return true;
}
