import { greater, lesser } from '../../math/scalar';
import { Vec3 } from '../../math/vec3';
import { embedded } from '../../memory/records';
import { ShapeKind } from '../../shapes/shape';
import { ShapePair } from '../distance/shape-pair';
import { PlacedShape } from '../placed-shape';

/**
 * In slops. Two shapes with no thickness could not tell which side of each other they were on, were they to rest a
 * slop deep. So they are kept apart by a skin.
 */
const SKIN: f64 = 1.5;

/** Two colliders as their contacts are found. A is the rounder or smaller, and B the mesh if there is one. */
@unmanaged
export class ContactPair extends ShapePair {
  /** Whether A here is the caller's B. */
  isFlipped: bool;
  areBothDynamic: bool;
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
  @inline set(a: PlacedShape, b: PlacedShape): void {
    this.a = a.shape;
    this.b = b.shape;
    this.isRough = a.shape.kind === ShapeKind.Box && b.shape.kind === ShapeKind.Box;
    this.areBothDynamic = a.isDynamic && b.isDynamic;
    this.slop = lesser(a.slop, b.slop);
    this.slack = a.slack + b.slack;
    this.shallow = this.margin = a.margin + b.margin;
    this.limit = greatestReach(a, b);
    this.radiusA = a.shape.innerRadius + b.shape.innerRadius > 0 ? a.shape.convexRadius : SKIN * this.slop;
    b.pose.unrotate(b.motion, this.drift);
    b.pose.unrotate(this.motion.difference(a.motion, b.motion), this.motion);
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
 * Whether the caller's B is to be taken as A.
 * @inline
 */
export function mustFlip(a: PlacedShape, b: PlacedShape): bool {
  const first = a.shape;
  const second = b.shape;
  if (first.kind === ShapeKind.Sphere || second.kind === ShapeKind.Sphere) return first.kind !== ShapeKind.Sphere;
  if (first.isMesh !== second.isMesh) return first.isMesh;
  return b.isDynamic && second.outerRadius < first.outerRadius;
}
