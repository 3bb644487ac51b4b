import { Aabb } from '../math/aabb';
import { clamp, greater, lesser } from '../math/scalar';
import { Vec3, vec3 } from '../math/vec3';
import { embedded } from '../memory/records';
import { Face } from './face';
import { Shape, ShapeKind } from './shape';
import { RAY_WIDTH, ShapeHit } from './shape-hit';

/** One triangle of a mesh, in the mesh's frame, while it is being tested. Its three corners follow the record. */
@unmanaged
export class Triangle extends Shape {
  normalX: f64;
  normalY: f64;
  normalZ: f64;

  /** It is set by `findNormal`. From this side the corners run anticlockwise. */
  @inline get normal(): Vec3 {
    return embedded<Vec3, Triangle>(this, offsetof<Triangle>('normalX'));
  }

  @inline corner(index: i32): Vec3 {
    return embedded<Vec3, Triangle>(this, offsetof<Triangle>() + usize(index) * offsetof<Vec3>());
  }

  @inline centroid(out: Vec3): Vec3 {
    return out
      .copy(this.corner(0))
      .add(this.corner(1))
      .add(this.corner(2))
      .scale(1.0 / 3);
  }

  /** Leaves the normal twice as long as the area is large. */
  @inline findArea(): Vec3 {
    const first = this.corner(0);
    return this.normal.cross(vec3().difference(this.corner(1), first), vec3().difference(this.corner(2), first));
  }

  @inline findNormal(): Vec3 {
    return this.findArea().normalize();
  }

  /** Whether its own bounds overlap a box. */
  @inline mayOverlap(box: Aabb): bool {
    return (this.spans(0, box) & this.spans(1, box) & this.spans(2, box)) !== 0;
  }

  @inline private spans(axis: i32, box: Aabb): i32 {
    const a = this.corner(0).component(axis);
    const b = this.corner(1).component(axis);
    const c = this.corner(2).component(axis);
    return (
      i32(lesser(a, lesser(b, c)) <= box.high.component(axis)) &
      i32(greater(a, greater(b, c)) >= box.low.component(axis))
    );
  }

  /** How far a point lies outside the edge from one corner to another, times the length of that edge. */
  @inline beyondEdge(from: i32, to: i32, point: Vec3): f64 {
    const outward = vec3().difference(this.corner(to), this.corner(from));
    return outward.cross(outward, this.normal).dot(vec3().difference(point, this.corner(from)));
  }

  /** Whether a point lies straight above or beneath it. */
  @inline holds(point: Vec3): bool {
    return this.beyondEdge(0, 1, point) <= 0 && this.beyondEdge(1, 2, point) <= 0 && this.beyondEdge(2, 0, point) <= 0;
  }
}

/**
 * A temporary, like `vec3`.
 * @inline
 */
export function triangle(): Triangle {
  const made = changetype<Triangle>(memory.data(offsetof<Triangle>() + 3 * offsetof<Vec3>(), 8));
  made.kind = ShapeKind.Triangle;
  return made;
}

/** @inline */
export function triangleSupport(shape: Triangle, direction: Vec3): Vec3 {
  const a = shape.corner(0).dot(direction);
  const b = shape.corner(1).dot(direction);
  const c = shape.corner(2).dot(direction);
  return shape.corner(select(select(0, 2, a >= c), select(1, 2, b >= c), a >= b));
}

export function triangleFace(shape: Triangle, direction: Vec3, out: Face): void {
  const isFront = shape.normal.dot(direction) >= 0;
  out.normal.copy(shape.normal).scale(isFront ? 1 : -1);
  out.count = 3;
  out.corner(0).copy(shape.corner(0));
  out.corner(1).copy(shape.corner(isFront ? 1 : 2));
  out.corner(2).copy(shape.corner(isFront ? 2 : 1));
}

export function closestOnTriangle(shape: Triangle, point: Vec3, out: ShapeHit): void {
  let least = Infinity;
  for (let to = 0, from = 2; to < 3; from = to++) {
    if (shape.beyondEdge(from, to, point) <= 0) continue;
    const edge = vec3().difference(shape.corner(to), shape.corner(from));
    const offset = vec3().difference(point, shape.corner(from));
    const share = clamp(offset.dot(edge) / edge.lengthSquared(), 0, 1);
    const squared = offset.addScaled(edge, -share).lengthSquared();
    if (squared >= least) continue;
    least = squared;
    out.point.copy(shape.corner(from)).addScaled(edge, share);
  }
  if (least < Infinity && least > RAY_WIDTH * RAY_WIDTH) {
    out.aroundCore(point, 0);
    return;
  }
  const height = shape.normal.dot(vec3().difference(point, shape.corner(0)));
  out.isOnFace = true;
  out.distance = abs(height);
  out.normal.copy(shape.normal).scale(height < 0 ? -1 : 1);
  out.point.copy(point).addScaled(shape.normal, -height);
}

/** Finds where the ray meets its plane, from either side, and whether that is within every edge. It sets the normal. */
export function raycastTriangle(shape: Triangle, origin: Vec3, direction: Vec3, hit: ShapeHit): bool {
  const area = shape.findArea();
  const descent = -area.dot(direction);
  const distance = area.dot(vec3().difference(origin, shape.corner(0))) / descent;
  if (!(distance >= 0 && distance <= hit.distance && distance < Infinity)) return false;
  const point = vec3().copy(origin).addScaled(direction, distance);
  const squaredWidth = RAY_WIDTH * RAY_WIDTH * area.lengthSquared();
  for (let to = 0, from = 2; to < 3; from = to++) {
    const beyond = shape.beyondEdge(from, to, point);
    if (beyond <= 0) continue;
    if (beyond * beyond > squaredWidth * vec3().difference(shape.corner(to), shape.corner(from)).lengthSquared()) {
      return false;
    }
  }
  hit.distance = distance;
  hit.normal.copy(area).normalize();
  if (descent < 0) hit.normal.negate();
  return true;
}
