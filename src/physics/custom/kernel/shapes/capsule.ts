import { clamp } from '../math/scalar';
import { Vec3, vec3 } from '../math/vec3';
import { create } from '../memory/records';
import { raycastTube } from './cylinder';
import { Face } from './face';
import { Shape, ShapeKind, Symmetry } from './shape';
import { ShapeHit } from './shape-hit';
import { raycastSphere } from './sphere';

/** Its core is a segment along Y. */
@unmanaged
export class Capsule extends Shape {
  halfHeight: f64;
}

export function createCapsule(radius: f64, halfHeight: f64): Shape {
  const capsule = create<Capsule>();
  capsule.kind = ShapeKind.Capsule;
  capsule.symmetry = Symmetry.Axial;
  capsule.innerRadius = capsule.rollingRadius = capsule.convexRadius = radius;
  capsule.outerRadius = radius + halfHeight;
  capsule.halfHeight = halfHeight;
  return capsule;
}

/** @inline */
export function capsuleSupport(capsule: Capsule, direction: Vec3, out: Vec3): Vec3 {
  return out.set(0, copysign(capsule.halfHeight, direction.y), 0);
}

export function capsuleFace(capsule: Capsule, direction: Vec3, out: Face): void {
  out.normal.set(direction.x, 0, direction.z).normalize();
  out.add().set(0, -capsule.halfHeight, 0);
  out.add().set(0, capsule.halfHeight, 0);
}

export function closestOnCapsule(capsule: Capsule, point: Vec3, out: ShapeHit): void {
  out.point.set(0, clamp(point.y, -capsule.halfHeight, capsule.halfHeight), 0);
  out.aroundCore(point, capsule.convexRadius);
}

export function raycastCapsule(capsule: Capsule, origin: Vec3, direction: Vec3, hit: ShapeHit): bool {
  const radius = capsule.convexRadius;
  const half = capsule.halfHeight;
  const from = vec3().set(origin.x, origin.y - clamp(origin.y, -half, half), origin.z);
  if (from.lengthSquared() < radius * radius) return false;
  if (raycastTube(radius, half, origin, direction, hit)) return true;
  const hitsTop = raycastSphere(radius, from.set(origin.x, origin.y - half, origin.z), direction, hit);
  return raycastSphere(radius, from.set(origin.x, origin.y + half, origin.z), direction, hit) || hitsTop;
}
