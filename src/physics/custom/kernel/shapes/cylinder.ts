import { clamp } from '../math/scalar';
import { Vec3, vec3 } from '../math/vec3';
import { create } from '../memory/records';
import { Face } from './face';
import { Shape, ShapeKind, Symmetry } from './shape';
import { RAY_WIDTH, ShapeHit } from './shape-hit';

/** The sine of 0.06°. A cap that is tilted less lies flat, and its rim's samples stay put rather than chase rounding. */
const FLAT_TILT: f64 = 1e-3;
const RIM_SAMPLES = 8;

/** Truly round, along Y. */
@unmanaged
export class Cylinder extends Shape {
  radius: f64;
  halfHeight: f64;
}

export function createCylinder(radius: f64, halfHeight: f64): Shape {
  const cylinder = create<Cylinder>();
  cylinder.kind = ShapeKind.Cylinder;
  cylinder.symmetry = Symmetry.Axial;
  cylinder.innerRadius = min(radius, halfHeight);
  cylinder.outerRadius = sqrt(radius * radius + halfHeight * halfHeight);
  cylinder.radius = cylinder.rollingRadius = radius;
  cylinder.halfHeight = halfHeight;
  return cylinder;
}

/** @inline */
export function cylinderSupport(cylinder: Cylinder, direction: Vec3, out: Vec3): Vec3 {
  const across = sqrt(direction.x * direction.x + direction.z * direction.z);
  const scale = across > 0 ? cylinder.radius / across : 0;
  return out.set(direction.x * scale, copysign(cylinder.halfHeight, direction.y), direction.z * scale);
}

/** A line along the side, or a cap whose first corner is the farthest point of its rim. */
export function cylinderFace(cylinder: Cylinder, direction: Vec3, out: Face): void {
  const radius = cylinder.radius;
  const across = sqrt(direction.x * direction.x + direction.z * direction.z);
  let x = across > FLAT_TILT ? direction.x / across : 1;
  let z = across > FLAT_TILT ? direction.z / across : 0;
  if (across > abs(direction.y)) {
    out.normal.set(x, 0, z);
    out.add().set(radius * x, -cylinder.halfHeight, radius * z);
    out.add().set(radius * x, cylinder.halfHeight, radius * z);
    return;
  }
  const side = copysign(1.0, direction.y);
  out.normal.set(0, side, 0);
  out.center.set(0, side * cylinder.halfHeight, 0);
  out.discRadius = radius;
  for (let i = 0; i < RIM_SAMPLES; i++) {
    out.add().set(radius * x, out.centerY, radius * z);
    const turned = Math.SQRT1_2 * (x + side * z);
    z = Math.SQRT1_2 * (z - side * x);
    x = turned;
  }
}

export function closestOnCylinder(cylinder: Cylinder, point: Vec3, out: ShapeHit): void {
  const half = cylinder.halfHeight;
  const across = sqrt(point.x * point.x + point.z * point.z);
  const beyondSide = across - cylinder.radius;
  const beyondCap = abs(point.y) - half;
  if (beyondSide > 0 && beyondCap > 0) {
    const scale = cylinder.radius / across;
    out.point.set(point.x * scale, clamp(point.y, -half, half), point.z * scale);
    out.aroundCore(point, 0);
    return;
  }
  out.isOnFace = beyondCap >= beyondSide;
  out.distance = max(beyondCap, beyondSide);
  if (out.isOnFace) out.normal.set(0, copysign(1.0, point.y), 0);
  else if (across > 0) out.normal.set(point.x / across, 0, point.z / across);
  else out.normal.set(1, 0, 0);
  out.point.copy(point).addScaled(out.normal, -out.distance);
}

export function raycastCylinder(cylinder: Cylinder, origin: Vec3, direction: Vec3, hit: ShapeHit): bool {
  if (raycastTube(cylinder.radius, cylinder.halfHeight, origin, direction, hit)) return true;
  const side = -copysign(1.0, direction.y);
  const distance = (side * origin.y - cylinder.halfHeight) / abs(direction.y);
  if (direction.y === 0 || distance < 0 || distance > hit.distance) return false;
  const onCap = vec3().set(origin.x + distance * direction.x, 0, origin.z + distance * direction.z);
  if (onCap.length() > cylinder.radius + RAY_WIDTH) return false;
  hit.distance = distance;
  hit.normal.set(0, side, 0);
  return true;
}

/** The round side alone, from outside. Seen along Y it is a circle, which the ray crosses at the speed `across`. */
export function raycastTube(radius: f64, halfHeight: f64, origin: Vec3, direction: Vec3, hit: ShapeHit): bool {
  const across = sqrt(direction.x * direction.x + direction.z * direction.z);
  if (across === 0) return false;
  const heading = vec3().set(direction.x / across, 0, direction.z / across);
  const toNearest = -origin.dot(heading);
  const nearest = vec3().set(origin.x, 0, origin.z).addScaled(heading, toNearest);
  const halfChord = sqrt(radius * radius - nearest.lengthSquared());
  const distance = (toNearest - halfChord) / across;
  if (!(distance >= 0 && distance <= hit.distance)) return false;
  if (abs(origin.y + distance * direction.y) > halfHeight + RAY_WIDTH) return false;
  hit.distance = distance;
  hit.normal.copy(nearest).addScaled(heading, -halfChord).normalize();
  return true;
}
