/** How any convex shape stands to any other, now or at the moment when a straight path brings them together. */
import { greater } from '../../math/scalar';
import { Vec3, vec3 } from '../../math/vec3';
import { closestPoint } from '../../shapes/convex';
import { guessHullFace, isHullNormal } from '../../shapes/hull';
import { Hull } from '../../shapes/polyhedron';
import { ShapeKind } from '../../shapes/shape';
import { shapeHit } from '../../shapes/shape-hit';
import { separateBoxes } from './box-axes';
import { findWayOut } from './epa';
import { coreDistance } from './gjk';
import { separateSegments } from './segments';
import { Separation } from './separation';
import { ShapePair } from './shape-pair';

/** Unit vectors whose dot product is above this, within 0.01°, point the same way but for rounding. */
export const SAME_DIRECTION: f64 = 1 - 1e-8;
/** In metres. A sweep that is to be exact ends this near to the surface. */
export const ARRIVED: f64 = 1e-9;
/** A square hit takes one round and a glancing one a few. A graze halves its distance each round. */
const MAX_SWEEP_ROUNDS = 40;
/** A normal that was nearly right settles in one round, and is confirmed in the next. */
const MAX_DESCENT_ROUNDS = 6;

/** Measures the pair with A moved by `out.shift`. `out.normal` holds a guess, and the better that is the quicker. */
export function measure(pair: ShapePair, out: Separation): void {
  const origin = vec3().copy(pair.pose.origin).add(out.shift);
  if (pair.a.kind === ShapeKind.Sphere && closestPoint(pair.b, origin, out)) {
    out.distance -= pair.radiusA;
    return;
  }
  if (pair.isRough) {
    separateBoxes(pair, origin, out);
  } else {
    measureCores(pair, origin, out);
    // A sphere comes this way only against a hull. For other shapes, clipping finds out whether they are on a face.
    out.isOnFace =
      pair.a.kind === ShapeKind.Sphere && (out.isOnFace || isHullNormal(changetype<Hull>(pair.b), out.normal));
    out.point.addScaled(out.normal, pair.b.convexRadius);
  }
  out.distance -= pair.radiusA + pair.b.convexRadius;
}

function measureCores(pair: ShapePair, origin: Vec3, out: Separation): void {
  if (pair.a.kind === ShapeKind.Capsule && pair.b.kind === ShapeKind.Capsule && separateSegments(pair, origin, out))
    return;
  const limit = pair.limit + pair.radiusA + pair.b.convexRadius;
  // The cores of rounded shapes seldom touch.
  if (pair.radiusA + pair.b.convexRadius > 4 * pair.slop && coreDistance(pair, origin, limit, out)) return;
  out.distance = pair.coreGapAlong(out.normal, origin);
  if (out.distance > limit) return;
  if (out.distance > pair.slop || out.distance < -pair.shallow) {
    const guess = vec3().copy(out.normal);
    if (coreDistance(pair, origin, limit, out)) return;
    findWayOut(pair, origin, out.normal.copy(guess));
    out.distance = pair.coreGapAlong(out.normal, origin);
  }
  descend(pair, origin, out);
}

/**
 * Measures cores that touch or overlap a little, where GJK has no direction to give. A is lifted clear along the
 * normal so far, and GJK's normal from there is never a deeper way out. So the rounds end on a face of A − B.
 */
function descend(pair: ShapePair, origin: Vec3, out: Separation): void {
  const last = vec3();
  for (let round = 0; round < MAX_DESCENT_ROUNDS; round++) {
    const lift = greater(0, pair.slop - out.distance);
    last.copy(out.normal);
    if (!coreDistance(pair, vec3().copy(origin).addScaled(last, lift), Infinity, out)) return;
    const cosine = last.dot(out.normal);
    out.distance -= lift * cosine;
    if (cosine > SAME_DIRECTION || lift === 0) return;
  }
}

/**
 * Carries on from `measure`, moving A by up to `end` times its path, and says whether it comes within `tolerance` of
 * B. The gap is a convex function of time, so Newton's method, t += gap / closing speed, never passes the first touch.
 */
export function sweep(pair: ShapePair, end: f64, tolerance: f64, out: Separation): bool {
  for (let round = 0; round < MAX_SWEEP_ROUNDS && out.distance > tolerance; round++) {
    const closing = -pair.motion.dot(out.normal);
    if (closing <= 0 || closing * (end - out.time) < out.distance - tolerance) return false;
    out.moveTo(out.time + out.distance / closing, pair.motion);
    measure(pair, out);
  }
  return true;
}

/** A first guess at the normal, for shapes of which nothing is known. Coincident ones part against A's path. */
export function guessNormal(pair: ShapePair, out: Vec3): Vec3 {
  const nearest = shapeHit();
  if (closestPoint(pair.b, pair.pose.origin, nearest) && nearest.distance !== 0) return out.copy(nearest.normal);
  if (pair.b.kind === ShapeKind.Hull && guessHullFace(changetype<Hull>(pair.b), pair.pose.origin, out)) return out;
  if (out.copy(pair.pose.origin).subtract(pair.motion).normalize().lengthSquared() === 0) out.set(0, 1, 0);
  return out;
}
