/** Rays against flat-sided solids and triangles. Each function says whether it hit within the ray's reach. */
import { BoxRecord } from './box-record.js';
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

/** The ray is inside the box while it is between all three pairs of faces. */
export function rayToBox(ray: Ray, box: Float64Array, at: number): boolean {
  const { origin, direction } = ray;
  const x = origin.x - box[at + BoxRecord.Origin];
  const y = origin.y - box[at + BoxRecord.Origin + 1];
  const z = origin.z - box[at + BoxRecord.Origin + 2];
  let enter = -Infinity;
  let leave = ray.reach;
  let face = 0;
  for (let i = 0, axis = at + BoxRecord.Axes; i < 3; i++, axis += 3) {
    const start = x * box[axis] + y * box[axis + 1] + z * box[axis + 2];
    const speed = direction.x * box[axis] + direction.y * box[axis + 1] + direction.z * box[axis + 2];
    const half = box[at + BoxRecord.Half + i];
    if (speed === 0) {
      if (Math.abs(start) > half) return false;
      continue;
    }
    const side = speed > 0 ? half : -half;
    const near = (-side - start) / speed;
    const far = (side - start) / speed;
    if (near > enter) {
      enter = near;
      face = axis;
    }
    if (far < leave) leave = far;
  }
  if (enter < 0 || enter > leave) return false;
  ray.reach = enter;
  const out = ray.normal.read(box, face);
  if (out.x * direction.x + out.y * direction.y + out.z * direction.z > 0) out.negate();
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
