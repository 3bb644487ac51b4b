/**
 * A level is built from pieces, and where they lie flush, each one's edges are hidden by the next. So a contact that
 * lies beneath the plane of A's contact with another piece is made again, with that plane to cover it.
 */
import { greater } from '../../math/scalar';
import { Vec3, vec3 } from '../../math/vec3';
import { List } from '../../memory/list';
import { embedded } from '../../memory/records';
import { ShapeKind } from '../../shapes/shape';
import { ContactCache } from '../contact-cache';
import { SAME_DIRECTION } from '../distance/distance';
import { Manifold } from '../manifold';
import { PLACED_SHAPE_BYTES, PlacedShape } from '../placed-shape';
import { findManifolds } from './collider-contact';
import { ContactSet, contactSet, MAX_PLANES } from './contact-set';
import { EQUAL } from './grouping';
import { historyOf } from './recycling';
import { NarrowPhase } from './scratch';

/** As many as a word has bits. */
const MAX_COVERS = 32;
const SEVERAL = -1;
/** In slops. A rests at most one deep, and an edge is in a plane if it is within one of it. */
const LIFT: f64 = 2;

/** A plane that one or more of A's manifolds lie in, with the normal first. Its level is from A's centre of mass. */
@unmanaged
class Cover extends Vec3 {
  level: f64;
  gap: f64;
  shiftX: f64;
  shiftY: f64;
  shiftZ: f64;
  /** The first of those manifolds' colliders, and its number if it is the only one. */
  collider: PlacedShape;
  owner: i32;
  /** A bit for each other cover that all of those manifolds are beneath. */
  beneath: u32;
  isOnFace: bool;
  isCovered: bool;

  @inline get shift(): Vec3 {
    return embedded<Vec3, Cover>(this, offsetof<Cover>('shiftX'));
  }
}

const COVER_BYTES = (offsetof<Cover>() + 7) & ~7;

@unmanaged
class Covers {
  count: i32;
  /** Normals with a greater cosine are one. */
  alike: f64;
  slop: f64;

  @inline at(index: i32): Cover {
    return embedded<Cover, Covers>(this, offsetof<Covers>() + usize(index) * COVER_BYTES);
  }

  /** The number of a manifold's cover, or `count` if it has none. */
  find(manifold: Manifold): i32 {
    const level = highest(manifold, manifold.normal);
    let i = 0;
    while (
      i < this.count &&
      (this.at(i).dot(manifold.normal) < this.alike || abs(this.at(i).level - level) > this.slop)
    )
      i++;
    return i;
  }

  /** A bit for each cover with another normal that a manifold's points on B are all beneath. */
  above(manifold: Manifold): u32 {
    let bits: u32 = 0;
    for (let i = 0; i < this.count; i++) {
      const cover = this.at(i);
      if (cover.dot(manifold.normal) < this.alike && highest(manifold, cover) <= cover.level + 2 * this.slop)
        bits |= 1 << i;
    }
    return bits;
  }
}

/** Drops the contacts of A with internal edges of colliders that it cannot move. A cache may be left with none. */
export function rejectInternalEdges(
  scratch: NarrowPhase,
  a: PlacedShape,
  others: List<PlacedShape>,
  caches: List<ContactCache>,
): void {
  const covers = changetype<Covers>(memory.data(i32(offsetof<Covers>() + MAX_COVERS * COVER_BYTES), 8));
  covers.count = 0;
  covers.alike = a.shape.kind === ShapeKind.Sphere ? EQUAL : SAME_DIRECTION;
  covers.slop = a.slop;
  for (let i = 0; i < others.length; i++) listCovers(covers, i, others.at(i), caches.at(i));
  if (covers.count < 2 || !markCovered(covers, caches)) return;
  for (let i = 0; i < others.length; i++) collideCovered(scratch, covers, a, i, others.at(i), caches.at(i));
}

function listCovers(covers: Covers, owner: i32, collider: PlacedShape, cache: ContactCache): void {
  for (let m = 0; m < cache.manifoldCount; m++) {
    const manifold = cache.manifold(m);
    const index = covers.find(manifold);
    if (index === MAX_COVERS) continue;
    const cover = covers.at(index);
    if (index === covers.count) {
      covers.count++;
      cover.level = highest(manifold, cover.copy(manifold.normal));
      cover.gap = manifold.point(0).gap;
      cover.shift.copy(manifold.shift);
      cover.collider = collider;
      cover.owner = owner;
      cover.beneath = ~0;
      cover.isOnFace = false;
    }
    if (cover.owner !== owner) cover.owner = SEVERAL;
    if (manifold.isOnFace) cover.isOnFace = true;
  }
}

/**
 * A plane that lies beneath another covers nothing itself. Of two that lie beneath each other, a face beats an edge,
 * and then the nearer wins. Says whether any manifold lies beneath a plane.
 */
function markCovered(covers: Covers, caches: List<ContactCache>): bool {
  let any: u32 = 0;
  for (let i = 0; i < caches.length; i++) {
    for (let m = 0; m < caches.at(i).manifoldCount; m++) {
      const manifold = caches.at(i).manifold(m);
      const index = covers.find(manifold);
      const above = covers.above(manifold);
      if (index < covers.count) covers.at(index).beneath &= above;
      any |= above;
    }
  }
  for (let i = 0; i < covers.count; i++) {
    const cover = covers.at(i);
    cover.isCovered = false;
    for (let bits = cover.beneath; bits !== 0; bits &= bits - 1) {
      const other = covers.at(ctz(bits));
      const isNearer = other.gap < cover.gap || (other.gap === cover.gap && i32(ctz(bits)) < i);
      const isBetter = other.isOnFace === cover.isOnFace ? isNearer : other.isOnFace;
      if (isBetter || !(other.beneath & (1 << i))) cover.isCovered = true;
    }
  }
  return any !== 0;
}

/** Makes one collider's manifolds again, if any of them lies beneath the plane of another collider. */
function collideCovered(
  scratch: NarrowPhase,
  covers: Covers,
  a: PlacedShape,
  index: i32,
  b: PlacedShape,
  cache: ContactCache,
): void {
  if (b.shape.kind === ShapeKind.Sphere) return;
  // A's path may have been changed since by those very manifolds, so that they would not be found again.
  if (a.shape.kind !== ShapeKind.Sphere && historyOf(cache).isForgotten) return;
  let bits: u32 = 0;
  for (let m = 0; m < cache.manifoldCount; m++) bits |= covers.above(cache.manifold(m));
  const set = contactSet(scratch);
  const lift = vec3().clear();
  for (; bits !== 0 && set.planeCount < MAX_PLANES / 2; bits &= bits - 1) {
    const cover = covers.at(ctz(bits));
    if (cover.isCovered || cover.owner === index) continue;
    // A piece that is rising through the plane is not covered by it.
    const rise = greater(0, cover.dot(vec3().difference(b.motion, cover.collider.motion)));
    const level = cover.level + cover.dot(vec3().difference(a.center, b.pose.origin)) - rise;
    set.addPlane(b.pose.unrotate(cover, vec3()), level, b.pose.unrotate(cover.shift, vec3()), true);
    lift.addScaled(cover, LIFT * a.slop);
  }
  if (set.planeCount === 0) return;
  if (a.shape.kind === ShapeKind.Sphere) findManifolds(scratch, a, b, false, set, cache);
  else collideLifted(scratch, a, b, lift, set, cache);
}

/** With A held a hair above the covers, it clears an edge that lies in them, such as the toe of a ramp. */
function collideLifted(
  scratch: NarrowPhase,
  a: PlacedShape,
  b: PlacedShape,
  lift: Vec3,
  set: ContactSet,
  cache: ContactCache,
): void {
  const lifted = changetype<PlacedShape>(memory.data(i32(PLACED_SHAPE_BYTES), 8));
  memory.copy(changetype<usize>(lifted), changetype<usize>(a), PLACED_SHAPE_BYTES);
  lifted.pose.origin.add(lift);
  lifted.center.add(lift);
  lifted.slack += lift.length();
  findManifolds(scratch, lifted, b, false, set, cache);
  historyOf(cache).forget();
  for (let m = 0; m < cache.manifoldCount; m++) {
    const manifold = cache.manifold(m);
    for (let i = 0; i < manifold.count; i++) manifold.point(i).gap -= manifold.normal.dot(lift);
  }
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
