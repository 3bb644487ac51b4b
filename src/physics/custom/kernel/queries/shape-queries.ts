/** Queries on one shape in a pose. Each says whether it found anything, and only then fills `hit`, in the world's axes. */
import { ARRIVED, guessNormal, measure, sweep } from '../collision/distance/distance';
import { Separation, separation } from '../collision/distance/separation';
import { ShapePair, shapePair } from '../collision/distance/shape-pair';
import { RecordList } from '../collision/narrow/scratch';
import { aabb } from '../math/aabb';
import { Transform, transform } from '../math/transform';
import { Vec3, vec3 } from '../math/vec3';
import { computeBounds } from '../shapes/bounds';
import { bvhWalk } from '../shapes/bvh-walk';
import { raycastConvex } from '../shapes/convex';
import { Shape } from '../shapes/shape';
import { ShapeHit, shapeHit } from '../shapes/shape-hit';
import { raycastTriangle, triangle } from '../shapes/triangle';
import { TriangleShape } from '../shapes/triangle-shape';
import { loadFacet, loadTriangle } from '../shapes/triangles';

export { ShapeHit } from '../shapes/shape-hit';
export { sphereShape } from '../shapes/sphere';

/** In metres. Cores that touch are held this far apart while their normal is found. */
const QUERY_SLOP: f64 = 1e-5;
/** In metres. Overlap that is deeper than this is searched for its shortest way out. */
const QUERY_SHALLOW: f64 = 1e-7;
/** A unit direction that closes on a surface by less than this runs along it. */
const ALONG_SURFACE: f64 = 1e-9;

/** `direction` is a unit vector. A solid that holds the origin is not hit. */
export function castRay(
  shape: Shape,
  pose: Transform,
  origin: Vec3,
  direction: Vec3,
  maxDistance: f64,
  hit: ShapeHit,
): bool {
  const from = pose.toLocal(origin, vec3());
  const along = pose.unrotate(direction, vec3());
  const found = shapeHit();
  found.distance = maxDistance;
  found.triangle = -1;
  if (shape.isMesh) {
    if (!raycastTriangles(changetype<TriangleShape>(shape), from, along, found)) return false;
  } else if (!raycastConvex(shape, from, along, found)) return false;
  hit.distance = found.distance;
  hit.triangle = found.triangle;
  hit.point.copy(origin).addScaled(direction, found.distance);
  pose.rotate(found.normal, hit.normal);
  return true;
}

function raycastTriangles(mesh: TriangleShape, origin: Vec3, direction: Vec3, hit: ShapeHit): bool {
  const walk = bvhWalk().along(mesh, aabb().around(origin, 0, 0, 0), direction);
  for (let index = walk.next(hit.distance); index >= 0; index = walk.next(hit.distance)) {
    if (raycastTriangle(loadTriangle(mesh, index, triangle()), origin, direction, hit)) hit.triangle = index;
  }
  return hit.triangle >= 0;
}

/**
 * Moves a shape by up to `maxDistance` times `direction`. One that starts in overlap hits at distance 0, unless
 * `mustApproach` is set: then each solid or triangle that it is leaving or sliding along is passed over.
 */
export function castShape(
  moving: Shape,
  movingPose: Transform,
  direction: Vec3,
  maxDistance: f64,
  target: Shape,
  targetPose: Transform,
  hit: ShapeHit,
  mustApproach: bool = false,
): bool {
  const pair = pairOf(moving, movingPose, target, targetPose);
  targetPose.unrotate(direction, pair.motion);
  const best = separation();
  best.time = maxDistance;
  best.hits = false;
  if (moving.isMesh) castTriangles(pair, mustApproach, best);
  else castConvex(pair, mustApproach, best);
  if (best.hits) report(best, best.time, targetPose, hit);
  return best.hits;
}

/** Casts each triangle of A that the box round B may meet. */
function castTriangles(pair: ShapePair, mustApproach: bool, best: Separation): void {
  const mesh = changetype<TriangleShape>(pair.a);
  const target = pair.b;
  const bounds = computeBounds(target, transform().invert(pair.pose), aabb());
  const walk = bvhWalk().along(mesh, bounds, pair.pose.unrotate(pair.motion, vec3()).negate());
  for (let index = walk.next(best.time); index >= 0; index = walk.next(best.time)) {
    pair.a = loadFacet(mesh, index, triangle());
    pair.b = target;
    castConvex(pair, mustApproach, best);
    if (best.hits && best.time === 0) return;
  }
}

function castConvex(pair: ShapePair, mustApproach: bool, best: Separation): void {
  if (!pair.b.isMesh) return tryCast(pair, mustApproach, -1, best);
  const mesh = changetype<TriangleShape>(pair.b);
  const walk = bvhWalk().along(mesh, computeBounds(pair.a, pair.pose, aabb()), pair.motion);
  for (let index = walk.next(best.time); index >= 0; index = walk.next(best.time)) {
    pair.b = loadFacet(mesh, index, triangle());
    tryCast(pair, mustApproach, index, best);
  }
}

/** Of two hits at once the deeper counts, and of two that are as near but for rounding, the one on a face. */
function tryCast(pair: ShapePair, mustApproach: bool, index: i32, best: Separation): void {
  const found = separation().start(guessNormal(pair, vec3()));
  pair.seeds.count = 0;
  measure(pair, found);
  if (!sweep(pair, best.time, ARRIVED, found)) return;
  if (mustApproach && found.normal.dot(pair.motion) > -ALONG_SURFACE) return;
  if (best.hits && found.time > best.time - ARRIVED) {
    const isDeeper = found.time === 0 && found.distance < best.distance - ARRIVED;
    if (!isDeeper && (best.isOnFace || !found.isOnFace || found.distance > best.distance + 2 * ARRIVED)) return;
  }
  found.time = min(found.time, best.time);
  keep(found, index, best);
}

/** The nearest place on the target, at a negative distance in overlap, with the normal toward the probe. */
export function closestTo(
  probe: Shape,
  probePose: Transform,
  target: Shape,
  targetPose: Transform,
  maxDistance: f64,
  hit: ShapeHit,
): bool {
  const pair = pairOf(probe, probePose, target, targetPose);
  const best = separation();
  best.distance = maxDistance;
  best.hits = false;
  if (target.isMesh) closestTriangle(pair, best);
  else tryClosest(pair, -1, best);
  if (best.hits) report(best, best.distance, targetPose, hit);
  return best.hits;
}

/** Like `closestTo`, but adds a hit to `out` for every triangle within reach, and not only the nearest. */
export function listProximities(
  probe: Shape,
  probePose: Transform,
  target: Shape,
  targetPose: Transform,
  maxDistance: f64,
  out: RecordList<ShapeHit>,
): void {
  const pair = pairOf(probe, probePose, target, targetPose);
  if (!target.isMesh) return addProximity(pair, -1, maxDistance, targetPose, out);
  const mesh = changetype<TriangleShape>(target);
  const walk = bvhWalk().around(mesh, computeBounds(probe, pair.pose, aabb()));
  for (let index = walk.next(max(0, maxDistance)); index >= 0; index = walk.next(max(0, maxDistance))) {
    pair.b = loadFacet(mesh, index, triangle());
    addProximity(pair, index, maxDistance, targetPose, out);
  }
}

function addProximity(pair: ShapePair, index: i32, maxDistance: f64, pose: Transform, out: RecordList<ShapeHit>): void {
  const found = separation();
  found.distance = maxDistance;
  found.hits = false;
  tryClosest(pair, index, found);
  if (found.hits) report(found, found.distance, pose, out.add());
}

function closestTriangle(pair: ShapePair, best: Separation): void {
  const mesh = changetype<TriangleShape>(pair.b);
  const radius = pair.radiusA;
  const walk = bvhWalk().around(mesh, computeBounds(pair.a, pair.pose, aabb()).expand(-radius));
  for (;;) {
    const index = walk.next(max(0, best.distance + radius));
    if (index < 0) return;
    pair.b = loadFacet(mesh, index, triangle());
    tryClosest(pair, index, best);
  }
}

function tryClosest(pair: ShapePair, index: i32, best: Separation): void {
  const found = separation().start(guessNormal(pair, vec3()));
  pair.seeds.count = 0;
  pair.limit = max(0, best.distance);
  measure(pair, found);
  if (found.distance < best.distance || (found.distance === best.distance && !best.hits)) keep(found, index, best);
}

function pairOf(a: Shape, poseA: Transform, b: Shape, poseB: Transform): ShapePair {
  const pair = shapePair<ShapePair>();
  pair.a = a;
  pair.b = b;
  pair.isRough = false;
  pair.radiusA = a.convexRadius;
  pair.slop = QUERY_SLOP;
  pair.shallow = QUERY_SHALLOW;
  pair.limit = Infinity;
  pair.motion.clear();
  pair.pose.relative(poseB, poseA);
  return pair;
}

/** @inline */
function keep(found: Separation, index: i32, best: Separation): void {
  memory.copy(changetype<usize>(best), changetype<usize>(found), offsetof<Separation>());
  best.triangle = index;
  best.hits = true;
}

function report(found: Separation, distance: f64, pose: Transform, hit: ShapeHit): void {
  hit.distance = distance;
  hit.triangle = found.triangle;
  pose.toWorld(found.point, hit.point);
  pose.rotate(found.normal, hit.normal);
}
