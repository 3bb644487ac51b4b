/** The boxes round models and colliders, for framing them. */
import type { PlacedShape } from '../../colliders/collider.js';
import { cylinderCorners } from '../../colliders/scaling/round-hull.js';
import { boundsOf } from '../../core/math/bounds.js';
import { boxCorners } from '../../core/math/box.js';
import * as quat from '../../core/math/quat.js';
import * as vec3 from '../../core/math/vec3.js';
import type { Vec3 } from '../../core/math/vec3.js';

export interface Extent {
  readonly center: Vec3;
  readonly half: Vec3;
}

function times(a: Vec3, b: Vec3): Vec3 {
  return [a[0] * b[0], a[1] * b[1], a[2] * b[2]];
}

export function over(a: Vec3, b: Vec3): Vec3 {
  return [a[0] / b[0], a[1] / b[1], a[2] / b[2]];
}

/** Each list is flat x, y, z. With no points, it is a point at the origin. */
export function extentOf(lists: readonly ArrayLike<number>[]): Extent {
  const { min, max } = boundsOf(lists);
  if (min[0] > max[0]) return { center: vec3.ZERO, half: vec3.ZERO };
  return { center: vec3.lerp(min, max, 0.5), half: vec3.scale(vec3.sub(max, min), 0.5) };
}

export function scaleExtent({ center, half }: Extent, scale: Vec3): Extent {
  return { center: times(center, scale), half: vec3.read(times(half, scale).map(Math.abs), 0) };
}

export function cornersOf({ center, half }: Extent): Vec3[] {
  return boxCorners(half).map((corner) => vec3.add(center, corner));
}

/** Flat points whose box is the shape's. */
export function outerPoints({ shape, position, rotation }: PlacedShape): ArrayLike<number> {
  if (shape.type === 'hull') return shape.points;
  if (shape.type === 'mesh') return shape.positions;
  const place = (point: Vec3): Vec3 => vec3.add(position, quat.rotate(rotation, point));
  if (shape.type === 'box') return boxCorners(shape.halfExtents).flatMap(place);
  if (shape.type === 'cylinder') return cylinderCorners(shape.radius, shape.radius, shape.halfHeight).flatMap(place);
  const { radius } = shape;
  const reach = shape.type === 'capsule' ? shape.halfHeight : 0;
  return [-reach, reach].flatMap((y) => cornersOf({ center: place([0, y, 0]), half: [radius, radius, radius] }).flat());
}
