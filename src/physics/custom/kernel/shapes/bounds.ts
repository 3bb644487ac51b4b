import { Aabb } from '../math/aabb';
import { Transform } from '../math/transform';
import { Vec3, vec3 } from '../math/vec3';
import { Box } from './box';
import { Capsule } from './capsule';
import { support } from './convex';
import { boundSmallHull } from './hull-support';
import { Hull } from './polyhedron';
import { Shape, ShapeKind } from './shape';
import { TriangleShape } from './triangle-shape';

/** The least box round a convex shape in a pose. For a mesh, it is the least one round the mesh's own box. */
export function computeBounds(shape: Shape, pose: Transform, out: Aabb): Aabb {
  const radius = shape.convexRadius;
  if (shape.kind === ShapeKind.Sphere) return out.around(pose.origin, radius, radius, radius);
  if (shape.kind === ShapeKind.Box) return aroundBox(changetype<Box>(shape).half, pose, out);
  if (shape.isMesh) return aroundBox(changetype<TriangleShape>(shape).half, pose, out);
  if (shape.kind === ShapeKind.Capsule) {
    const half = changetype<Capsule>(shape).halfHeight;
    return out.around(pose.origin, abs(pose.yx) * half, abs(pose.yy) * half, abs(pose.yz) * half).expand(radius);
  }
  if (shape.kind === ShapeKind.Hull && boundSmallHull(changetype<Hull>(shape), pose, out)) return out.expand(radius);
  const direction = vec3();
  const farthest = vec3();
  for (let axis = 0; axis < 3; axis++) {
    direction.set(pose.axis(0).component(axis), pose.axis(1).component(axis), pose.axis(2).component(axis));
    const origin = pose.origin.component(axis);
    out.high.setComponent(axis, origin + support(shape, direction, farthest).dot(direction) + radius);
    out.low.setComponent(axis, origin - support(shape, direction.negate(), farthest).dot(direction) - radius);
  }
  return out;
}

/** @inline */
export function aroundBox(half: Vec3, pose: Transform, out: Aabb): Aabb {
  return out.around(
    pose.origin,
    abs(pose.xx) * half.x + abs(pose.yx) * half.y + abs(pose.zx) * half.z,
    abs(pose.xy) * half.x + abs(pose.yy) * half.y + abs(pose.zy) * half.z,
    abs(pose.xz) * half.x + abs(pose.yz) * half.y + abs(pose.zz) * half.z,
  );
}
