import { vec3 } from '../../math/vec3';
import { ShapeKind } from '../../shapes/shape';
import { ContactCache } from '../contact-cache';
import { guessNormal } from '../distance/distance';
import { shapePair } from '../distance/shape-pair';
import { PlacedShape } from '../placed-shape';
import { ContactPair } from './contact-pair';
import { ContactSet } from './contact-set';
import { collideConvex } from './convex-contact';
import { collideWithMesh } from './mesh-contact';
import { storeManifolds } from './persistence';
import { cacheBytes, historyOf, keepsSeeds, seedsOf } from './recycling';
import { NarrowPhase } from './scratch';

/** Makes a pair's manifolds afresh. `a` and `b` are in the order of `mustFlip`. The set may hold covering planes. */
export function findManifolds(
  scratch: NarrowPhase,
  a: PlacedShape,
  b: PlacedShape,
  isFlipped: bool,
  set: ContactSet,
  cache: ContactCache,
): void {
  const pair = shapePair<ContactPair>();
  pair.set(a, b, isFlipped, cache);
  const isBall = a.shape.kind === ShapeKind.Sphere;
  if (isBall) b.pose.toLocal(a.pose.origin, pair.pose.clearRotation().origin);
  else pair.pose.relative(b.pose, a.pose);

  const hasSeeds = !isBall && keepsSeeds(a.shape, b.shape);
  pair.seeds.count = 0;
  if (hasSeeds && cache.bytes > 0) pair.seeds.load(seedsOf(cache), pair.pose);

  const axis = vec3().set(0, 1, 0);
  let clearance: f64 = 0;
  if (a.shape.isMesh || b.shape.isMesh) {
    collideWithMesh(scratch, pair, set);
  } else {
    if (!isBall && cache.bytes > 0) axis.copy(historyOf(cache).axis);
    else if (b.shape.kind === ShapeKind.Hull || !(isBall || pair.isRough)) guessNormal(pair, axis);
    clearance = collideConvex(pair, axis, set);
  }
  if (set.points.length > 0) storeManifolds(pair, a, b, set, cache);
  else {
    cache.manifoldCount = 0;
    cache.resize(cacheBytes(a.shape, b.shape, 0));
  }
  if (hasSeeds) pair.seeds.save(seedsOf(cache), pair.pose);
  if (!isBall) historyOf(cache).record(a, b, pair.pose, axis, clearance);
}
