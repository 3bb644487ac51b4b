/**
 * Contact with the triangles near A's path. Each is a convex shape, but most of their edges are internal: the surface
 * goes on beyond them, so nothing can strike them. Contacts are taken in the order in which A arrives at them. A
 * triangle that lies beneath an earlier plane joins that plane, and an edge that a neighbour hides gives way to its face.
 */
import { aabb } from '../../math/aabb';
import { greater, lesser } from '../../math/scalar';
import { transform } from '../../math/transform';
import { Vec3, vec3 } from '../../math/vec3';
import { List } from '../../memory/list';
import { none } from '../../memory/records';
import { computeBounds } from '../../shapes/bounds';
import { bvhWalk } from '../../shapes/bvh-walk';
import { ShapeKind } from '../../shapes/shape';
import { shapeHit } from '../../shapes/shape-hit';
import { closestOnTriangle, Triangle, triangle } from '../../shapes/triangle';
import { TriangleShape } from '../../shapes/triangle-shape';
import { loadFacet, loadTriangle } from '../../shapes/triangles';
import { SAME_DIRECTION } from '../distance/distance';
import { addIfUnderFace } from './box-triangle';
import { ContactPair } from './contact-pair';
import { ContactSet } from './contact-set';
import { addIfCovered, findPlane } from './convex-contact';
import { NarrowPhase, RecordList } from './scratch';
import { addTriangleContact, Candidate, Standing } from './triangle-contact';

export function collideWithMesh(scratch: NarrowPhase, pair: ContactPair, set: ContactSet): void {
  const meshA = pair.a.isMesh ? changetype<TriangleShape>(pair.a) : none<TriangleShape>();
  const mesh = changetype<TriangleShape>(pair.b);
  const candidates = scratch.candidates<Candidate>();
  candidates.length = 0;
  if (meshA) gatherPairs(candidates, pair, meshA, mesh, set);
  else gather(candidates, pair, -1, mesh, set);

  const order = scratch.order;
  order.clear();
  for (let i = 0; i < candidates.length; i++) {
    const candidate = candidates.at(i);
    loadPair(pair, meshA, mesh, candidate);
    if (addIfCovered(pair, candidate.coverTolerance(pair), set)) continue;
    if (candidate.standing === Standing.Unknown) {
      candidate.start(candidate.face);
      if (!findPlane(pair, candidate)) continue;
      candidate.standing = candidate.normal.dot(candidate.face) > SAME_DIRECTION ? Standing.OnFace : Standing.OnEdge;
    }
    order.push((u64(arrival(pair, candidate)) << 32) | u64(i));
  }
  sort(order);
  for (let i = 0; i < order.length; i++) {
    const candidate = candidates.at(i32(order.at(i)));
    loadPair(pair, meshA, mesh, candidate);
    addTriangleContact(pair, mesh, candidate, set);
  }
}

/** Takes each triangle of A that is near B's bounds as a convex shape. */
function gatherPairs(
  candidates: RecordList<Candidate>,
  pair: ContactPair,
  meshA: TriangleShape,
  mesh: TriangleShape,
  set: ContactSet,
): void {
  const near = aabb().empty();
  const inverse = transform().invert(pair.pose);
  const walkB = bvhWalk().along(mesh, computeBounds(meshA, pair.pose, aabb()).expand(margin(pair)), pair.motion);
  for (let index = walkB.next(1); index >= 0; index = walkB.next(1)) {
    const loaded = loadTriangle(mesh, index, triangle());
    for (let k = 0; k < 3; k++) near.enclose(inverse.toWorld(loaded.corner(k), vec3()));
  }
  if (near.lowX > near.highX) return;
  const walkA = bvhWalk().along(meshA, near.expand(margin(pair)), inverse.rotate(pair.motion, vec3()).negate());
  for (let index = walkA.next(1); index >= 0; index = walkA.next(1)) {
    pair.a = loadFacet(meshA, index, triangle());
    gather(candidates, pair, index, mesh, set);
  }
}

/** Lists the triangles whose planes are within reach. Those that A is already lying on are added at once. */
function gather(
  candidates: RecordList<Candidate>,
  pair: ContactPair,
  indexA: i32,
  mesh: TriangleShape,
  set: ContactSet,
): void {
  const center = vec3().copy(pair.pose.origin);
  if (pair.a.kind === ShapeKind.Triangle) pair.pose.toWorld(changetype<Triangle>(pair.a).centroid(center), center);
  const bounds = computeBounds(pair.a, pair.pose, aabb()).expand(margin(pair));
  const walk = bvhWalk().along(mesh, bounds, pair.motion);
  bounds.sweep(pair.motion);
  const loaded = triangle();
  for (let index = walk.next(1); index >= 0; index = walk.next(1)) {
    if (!loadTriangle(mesh, index, loaded).mayOverlap(bounds)) continue;
    loaded.findNormal();
    pair.b = loaded;
    if (pair.a.kind === ShapeKind.Box && addIfUnderFace(pair, loaded, set)) continue;
    if (indexA < 0 && isFarFrom(loaded, center, pair.a.outerRadius + margin(pair) + pair.motion.length())) continue;
    const candidate = candidates.add();
    candidate.triangle = index;
    candidate.triangleOfA = indexA;
    if (!meetPlane(pair, loaded, center, candidate)) candidates.length--;
    else if (candidate.standing === Standing.OnFace && candidate.height <= pair.slop) {
      addTriangleContact(pair, mesh, candidate, set);
      candidates.length--;
    }
  }
}

/** @inline */
function isFarFrom(loaded: Triangle, center: Vec3, radius: f64): bool {
  const nearest = shapeHit();
  closestOnTriangle(loaded, center, nearest);
  return nearest.distance > radius;
}

/** Measures A against a triangle's whole plane, which often settles how they stand. False if it is out of reach. */
function meetPlane(pair: ContactPair, loaded: Triangle, center: Vec3, out: Candidate): bool {
  const face = out.face.copy(loaded.normal);
  let side = face.dot(vec3().difference(center, loaded.corner(0)));
  // What lies in the plane itself is on the side that its origin is on, or else on the side that it comes from.
  if (abs(side) < pair.radiusA - pair.a.convexRadius) {
    side = face.dot(vec3().difference(pair.pose.origin, loaded.corner(0)));
  }
  if (side === 0) side = -face.dot(pair.motion);
  if (side < 0) face.negate();
  const lowest = pair.lowestOfA(face, out.point).add(pair.pose.origin).addScaled(face, -pair.radiusA);
  const height = face.dot(lowest) - face.dot(loaded.corner(0));
  if (height > pair.reach(face)) return false;

  const closing = -pair.motion.dot(face);
  out.height = height;
  out.hits = height <= greater(closing, pair.slop);
  out.normal.copy(face);
  out.moveTo(out.hits && height > pair.slop ? height / closing : 0, pair.motion);
  out.distance = height - closing * out.time;
  out.point.add(out.shift).addScaled(face, -out.distance);
  out.isOnFace = out.hasPoint = loaded.holds(out.point) && (height > -pair.shallow || pair.isBall);
  if (out.isOnFace) out.standing = Standing.OnFace;
  else out.standing = out.hits || pair.isBall ? Standing.Unknown : Standing.Above;
  return true;
}

function loadPair(pair: ContactPair, meshA: TriangleShape, mesh: TriangleShape, candidate: Candidate): void {
  pair.b = loadFacet(mesh, candidate.triangle, triangle());
  if (!meshA) return;
  pair.a = loadFacet(meshA, candidate.triangleOfA, triangle());
}

/**
 * How far beyond A's path a triangle may matter.
 * @inline
 */
function margin(pair: ContactPair): f64 {
  return pair.slack + pair.radiusA - pair.a.convexRadius + (pair.areBothDynamic ? pair.drift.length() : 0);
}

/** A key that sorts what touches by depth, then what is hit by time, then the rest by gap. A face wins a near tie. */
function arrival(pair: ContactPair, candidate: Candidate): u32 {
  const lead = candidate.standing === Standing.OnFace ? pair.slop : 0;
  let key = 2 + lesser(1, candidate.distance / pair.limit);
  if (candidate.time > 0 && candidate.hits) key = 1 + greater(0, candidate.time - lead / pair.motion.length());
  else if (candidate.hits) key = 0.5 + (0.5 * (candidate.distance - lead)) / (abs(candidate.distance) + pair.margin);
  return u32(greater(0, key) * f64(1 << 30));
}

/** Shell's sort, as the list is mostly short. */
function sort(keys: List<u64>): void {
  for (let stride = keys.length >> 2; ; stride /= 3) {
    stride = max(stride, 1);
    for (let i = stride; i < keys.length; i++) {
      const key = keys.at(i);
      let place = i;
      for (; place >= stride && keys.at(place - stride) > key; place -= stride)
        keys.put(place, keys.at(place - stride));
      keys.put(place, key);
    }
    if (stride === 1) return;
  }
}
