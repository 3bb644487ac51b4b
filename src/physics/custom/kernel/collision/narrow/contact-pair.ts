import { greater, lesser } from '../../math/scalar';
import { Transform } from '../../math/transform';
import { Vec3, vec3 } from '../../math/vec3';
import { embedded } from '../../memory/records';
import { ShapeKind } from '../../shapes/shape';
import { ContactCache } from '../contact-cache';
import { ShapePair } from '../distance/shape-pair';
import { PlacedShape } from '../placed-shape';

/**
 * In slops. Two shapes with no thickness could not tell which side of each other they were on, were they to rest a
 * slop deep. So they are kept apart by a skin.
 */
const SKIN: f64 = 1.5;

/** The cosine of 25°. A manifold whose normal has turned further is a new one. */
export const SAME_MANIFOLD: f64 = 0.9;

/** Two colliders as their contacts are found. `mustFlip` says which is A. */
@unmanaged
export class ContactPair extends ShapePair {
  /** Whether A here is the caller's B. */
  isFlipped: bool;
  areBothDynamic: bool;
  /** The last manifolds, and B's frame in the world. */
  cache: ContactCache;
  frame: Transform;
  skin: f64;
  /** Of the two together. */
  slack: f64;
  margin: f64;
  driftX: f64;
  driftY: f64;
  driftZ: f64;

  /** B's own motion. */
  @inline get drift(): Vec3 {
    return embedded<Vec3, ContactPair>(this, offsetof<ContactPair>('driftX'));
  }

  @inline get isBall(): bool {
    return this.a.kind === ShapeKind.Sphere;
  }

  /** All but the pose. */
  @inline set(a: PlacedShape, b: PlacedShape, isFlipped: bool, cache: ContactCache): void {
    this.isFlipped = isFlipped;
    this.cache = cache;
    this.frame = b.pose;
    this.a = a.shape;
    this.b = b.shape;
    this.isRough = a.shape.kind === ShapeKind.Box && b.shape.kind === ShapeKind.Box;
    this.areBothDynamic = a.isDynamic && b.isDynamic;
    this.slop = lesser(a.slop, b.slop);
    this.slack = a.slack + b.slack;
    this.shallow = this.margin = a.margin + b.margin;
    this.limit = greatestReach(a, b);
    this.skin = a.shape.innerRadius + b.shape.innerRadius > 0 ? 0 : SKIN * this.slop;
    this.radiusA = a.shape.convexRadius + this.skin;
    b.pose.unrotate(b.motion, this.drift);
    b.pose.unrotate(this.motion.difference(a.motion, b.motion), this.motion);
  }

  /** The greatest cosine between a normal and one of the last manifolds'. A new pair is taken to have faced up. */
  familiarity(normal: Vec3): f64 {
    const inWorld = this.frame.rotate(normal, vec3());
    if (this.isFlipped) inWorld.negate();
    let most = this.cache.manifoldCount > 0 ? -1 : inWorld.y;
    for (let i = 0; i < this.cache.manifoldCount; i++) most = greater(most, this.cache.manifold(i).normal.dot(inWorld));
    return most;
  }

  /** The widest gap that may close. Either body may be stopped by something else, so each one's own advance counts. */
  @inline reach(normal: Vec3): f64 {
    const advanceB = this.drift.dot(normal);
    return this.slack + greater(0, advanceB) + greater(0, -this.motion.dot(normal) - advanceB);
  }
}

/**
 * Along any normal.
 * @inline
 */
export function greatestReach(a: PlacedShape, b: PlacedShape): f64 {
  return a.slack + b.slack + a.motion.length() + b.motion.length();
}

/**
 * Whether the caller's B is to be taken as A. A sphere is always A. Of two dynamic shapes it is the convex or the smaller.
 * @inline
 */
export function mustFlip(a: PlacedShape, b: PlacedShape): bool {
  const first = a.shape;
  const second = b.shape;
  if (first.kind === ShapeKind.Sphere || second.kind === ShapeKind.Sphere) return first.kind !== ShapeKind.Sphere;
  if (!b.isDynamic) return false;
  return first.isMesh !== second.isMesh ? first.isMesh : second.outerRadius < first.outerRadius;
}
