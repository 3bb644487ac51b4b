/** A triangle is solid from both sides. These say which of them A is on: positive for the front, as it is wound. */
import { greater, lesser } from '../../math/scalar';
import { Vec3, vec3 } from '../../math/vec3';
import { ShapeKind } from '../../shapes/shape';
import { Triangle } from '../../shapes/triangle';
import { ContactPair } from './contact-pair';

/** The cosine of 60°. A triangle that is more nearly level with the bearing manifold is part of the same ground. */
const SAME_GROUND: f64 = 0.5;

/**
 * Whether A is so thin that an everyday overlap may take a corner of it right through a triangle.
 * @inline
 */
export function isThin(pair: ContactPair): bool {
  return !pair.isBall && pair.a.innerRadius < pair.shallow;
}

/** Whether a normal would push on a triangle of a closed mesh from within. A is a triangle. */
export function isFromInside(pair: ContactPair, normal: Vec3): bool {
  if (pair.windingOfB !== 0 && pair.windingOfB * changetype<Triangle>(pair.b).normal.dot(normal) < -SAME_GROUND)
    return true;
  return pair.winding * pair.pose.rotate(changetype<Triangle>(pair.a).normal, vec3()).dot(normal) > SAME_GROUND;
}

/** The side that its middle is on. */
export function sideOf(pair: ContactPair, loaded: Triangle): f64 {
  const normal = loaded.normal;
  const origin = normal.dot(pair.pose.origin) - normal.dot(loaded.corner(0));
  if (pair.a.kind === ShapeKind.Triangle) {
    // One of a mesh's triangles has a side of its own only while it is clear of the plane.
    const own = changetype<Triangle>(pair.a);
    const up = pair.pose.unrotate(normal, vec3());
    const first = own.corner(0).dot(up);
    const second = own.corner(1).dot(up);
    const third = own.corner(2).dot(up);
    if (origin + lesser(first, lesser(second, third)) > pair.skin / 2) return 1;
    if (origin + greater(first, greater(second, third)) < -pair.skin / 2) return -1;
    // Where it crosses, the solid that it bounds is on the side of a point a little way in from it.
    if (pair.winding !== 0)
      return origin + (first + second + third) / 3 - pair.winding * pair.shallow * own.normal.dot(up);
  }
  if (abs(origin) > pair.skin / 2) return origin;
  // What lies in the plane itself stays on the side that it was on.
  return pair.familiarity(normal) - pair.familiarity(vec3().copy(normal).negate());
}

/**
 * Geometry cannot tell which way a thin shape went through a triangle, but history can. If the triangle is part of the
 * ground that bore A, and is wound the same way, A belongs on that same side of it. Otherwise this gives 0.
 */
export function heldSide(pair: ContactPair, loaded: Triangle): f64 {
  const bearing = pair.bearing;
  const side: f64 = bearing.isBehind ? -1 : 1;
  const up = vec3().copy(loaded.normal).scale(side);
  const cosine = pair.frame.rotate(up, vec3()).dot(bearing.normal) * (pair.isFlipped ? -1 : 1);
  if (cosine < SAME_GROUND && pair.windingOfB === 0) return 0;
  const level = up.dot(loaded.corner(0));
  const top = pair.lowestOfA(vec3().copy(up).negate(), vec3()).add(pair.pose.origin).dot(up) + pair.radiusA;
  // What is wholly beneath the plane has gone through it only if it was already being pushed out.
  return top > level - (bearing.point(0).gap < -pair.slop ? pair.shallow : 0) ? side : 0;
}
