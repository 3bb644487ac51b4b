/** The interface of a convex shape: all that collision and the queries ask of one, in its own frame. */
import { Vec3 } from '../math/vec3';
import { Box, boxFace, boxSupport, closestOnBox, raycastBox } from './box';
import { Capsule, capsuleFace, capsuleSupport, closestOnCapsule, raycastCapsule } from './capsule';
import { closestOnCylinder, Cylinder, cylinderFace, cylinderSupport, raycastCylinder } from './cylinder';
import { Face } from './face';
import { hullFace, raycastHull } from './hull';
import { hullSupport } from './hull-support';
import { Hull } from './polyhedron';
import { Shape, ShapeKind } from './shape';
import { ShapeHit } from './shape-hit';
import { closestOnSphere, raycastSphere } from './sphere';
import { closestOnTriangle, Triangle, triangleFace, triangleSupport } from './triangle';

/** The point of its core that lies farthest along a direction. `out` is returned, and may be `direction`. */
export function support(shape: Shape, direction: Vec3, out: Vec3): Vec3 {
  const kind = shape.kind;
  if (kind === ShapeKind.Box) return boxSupport(changetype<Box>(shape), direction, out);
  if (kind === ShapeKind.Hull) return out.copy(hullSupport(changetype<Hull>(shape), direction));
  if (kind === ShapeKind.Triangle) return out.copy(triangleSupport(changetype<Triangle>(shape), direction));
  if (kind === ShapeKind.Capsule) return capsuleSupport(changetype<Capsule>(shape), direction, out);
  if (kind === ShapeKind.Cylinder) return cylinderSupport(changetype<Cylinder>(shape), direction, out);
  return out.clear();
}

/** The face of its core that looks most along a unit direction, with about `limit` corners at most. A sphere has none. */
export function supportFace(shape: Shape, direction: Vec3, limit: i32, out: Face): void {
  const kind = shape.kind;
  out.count = 0;
  out.discRadius = 0;
  if (kind === ShapeKind.Box) boxFace(changetype<Box>(shape), direction, out);
  else if (kind === ShapeKind.Hull) hullFace(changetype<Hull>(shape), direction, limit, out);
  else if (kind === ShapeKind.Triangle) triangleFace(changetype<Triangle>(shape), direction, out);
  else if (kind === ShapeKind.Capsule) capsuleFace(changetype<Capsule>(shape), direction, out);
  else if (kind === ShapeKind.Cylinder) cylinderFace(changetype<Cylinder>(shape), direction, out);
}

/** The nearest place on its surface, at a negative distance from inside. False if the shape has no formula for it. */
export function closestPoint(shape: Shape, point: Vec3, out: ShapeHit): bool {
  const kind = shape.kind;
  if (kind === ShapeKind.Box) closestOnBox(changetype<Box>(shape), point, out);
  else if (kind === ShapeKind.Triangle) closestOnTriangle(changetype<Triangle>(shape), point, out);
  else if (kind === ShapeKind.Sphere) closestOnSphere(shape, point, out);
  else if (kind === ShapeKind.Capsule) closestOnCapsule(changetype<Capsule>(shape), point, out);
  else if (kind === ShapeKind.Cylinder) closestOnCylinder(changetype<Cylinder>(shape), point, out);
  else return false;
  return true;
}

/**
 * Whether a ray enters it within `hit.distance`. If so, that is lowered and the normal is set.
 * @inline
 */
export function raycastConvex(shape: Shape, origin: Vec3, direction: Vec3, hit: ShapeHit): bool {
  const kind = shape.kind;
  if (kind === ShapeKind.Box) return raycastBox(changetype<Box>(shape), origin, direction, hit);
  if (kind === ShapeKind.Hull) return raycastHull(changetype<Hull>(shape), origin, direction, hit);
  if (kind === ShapeKind.Capsule) return raycastCapsule(changetype<Capsule>(shape), origin, direction, hit);
  if (kind === ShapeKind.Cylinder) return raycastCylinder(changetype<Cylinder>(shape), origin, direction, hit);
  return raycastSphere(shape.convexRadius, origin, direction, hit);
}
