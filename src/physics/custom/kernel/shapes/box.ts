import { clamp, greater, lesser } from '../math/scalar';
import { Vec3 } from '../math/vec3';
import { create, embedded } from '../memory/records';
import { Face } from './face';
import { Shape, ShapeKind } from './shape';
import { RAY_WIDTH, ShapeHit } from './shape-hit';

/** One of its half extents may be 0. */
@unmanaged
export class Box extends Shape {
  halfX: f64;
  halfY: f64;
  halfZ: f64;

  @inline get half(): Vec3 {
    return embedded<Vec3, Box>(this, offsetof<Box>('halfX'));
  }
}

export function createBox(halfX: f64, halfY: f64, halfZ: f64): Shape {
  const box = create<Box>();
  box.kind = ShapeKind.Box;
  box.innerRadius = min(halfX, min(halfY, halfZ));
  box.outerRadius = box.half.set(halfX, halfY, halfZ).length();
  return box;
}

/** @inline */
export function boxSupport(box: Box, direction: Vec3, out: Vec3): Vec3 {
  return out.set(copysign(box.halfX, direction.x), copysign(box.halfY, direction.y), copysign(box.halfZ, direction.z));
}

export function boxFace(box: Box, direction: Vec3, out: Face): void {
  const x = box.halfX;
  const y = box.halfY;
  const z = box.halfZ;
  const axis = greatestOf(abs(direction.x), abs(direction.y), abs(direction.z));
  const side = copysign(1.0, direction.component(axis));
  out.normal.setAxis(axis, side);
  out.count = 4;
  if (axis === 0) {
    out.corner(0).set(side * x, side * y, z);
    out.corner(1).set(side * x, -side * y, z);
    out.corner(2).set(side * x, -side * y, -z);
    out.corner(3).set(side * x, side * y, -z);
  } else if (axis === 1) {
    out.corner(0).set(x, side * y, side * z);
    out.corner(1).set(x, side * y, -side * z);
    out.corner(2).set(-x, side * y, -side * z);
    out.corner(3).set(-x, side * y, side * z);
  } else {
    out.corner(0).set(side * x, y, side * z);
    out.corner(1).set(-side * x, y, side * z);
    out.corner(2).set(-side * x, -y, side * z);
    out.corner(3).set(side * x, -y, side * z);
  }
}

export function closestOnBox(box: Box, point: Vec3, out: ShapeHit): void {
  const x = abs(point.x) - box.halfX;
  const y = abs(point.y) - box.halfY;
  const z = abs(point.z) - box.halfZ;
  if (i32(x > 0) + i32(y > 0) + i32(z > 0) > 1) {
    out.pointX = clamp(point.x, -box.halfX, box.halfX);
    out.pointY = clamp(point.y, -box.halfY, box.halfY);
    out.pointZ = clamp(point.z, -box.halfZ, box.halfZ);
    out.aroundCore(point, 0);
    return;
  }
  const axis = greatestOf(x, y, z);
  out.isOnFace = true;
  out.distance = greater(x, greater(y, z));
  out.normal.setAxis(axis, copysign(1.0, point.component(axis)));
  out.point.copy(point).addScaled(out.normal, -out.distance);
}

/** The ray is inside while it is between all three pairs of faces (the slab test). */
export function raycastBox(box: Box, origin: Vec3, direction: Vec3, hit: ShapeHit): bool {
  const perX = 1 / direction.x;
  const perY = 1 / direction.y;
  const perZ = 1 / direction.z;
  const x = copysign(box.halfX + RAY_WIDTH, perX);
  const y = copysign(box.halfY + RAY_WIDTH, perY);
  const z = copysign(box.halfZ + RAY_WIDTH, perZ);
  const enterX = (-x - origin.x) * perX;
  const enterY = (-y - origin.y) * perY;
  const enterZ = (-z - origin.z) * perZ;
  const leave = lesser((x - origin.x) * perX, lesser((y - origin.y) * perY, (z - origin.z) * perZ));
  if (!(greater(enterX, greater(enterY, enterZ)) <= leave)) return false;

  const axis = greatestOf(enterX, enterY, enterZ);
  const speed = direction.component(axis);
  const side = -copysign(1.0, speed);
  const distance = (side * origin.component(axis) - box.half.component(axis)) / abs(speed);
  if (!(distance >= 0 && distance <= hit.distance)) return false;
  hit.distance = distance;
  hit.normal.setAxis(axis, side);
  return true;
}

/**
 * Which of three numbers is the greatest. Y wins a tie, as it is most often up.
 * @inline
 */
export function greatestOf(x: f64, y: f64, z: f64): i32 {
  return select(1, select(0, 2, x >= z), y >= greater(x, z));
}

/**
 * The axes that follow one, in the order X, Y, Z, X.
 * @inline
 */
export function nextAxis(axis: i32): i32 {
  return (1 << axis) & 3;
}

/** @inline */
export function lastAxis(axis: i32): i32 {
  return nextAxis(nextAxis(axis));
}
