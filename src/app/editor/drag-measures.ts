/** How far a pointer has gone along a line, over a plane or round a ring in space. */
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';
import type { SightLine } from '../render/projection.js';

/** Toward its horizon a plane runs off to infinity, so a drag ends at this many times the distance at which it began. */
const FURTHEST = 6;

/** Where `line` meets the plane through `point`, or comes nearest to doing so within reach. */
export function overPlane({ origin, direction }: SightLine, point: Vec3, normal: Vec3): Vec3 {
  const reach = FURTHEST * vec3.distance(origin, point);
  const range = vec3.dot(vec3.sub(point, origin), normal) / vec3.dot(direction, normal);
  const met = vec3.addScaled(origin, direction, range > 0 && range < reach ? range : reach);
  return vec3.add(point, vec3.reject(vec3.sub(met, point), normal));
}

/** In metres from `point` along the unit `axis`, measured in the plane through the axis that faces the camera. */
export function alongAxis(line: SightLine, point: Vec3, axis: Vec3): number {
  const normal = vec3.normalize(vec3.reject(vec3.sub(line.origin, point), axis), vec3.perpendicular(axis));
  return vec3.dot(vec3.sub(overPlane(line, point, normal), point), axis);
}

/** Below this cosine a ring is seen too nearly edge on to be followed round, and is rolled like a wheel instead. */
const EDGE_ON = 0.3;

/** Gives the radians turned about the unit `axis` since `start`, by the right-hand rule. */
export function roundRing(start: SightLine, center: Vec3, axis: Vec3, radius: number): (line: SightLine) => number {
  const toEye = vec3.normalize(vec3.sub(start.origin, center));
  if (Math.abs(vec3.dot(toEye, axis)) < EDGE_ON) {
    const tangent = vec3.normalize(vec3.cross(axis, toEye));
    return (line) => (alongAxis(line, center, tangent) - alongAxis(start, center, tangent)) / radius;
  }
  const spoke = (line: SightLine): Vec3 => vec3.sub(overPlane(line, center, axis), center);
  const first = spoke(start);
  return (line) => Math.atan2(vec3.dot(vec3.cross(first, spoke(line)), axis), vec3.dot(first, spoke(line)));
}
