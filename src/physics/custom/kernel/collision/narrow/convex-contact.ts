/**
 * Speculative contact between two convex shapes. A contact is a plane that A may not cross in the time ahead, so it is
 * made before the two touch. The plane is taken where A's path meets B: taken at the start, it would stop a body that
 * passes a corner, and give a glancing blow the wrong normal.
 */
import { greater } from '../../math/scalar';
import { Vec3, vec3 } from '../../math/vec3';
import { support } from '../../shapes/convex';
import { ShapeKind } from '../../shapes/shape';
import { ARRIVED, measure, sweep } from '../distance/distance';
import { Separation, separation } from '../distance/separation';
import { addBoxPatch } from './box-patch';
import { ContactPair } from './contact-pair';
import { ContactPlane, ContactSet } from './contact-set';
import { addContactPoints, addPatch } from './patch';

/**
 * `axis` holds a guess at the normal, and is left with a better one. The set may hold planes that cover B. If the two
 * cannot touch, it gives a lower bound on their distance, and otherwise 0.
 */
export function collideConvex(pair: ContactPair, axis: Vec3, set: ContactSet): f64 {
  if (set.planeCount > 0 && addIfCovered(pair, pair.slop, set)) return 0;
  const found = separation().start(axis);
  const mayTouch = findPlane(pair, found);
  axis.copy(found.normal);
  if (!mayTouch) return found.presentGap;
  const plane = set.addPlane(found.normal, 0, found.shift, found.isOnFace);
  if (pair.isRough) addBoxPatch(pair, plane, set);
  else addContactPoints(pair, found, plane, set);
  if (plane.count > 0 || !found.hits || !pair.isRough) return 0;
  // Boxes that meet rim to rim have no patch in common, but they do have a nearest point.
  pair.isRough = false;
  if (findPlane(pair, found.start(axis))) {
    plane.shift.copy(found.shift);
    addContactPoints(pair, found, plane, set);
  }
  return 0;
}

/** Finds the plane of contact, and says whether the two could touch. */
export function findPlane(pair: ContactPair, out: Separation): bool {
  measure(pair, out);
  if (out.distance > pair.reach(out.normal)) return false;
  out.hits = out.distance <= pair.slop;
  // Flat sides that creep together keep their normal, and measuring them again is costly.
  if (out.hits || (!pair.isBall && 4 * pair.motion.lengthSquared() < pair.margin * pair.margin)) return true;
  out.hits = sweep(pair, 1, pair.isBall ? ARRIVED : pair.slop, out);
  if (out.hits) return true;

  // The path does not cross the plane of a near miss, so that only matters if something else brings the two together.
  const closing = -pair.motion.dot(out.normal);
  if (out.time > 0 && closing < 0) return false;
  if (pair.areBothDynamic || out.isOnFace) return true;
  return out.distance - greater(0, closing) * (1 - out.time) <= pair.slack - pair.margin;
}

/**
 * A body that is held above one plane cannot strike the edges of a piece that lies wholly beneath that plane, such as
 * the next tile of a floor. If the set has such a plane, B's points are added to it. A ball needs none.
 */
export function addIfCovered(pair: ContactPair, tolerance: f64, set: ContactSet): bool {
  for (let i = 0; i < set.planeCount; i++) {
    const plane = set.plane(i);
    if (support(pair.b, plane, vec3()).dot(plane) + pair.b.convexRadius > plane.level + tolerance) continue;
    if (pair.a.kind === ShapeKind.Triangle && !isAbove(pair, plane)) continue;
    if (!pair.isBall) addPatch(pair, plane, plane.shift, -Infinity, plane, set);
    return true;
  }
  return false;
}

/** A plane that holds up one triangle of a mesh need not hold up the others. */
function isAbove(pair: ContactPair, plane: ContactPlane): bool {
  return pair.lowestOfA(plane, vec3()).add(pair.pose.origin).dot(plane) > plane.level - pair.margin;
}
