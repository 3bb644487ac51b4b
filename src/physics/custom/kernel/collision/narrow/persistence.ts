/** Turns the planes that were found into a pair's manifolds, and hands them the forces of the last ones. */
import { lesser } from '../../math/scalar';
import { vec3 } from '../../math/vec3';
import { none } from '../../memory/records';
import { ShapeKind } from '../../shapes/shape';
import { ContactCache } from '../contact-cache';
import { Manifold, MANIFOLD_BYTES, MAX_POINTS } from '../manifold';
import { PlacedShape } from '../placed-shape';
import { ContactPair, SAME_MANIFOLD } from './contact-pair';
import { ContactPlane, ContactSet, MAX_PLANES } from './contact-set';
import { Anchors, anchorsOf, cacheBytes, moveAcross } from './recycling';
import { gatherPoints, reduce } from './reduction';

/** `a` and `b` are as the pair has them. But for a ball's, the cache is left with room for a history. */
export function storeManifolds(
  pair: ContactPair,
  a: PlacedShape,
  b: PlacedShape,
  set: ContactSet,
  cache: ContactCache,
): void {
  const old = memory.data(MAX_PLANES * i32(MANIFOLD_BYTES), 16);
  const oldCount = cache.manifoldCount;
  for (let i = 0; i < oldCount; i++) copyManifold(cache.manifold(i), manifoldAt(old, i));

  let count = 0;
  for (let i = 0; i < set.planeCount; i++) count += i32(set.plane(i).count > 0);
  const isBall = a.shape.kind === ShapeKind.Sphere;
  cache.manifoldCount = count;
  cache.resize(cacheBytes(a.shape, b.shape, count));

  const size = lesser(a.shape.outerRadius, b.shape.outerRadius);
  for (let i = 0, index = 0, from = 0; index < count; i++) {
    const plane = set.plane(i);
    if (plane.count === 0) continue;
    if (set.planeCount > 1) gatherPoints(set.points, from, plane);
    const manifold = cache.manifold(index);
    const isFew = plane.count <= (a.shape.isMesh || b.shape.isMesh ? 1 : MAX_POINTS);
    manifold.count = isFew ? plane.count : reduce(set.points, from, plane, size, pair);
    fillManifold(pair, a, b, set, from, plane, manifold);
    if (!isBall) fillAnchors(pair, set, from, plane, manifold.count, anchorsOf(cache, index));
    from += plane.count;
    index++;
  }
  for (let i = 0; i < oldCount; i++) bequeath(manifoldAt(old, i), cache);
}

/** @inline */
function fillManifold(
  pair: ContactPair,
  a: PlacedShape,
  b: PlacedShape,
  set: ContactSet,
  from: i32,
  plane: ContactPlane,
  manifold: Manifold,
): void {
  const frame = b.pose;
  const normal = frame.rotate(plane, manifold.normal);
  frame.rotate(plane.shift, manifold.shift);
  if (pair.isFlipped) manifold.shift.negate();
  const arm = vec3().difference(frame.origin, pair.isFlipped ? b.center : a.center);
  for (let i = 0; i < manifold.count; i++) {
    const found = set.points.at(from + i);
    const point = manifold.point(i);
    frame.rotate(found, point.lever).add(arm);
    point.gap = found.gap;
    point.force = 0;
    if (pair.isFlipped) moveAcross(point.lever, point.gap, normal, manifold.shift);
  }
  if (pair.isFlipped) normal.negate();
  manifold.isOld = false;
  manifold.isOnFace = plane.isOnFace;
  manifold.isBehind = plane.isBehind;
  manifold.friction.clear();
  manifold.torque.clear();
}

/** @inline */
function fillAnchors(
  pair: ContactPair,
  set: ContactSet,
  from: i32,
  plane: ContactPlane,
  count: i32,
  out: Anchors,
): void {
  out.copy(plane);
  for (let i = 0; i < count; i++) {
    const found = set.points.at(from + i);
    pair.pose.toLocal(found, out.at(i));
    out.at(i).level = found.dot(plane) - found.gap;
  }
}

/** Gives an old manifold's forces to the new one that is most like it, each point's to the nearest, so none is lost. */
function bequeath(old: Manifold, cache: ContactCache): void {
  if (old.count === 0) return;
  let heir = none<Manifold>();
  let most = SAME_MANIFOLD;
  for (let i = 0; i < cache.manifoldCount; i++) {
    const cosine = cache.manifold(i).normal.dot(old.normal);
    if (cosine <= most) continue;
    most = cosine;
    heir = cache.manifold(i);
  }
  if (!heir) return;
  heir.isOld = true;
  heir.friction.add(old.friction);
  heir.torque.add(old.torque);
  for (let i = 0; i < old.count; i++) {
    const point = old.point(i);
    if (point.force === 0) continue;
    let nearest = 0;
    let least = Infinity;
    for (let k = 0; k < heir.count; k++) {
      const squared = vec3().difference(heir.point(k).lever, point.lever).lengthSquared();
      nearest = select(k, nearest, squared < least);
      least = lesser(least, squared);
    }
    heir.point(nearest).force += point.force;
  }
}

/** @inline */
function copyManifold(from: Manifold, to: Manifold): void {
  const end = changetype<usize>(from.point(from.count)) - changetype<usize>(from);
  for (let at: usize = 0; at < end; at += 8) {
    store<u64>(changetype<usize>(to) + at, load<u64>(changetype<usize>(from) + at));
  }
}

/** @inline */
function manifoldAt(base: usize, index: i32): Manifold {
  return changetype<Manifold>(base + usize(index) * MANIFOLD_BYTES);
}
