/** Triangles with like normals share a manifold, so that a body on a fine mesh has only a few. */
import { lesser } from '../../math/scalar';
import { Vec3 } from '../../math/vec3';
import { none } from '../../memory/records';
import { ShapeKind } from '../../shapes/shape';
import { Triangle } from '../../shapes/triangle';
import { ContactPair } from './contact-pair';
import { ContactPlane, ContactSet, MAX_PLANES } from './contact-set';

/** In radians. Normals this near share a manifold, if A's path is too short to tell them apart by a slop. */
const ALIKE: f64 = 0.02;
/** Once a pair has this many manifolds, normals share one if their cosine is above that of 18°. */
const FEW_PLANES = 4;
const ROUGHLY_ALIKE: f64 = 0.95;
/** A ball's normals are exact, so only those that differ by rounding are one. */
export const EQUAL: f64 = 1 - 1e-14;

/** The plane with a like normal, or else a new one. None if the pair has all that it may have. */
export function planeFor(
  pair: ContactPair,
  normal: Vec3,
  level: f64,
  shift: Vec3,
  isOnFace: bool,
  set: ContactSet,
): ContactPlane {
  const angle = lesser(ALIKE, pair.slop / pair.motion.length());
  let most = pair.isBall ? EQUAL : set.planeCount < FEW_PLANES ? 1 - (angle * angle) / 2 : ROUGHLY_ALIKE;
  let best = none<ContactPlane>();
  for (let i = 0; i < set.planeCount; i++) {
    const cosine = set.plane(i).dot(normal);
    if (cosine < most || set.plane(i).count === 0) continue;
    most = cosine;
    best = set.plane(i);
  }
  if (best || set.planeCount === MAX_PLANES) return best;
  const plane = set.addPlane(normal, level, shift, isOnFace);
  plane.isBehind = pair.b.kind === ShapeKind.Triangle && changetype<Triangle>(pair.b).normal.dot(normal) < 0;
  return plane;
}
