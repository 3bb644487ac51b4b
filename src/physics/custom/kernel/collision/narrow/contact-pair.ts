import { greater, lesser } from '../../math/scalar';
import { Transform } from '../../math/transform';
import { Vec3, vec3 } from '../../math/vec3';
import { embedded, none } from '../../memory/records';
import { ShapeKind } from '../../shapes/shape';
import { ContactCache } from '../contact-cache';
import { ShapePair } from '../distance/shape-pair';
import { Manifold } from '../manifold';
import { PlacedShape } from '../placed-shape';

/**
 * In slops. Two shapes with no thickness could not tell which side of each other they were on, were they to rest a
 * slop deep, and a loose sheet would have its middle in the ground. So these are kept apart by a skin.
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
  /** Whether A is a fixed sphere that is larger than B, such as a hill or a planet. */
  isDome: bool;
  /** The last manifolds, and B's frame in the world. */
  cache: ContactCache;
  frame: Transform;
  /** Set only while a thin A meets a mesh. */
  bearing: Manifold;
  /** While both are meshes: A's winding, and B's if A is known to be outside it. Otherwise 0. */
  winding: f64;
  windingOfB: f64;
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
    this.winding = this.windingOfB = 0;
    this.frame = b.pose;
    this.a = a.shape;
    this.b = b.shape;
    this.isRough = a.shape.kind === ShapeKind.Box && b.shape.kind === ShapeKind.Box;
    this.areBothDynamic = a.isDynamic && b.isDynamic;
    this.isDome = !a.isDynamic && a.shape.kind === ShapeKind.Sphere && a.shape.outerRadius > b.shape.outerRadius;
    this.slop = lesser(a.slop, b.slop);
    // Nothing can push a level toward A, and its margin would bring many more triangles within reach.
    const spared = b.shape.isMesh && !b.isDynamic ? b.margin : 0;
    this.slack = a.slack + b.slack - spared;
    this.shallow = a.margin + b.margin;
    this.margin = this.shallow - spared;
    this.limit = greatestReach(a, b);
    this.skin = needsSkin(a, b) ? SKIN * this.slop : 0;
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

  /** Of the last manifolds, the one that bore most, or the first if none bore anything. */
  findBearing(): Manifold {
    let best = none<Manifold>();
    let most: f64 = 0;
    for (let m = 0; m < this.cache.manifoldCount; m++) {
      const manifold = this.cache.manifold(m);
      let force: f64 = 0;
      for (let i = 0; i < manifold.count; i++) force += manifold.point(i).force;
      if (force > most || !best) best = manifold;
      most = greater(most, force);
    }
    return best;
  }

  /** The widest gap that may close. Either body may be stopped by something else, so each one's own advance counts. */
  @inline reach(normal: Vec3): f64 {
    const advanceB = this.drift.dot(normal);
    return this.slack + greater(0, advanceB) + greater(0, -this.motion.dot(normal) - advanceB);
  }
}

/** @inline */
function needsSkin(a: PlacedShape, b: PlacedShape): bool {
  return a.shape.innerRadius === 0 && (b.shape.innerRadius === 0 || (!a.shape.isMesh && !b.isDynamic));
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
