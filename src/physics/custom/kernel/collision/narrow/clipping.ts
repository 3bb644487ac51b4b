/** What two faces have in common, as seen along a normal. */
import { greater, lesser } from '../../math/scalar';
import { Vec3, vec3 } from '../../math/vec3';
import { Face, face } from '../../shapes/face';

/**
 * Cuts `incident` to the outline of `reference`, which is taken to be wider by `slack`, so that equal faces are not cut
 * by rounding. `axis` is the normal, pointing out of the reference. The corners that are given lie on the incident face.
 */
export function clip(incident: Face, reference: Face, axis: Vec3, slack: f64): Face {
  if (reference.discRadius > 0) return clipToDisc(incident, reference, axis, slack);
  const first = face();
  const second = face();
  const inward = vec3();
  let patch = incident;
  for (let to = 0, from = reference.count - 1; to < reference.count && patch.count > 0; from = to++) {
    const base = reference.corner(from);
    inward.difference(reference.corner(to), base);
    if (reference.count > 2) inward.cross(axis, inward);
    else inward.reject(axis);
    const level = inward.dot(base) - slack * (abs(inward.x) + abs(inward.y) + abs(inward.z));
    patch = cut(patch, inward, level, patch === first ? second : first);
  }
  return patch;
}

/**
 * One step of the Sutherland-Hodgman algorithm: keeps where inward · x ≥ level. Gives `polygon` itself if that is all.
 * @inline
 */
function cut(polygon: Face, inward: Vec3, level: f64, out: Face): Face {
  const x = inward.x;
  const y = inward.y;
  const z = inward.z;
  const count = polygon.count;
  let lastDepth: f64 = 0;
  let least: f64 = 0;
  for (let i = 0; i < count; i++) {
    const corner = polygon.corner(i);
    lastDepth = corner.x * x + corner.y * y + corner.z * z - level;
    least = lesser(least, lastDepth);
  }
  if (least === 0) return polygon;

  let kept = 0;
  let last = polygon.corner(count - 1);
  for (let i = 0; i < count; i++) {
    const corner = polygon.corner(i);
    const depth = corner.x * x + corner.y * y + corner.z * z - level;
    // A segment has one edge, where a polygon of two corners would have two.
    if (depth >= 0 !== lastDepth >= 0 && (count > 2 || i > 0)) {
      out.corner(kept++).between(last, corner, lastDepth / (lastDepth - depth));
    }
    out.corner(kept).copy(corner);
    kept += i32(depth >= 0);
    last = corner;
    lastDepth = depth;
  }
  out.count = kept;
  return out;
}

/** The parts of the incident's edges that are over the disc, and the samples of its rim that are under the incident. */
function clipToDisc(incident: Face, disc: Face, axis: Vec3, slack: f64): Face {
  const out = face();
  out.count = 0;
  const radius = disc.discRadius + slack;
  const edgeCount = incident.count > 2 ? incident.count : 1;
  for (let to = 0, from = incident.count - 1; to < edgeCount; from = to++) {
    // Solves |start + t edge| = radius, in the disc's plane.
    const start = project(incident.corner(from), disc, axis, vec3()).subtract(disc.center);
    const edge = project(incident.corner(to), disc, axis, vec3()).subtract(disc.center).subtract(start);
    const middle = -start.dot(edge) / edge.lengthSquared();
    const half = sqrt((radius * radius - start.addScaled(edge, middle).lengthSquared()) / edge.lengthSquared());
    if (!(middle - half <= 1 && middle + half >= 0)) continue;
    out.add().between(incident.corner(from), incident.corner(to), greater(0, middle - half));
    if (middle + half < 1 || edgeCount === 1) {
      out.add().between(incident.corner(from), incident.corner(to), lesser(1, middle + half));
    }
  }
  for (let i = 0; i < disc.count && incident.count > 2; i++) {
    if (isOver(disc.corner(i), incident, axis)) project(disc.corner(i), incident, axis, out.add());
  }
  return out;
}

/** Whether a point is strictly within a polygon that faces against `axis`. */
function isOver(point: Vec3, polygon: Face, axis: Vec3): bool {
  for (let to = 0, from = polygon.count - 1; to < polygon.count; from = to++) {
    const inward = vec3().difference(polygon.corner(to), polygon.corner(from));
    if (inward.cross(inward, axis).dot(vec3().difference(point, polygon.corner(from))) <= 0) return false;
  }
  return true;
}

/**
 * Moves a point along `axis` into the plane of a face.
 * @inline
 */
export function project(point: Vec3, onto: Face, axis: Vec3, out: Vec3): Vec3 {
  const height = out.difference(point, onto.corner(0)).dot(onto.normal) / axis.dot(onto.normal);
  return out.copy(point).addScaled(axis, -height);
}
