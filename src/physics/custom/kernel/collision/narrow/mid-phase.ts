/** Finds the triangles of a pair that may touch, and settles all that their planes alone can settle. */
import { aabb } from '../../math/aabb';
import { greater } from '../../math/scalar';
import { transform } from '../../math/transform';
import { Vec3, vec3 } from '../../math/vec3';
import { none } from '../../memory/records';
import { computeBounds } from '../../shapes/bounds';
import { bvhWalk } from '../../shapes/bvh-walk';
import { support } from '../../shapes/convex';
import { ShapeKind } from '../../shapes/shape';
import { shapeHit } from '../../shapes/shape-hit';
import { closestOnTriangle, Triangle, triangle, triangleSupport } from '../../shapes/triangle';
import { TriangleShape } from '../../shapes/triangle-shape';
import { loadFacet, loadTriangle } from '../../shapes/triangles';
import { guessNormal } from '../distance/distance';
import { Manifold } from '../manifold';
import { addIfUnderFace } from './box-triangle';
import { Candidate, Standing } from './candidate';
import { ContactPair } from './contact-pair';
import { ContactSet } from './contact-set';
import { RecordList } from './scratch';
import { heldSide, isFromInside, isThin, sideOf } from './sidedness';

export function gatherCandidates(pair: ContactPair, candidates: RecordList<Candidate>, set: ContactSet): void {
  pair.bearing = isThin(pair) ? pair.findBearing() : none<Manifold>();
  if (!pair.a.isMesh) gatherOfB(pair, -1, changetype<TriangleShape>(pair.b), candidates, set);
  else if (pair.b.isMesh) gatherOfBoth(pair, candidates, set);
  else gatherOfA(pair, candidates);
}

/** A is convex, or is the triangle `indexA` of a mesh. */
function gatherOfB(
  pair: ContactPair,
  indexA: i32,
  mesh: TriangleShape,
  candidates: RecordList<Candidate>,
  set: ContactSet,
): void {
  const bounds = computeBounds(pair.a, pair.pose, aabb()).expand(margin(pair));
  const walk = bvhWalk().along(mesh, bounds, pair.motion);
  bounds.sweep(pair.motion);
  const radius = pair.a.outerRadius + margin(pair) + pair.motion.length();
  const isThickBox = pair.a.kind === ShapeKind.Box && !isThin(pair);
  const loaded = triangle();
  pair.b = loaded;
  for (let index = walk.next(1); index >= 0; index = walk.next(1)) {
    if (!loadTriangle(mesh, index, loaded).mayOverlap(bounds)) continue;
    loaded.findNormal();
    if (isThickBox && addIfUnderFace(pair, loaded, set)) continue;
    if (indexA < 0 && isFarFrom(loaded, pair.pose.origin, radius)) continue;
    const candidate = candidates.add();
    candidate.triangle = index;
    candidate.triangleOfA = indexA;
    if (!meetPlane(pair, loaded, candidate)) candidates.length--;
  }
}

/** Takes each triangle of A as a convex shape, if it is near the box round those of B that are near A. */
function gatherOfBoth(pair: ContactPair, candidates: RecordList<Candidate>, set: ContactSet): void {
  const meshA = changetype<TriangleShape>(pair.a);
  const meshB = changetype<TriangleShape>(pair.b);
  pair.winding = f64(meshA.winding);
  if (pair.bearing && pair.bearing.isBehind === meshB.winding < 0) pair.windingOfB = f64(meshB.winding);
  const near = aabb().empty();
  const inverse = transform().invert(pair.pose);
  const walkB = bvhWalk().along(meshB, computeBounds(meshA, pair.pose, aabb()).expand(margin(pair)), pair.motion);
  for (let index = walkB.next(1); index >= 0; index = walkB.next(1)) {
    const loaded = loadTriangle(meshB, index, triangle());
    for (let k = 0; k < 3; k++) near.enclose(inverse.toWorld(loaded.corner(k), vec3()));
  }
  if (near.lowX > near.highX) return;
  const walkA = bvhWalk().along(meshA, near.expand(margin(pair)), inverse.rotate(pair.motion, vec3()).negate());
  for (let index = walkA.next(1); index >= 0; index = walkA.next(1)) {
    pair.a = loadFacet(meshA, index, triangle());
    gatherOfB(pair, index, meshB, candidates, set);
  }
}

/** B is convex. Its face toward A's origin passes over most triangles, and is the first guess for the rest. */
function gatherOfA(pair: ContactPair, candidates: RecordList<Candidate>): void {
  const mesh = changetype<TriangleShape>(pair.a);
  const face = guessNormal(pair, vec3());
  const top = support(pair.b, face, vec3()).subtract(pair.pose.origin).dot(face) + pair.b.convexRadius;
  const highest = top + pair.reach(face) + pair.skin;
  const down = pair.pose.unrotate(face, vec3()).negate();
  // A sheet has no inside to leave by the shortest way, so what has gone through it comes back the way that it went.
  if (pair.skin > 0) pair.shallow = Infinity;

  const inverse = transform().invert(pair.pose);
  const bounds = computeBounds(pair.b, inverse, aabb()).expand(margin(pair));
  const walk = bvhWalk().along(mesh, bounds, inverse.rotate(pair.motion, vec3()).negate());
  for (let index = walk.next(1); index >= 0; index = walk.next(1)) {
    if (-triangleSupport(loadTriangle(mesh, index, triangle()), down).dot(down) > highest) continue;
    const candidate = candidates.add();
    candidate.triangleOfA = index;
    candidate.standing = Standing.Unknown;
    candidate.isHeld = false;
    candidate.face.copy(face);
  }
}

/** Measures A against a triangle's whole plane. False if that is out of reach. */
function meetPlane(pair: ContactPair, loaded: Triangle, out: Candidate): bool {
  const face = out.face.copy(loaded.normal);
  const held = pair.bearing ? heldSide(pair, loaded) : 0;
  out.isHeld = held !== 0;
  if ((out.isHeld ? held : sideOf(pair, loaded)) < 0) face.negate();
  if (pair.a.kind === ShapeKind.Triangle && isFromInside(pair, face)) return false;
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
  out.isOnFace = loaded.holds(out.point) && (height > -pair.shallow || pair.isBall);
  if (out.isOnFace) out.standing = Standing.OnFace;
  else out.standing = out.hits || pair.isBall ? Standing.Unknown : Standing.Above;
  return true;
}

/** @inline */
function isFarFrom(loaded: Triangle, center: Vec3, radius: f64): bool {
  const nearest = shapeHit();
  closestOnTriangle(loaded, center, nearest);
  return nearest.distance > radius;
}

/**
 * How far beyond A's path a triangle may matter.
 * @inline
 */
function margin(pair: ContactPair): f64 {
  return pair.slack + pair.skin + (pair.areBothDynamic ? pair.drift.length() : 0);
}
