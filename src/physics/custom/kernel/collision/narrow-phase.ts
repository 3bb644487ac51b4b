/** Turns a pair of colliders that are near each other into manifolds for the time ahead. */
import { Vec3, vec3 } from '../math/vec3';
import { castShape } from '../queries/shape-queries';
import { ShapeKind } from '../shapes/shape';
import { shapeHit } from '../shapes/shape-hit';
import { ContactCache } from './contact-cache';
import { findManifolds } from './narrow/collider-contact';
import { mustFlip } from './narrow/contact-pair';
import { contactSet } from './narrow/contact-set';
import { canRecycle, historyOf, recycle } from './narrow/recycling';
import { NarrowPhase } from './narrow/scratch';
import { collideSpheres } from './narrow/sphere-contact';
import { PlacedShape } from './placed-shape';

export { rejectInternalEdges } from './narrow/internal-edges';
export { NarrowPhase } from './narrow/scratch';

/** In slops. */
const TIE_SHARE: f64 = 0.2;

/**
 * Leaves the pair's manifolds in its cache, each with at least one point. A is dynamic. The result depends only on the
 * arguments. The cache must be cleared when either shape, or whether B is dynamic, changes.
 */
export function collide(scratch: NarrowPhase, a: PlacedShape, b: PlacedShape, cache: ContactCache): void {
  if (a.shape.kind === ShapeKind.Sphere && b.shape.kind === ShapeKind.Sphere) return collideSpheres(a, b, cache);
  const isFlipped = mustFlip(a, b);
  const first = isFlipped ? b : a;
  const second = isFlipped ? a : b;
  if (first.shape.kind !== ShapeKind.Sphere && cache.bytes > 0 && canRecycle(first, second, historyOf(cache))) {
    recycle(first, second, isFlipped, cache);
  } else {
    const isNew = cache.manifoldCount === 0;
    findManifolds(scratch, first, second, isFlipped, contactSet(scratch), cache);
    if (isNew && !b.isDynamic && b.shape.innerRadius === 0 && isSunkFromBelow(a, cache)) favourUp(scratch, a, b, cache);
  }
}

function isSunkFromBelow(a: PlacedShape, cache: ContactCache): bool {
  for (let m = 0; m < cache.manifoldCount; m++) {
    const manifold = cache.manifold(m);
    if (manifold.normalY >= 0) continue;
    for (let k = 0; k < manifold.count; k++) if (manifold.point(k).gap < -a.margin) return true;
  }
  return false;
}

/** A body that was made with its middle in flat ground could leave by either side. From a hair higher, up is nearer. */
function favourUp(scratch: NarrowPhase, a: PlacedShape, b: PlacedShape, cache: ContactCache): void {
  const height = a.pose.oy;
  a.pose.oy += TIE_SHARE * a.slop;
  cache.clear();
  findManifolds(scratch, a, b, false, contactSet(scratch), cache);
  a.pose.oy = height;
}

/** Whether the two overlap now or anywhere along their relative path. The point is on B, and the normal is toward A. */
export function touchesOnPath(a: PlacedShape, b: PlacedShape, outPoint: Vec3, outNormal: Vec3): bool {
  const hit = shapeHit();
  if (!castShape(a.shape, a.pose, vec3().difference(a.motion, b.motion), 1, b.shape, b.pose, hit)) return false;
  outPoint.copy(hit.point);
  outNormal.copy(hit.normal);
  return true;
}
