import { Vec3, vec3 } from '../math/vec3';
import { create } from '../memory/records';
import { Shape, ShapeKind, Symmetry } from './shape';
import { ShapeHit } from './shape-hit';

export function createSphere(radius: f64): Shape {
  return setSphere(create<Shape>(), radius);
}

/** A sphere for a query. It lasts until the next call. */
export function sphereShape(radius: f64): Shape {
  return setSphere(changetype<Shape>(memory.data(offsetof<Shape>(), 8)), radius);
}

function setSphere(sphere: Shape, radius: f64): Shape {
  sphere.kind = ShapeKind.Sphere;
  sphere.symmetry = Symmetry.Spherical;
  sphere.innerRadius = sphere.outerRadius = sphere.rollingRadius = sphere.convexRadius = radius;
  return sphere;
}

export function closestOnSphere(sphere: Shape, point: Vec3, out: ShapeHit): void {
  out.point.clear();
  out.aroundCore(point, sphere.convexRadius);
}

/** Solves |origin + t direction| = radius from the ray's nearest point to the centre, which keeps a far ray exact. */
export function raycastSphere(radius: f64, origin: Vec3, direction: Vec3, hit: ShapeHit): bool {
  const toNearest = -origin.dot(direction);
  const nearest = vec3().copy(origin).addScaled(direction, toNearest);
  const squaredHalfChord = radius * radius - nearest.lengthSquared();
  if (squaredHalfChord < 0 || toNearest < 0 || origin.lengthSquared() < radius * radius) return false;
  const halfChord = sqrt(squaredHalfChord);
  if (toNearest - halfChord > hit.distance) return false;
  hit.distance = max(0, toNearest - halfChord);
  hit.normal.copy(nearest).addScaled(direction, -halfChord).normalize();
  return true;
}
