/**
 * A level is built from pieces, and where they lie flush, each one's edges are hidden by the next. So a contact that
 * lies beneath the plane of A's contact with another piece is made again, with that plane to cover it.
 */
import { greater, lesser } from '../../math/scalar';
import { Vec3, vec3 } from '../../math/vec3';
import { List } from '../../memory/list';
import { support } from '../../shapes/convex';
import { ShapeKind } from '../../shapes/shape';
import { ContactCache } from '../contact-cache';
import { SAME_DIRECTION } from '../distance/distance';
import { Manifold } from '../manifold';
import { PlacedShape } from '../placed-shape';
import { findManifolds } from './collider-contact';
import { contactSet, MAX_PLANES } from './contact-set';
import { historyOf } from './recycling';
import { NarrowPhase } from './scratch';

/** Removes ghost contacts from A's manifolds with colliders that it cannot move. A cache may be left with none. */
export function rejectInternalEdges(
  scratch: NarrowPhase,
  a: PlacedShape,
  others: List<PlacedShape>,
  caches: List<ContactCache>,
): void {
  // Two pieces may each lie beneath the other's plane. Then the one that gives way is the one that is taken first.
  // A piece may also be covered by a ghost contact, which is gone by the second round.
  let isChanged = true;
  for (let round = 0; round < 2 && isChanged; round++) {
    isChanged = false;
    for (let turn = 0; turn < 2 * others.length; turn++) {
      const index = turn % others.length;
      if (isOnFaces(caches.at(index)) === turn >= others.length && cover(scratch, a, index, others, caches)) {
        isChanged = true;
      }
    }
  }
}

function isOnFaces(cache: ContactCache): bool {
  for (let i = 0; i < cache.manifoldCount; i++) if (!cache.manifold(i).isOnFace) return false;
  return true;
}

/** Says whether it made one collider's manifolds again. */
function cover(
  scratch: NarrowPhase,
  a: PlacedShape,
  index: i32,
  others: List<PlacedShape>,
  caches: List<ContactCache>,
): bool {
  const b = others.at(index);
  const cache = caches.at(index);
  const isBall = a.shape.kind === ShapeKind.Sphere;
  if (b.shape.kind === ShapeKind.Sphere) return false;
  const slop = lesser(a.slop, b.slop);
  const set = contactSet(scratch);
  for (let other = 0; other < others.length; other++) {
    if (other === index) continue;
    const covers = caches.at(other);
    for (let i = 0; i < covers.manifoldCount && set.planeCount < MAX_PLANES / 2; i++) {
      const plane = covers.manifold(i);
      // From A's centre of mass, and then from B's origin. A piece that is rising through the plane is not covered.
      let level = highest(plane, plane.normal);
      if (!hasGhostBeneath(cache, plane.normal, level + slop, isBall)) continue;
      level += plane.normal.dot(vec3().difference(a.center, b.pose.origin));
      level -= greater(0, plane.normal.dot(vec3().difference(b.motion, others.at(other).motion)));
      const normal = b.pose.unrotate(plane.normal, vec3());
      if (!b.shape.isMesh && support(b.shape, normal, vec3()).dot(normal) + b.shape.convexRadius > level + slop)
        continue;
      set.addPlane(normal, level, b.pose.unrotate(plane.shift, vec3()), true);
    }
  }
  if (set.planeCount === 0) return false;
  findManifolds(scratch, a, b, false, set, cache);
  if (!isBall) historyOf(cache).reach = -Infinity;
  return true;
}

/** Whether some manifold with another normal has all its points on B at or beneath a level. */
function hasGhostBeneath(cache: ContactCache, normal: Vec3, level: f64, isBall: bool): bool {
  for (let i = 0; i < cache.manifoldCount; i++) {
    const manifold = cache.manifold(i);
    const isAlike = manifold.normal.dot(normal) > SAME_DIRECTION && (manifold.isOnFace || !isBall);
    if (!isAlike && highest(manifold, normal) <= level) return true;
  }
  return false;
}

/** The greatest height along a direction, from A's centre of mass, of a manifold's points on B. */
function highest(manifold: Manifold, direction: Vec3): f64 {
  const cosine = manifold.normal.dot(direction);
  let most = -Infinity;
  for (let i = 0; i < manifold.count; i++) {
    most = greater(most, manifold.point(i).lever.dot(direction) - manifold.point(i).gap * cosine);
  }
  return most + manifold.shift.dot(direction) - manifold.shift.dot(manifold.normal) * cosine;
}
