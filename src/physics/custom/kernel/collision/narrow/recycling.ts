/**
 * Contact recycling. While a pair's relative pose and path stay near to what they were when its manifolds were made,
 * the same points serve. Each stays fixed on A, under a plane that stays fixed on B, so its gap is still exact.
 */
import { greater, lesser } from '../../math/scalar';
import { Transform } from '../../math/transform';
import { Vec3, vec3 } from '../../math/vec3';
import { embedded } from '../../memory/records';
import { Shape, ShapeKind } from '../../shapes/shape';
import { ContactCache } from '../contact-cache';
import { Seeds, SEEDS_BYTES } from '../distance/seeds';
import { MANIFOLD_BYTES, MAX_POINTS } from '../manifold';
import { PlacedShape } from '../placed-shape';
import { greatestReach } from './contact-pair';

/** In slops. How far any part of A may have moved. */
const FLAT_TOLERANCE: f64 = 10;
/** The same for a shape that rolls, whose point of contact does not stay fixed on it. */
const ROUND_TOLERANCE: f64 = 0.02;

/** A point in A's frame. Its gap is its height along the normal in B's frame, less `level`. */
@unmanaged
export class Anchor extends Vec3 {
  level: f64;
}

/** A manifold's normal in B's frame, which its anchors follow. */
@unmanaged
export class Anchors extends Vec3 {
  @inline at(index: i32): Anchor {
    return embedded<Anchor, Anchors>(this, offsetof<Anchors>() + usize(index) * offsetof<Anchor>());
  }
}

export const ANCHORS_BYTES: usize = offsetof<Anchors>() + MAX_POINTS * offsetof<Anchor>();

/** How the pair stood when its manifolds were made. It ends the cache, after the manifolds and their anchors. */
@unmanaged
export class History {
  /** Points were kept up to this gap. -Infinity if they may not be recycled. */
  reach: f64;
  /** The two were at least this far apart. */
  clearance: f64;

  /** The last normal, in B's frame, which is the next search's first guess. */
  @inline get axis(): Vec3 {
    return this.vector(0);
  }

  /** A's path relative to B, in the world's axes. */
  @inline get motion(): Vec3 {
    return this.vector(1);
  }

  /** A's origin and two of its axes, in B's frame. */
  @inline get origin(): Vec3 {
    return this.vector(2);
  }

  @inline get right(): Vec3 {
    return this.vector(3);
  }

  @inline get up(): Vec3 {
    return this.vector(4);
  }

  @inline private vector(index: usize): Vec3 {
    return embedded<Vec3, History>(this, offsetof<History>() + index * offsetof<Vec3>());
  }

  /** The manifolds depend on more than the pair, so the next update makes them afresh. */
  @inline forget(): void {
    this.reach = this.clearance = -Infinity;
  }

  @inline get isForgotten(): bool {
    return this.reach === -Infinity;
  }

  @inline record(a: PlacedShape, b: PlacedShape, pose: Transform, axis: Vec3, clearance: f64): void {
    this.reach = greatestReach(a, b);
    this.clearance = clearance;
    this.axis.copy(axis);
    this.motion.difference(a.motion, b.motion);
    this.origin.copy(pose.origin);
    this.right.copy(pose.axis(0));
    this.up.copy(pose.axis(1));
  }
}

export const HISTORY_BYTES: usize = offsetof<History>() + 5 * offsetof<Vec3>();

/** @inline */
export function historyOf(cache: ContactCache): History {
  return changetype<History>(cache.data + cache.bytes - HISTORY_BYTES);
}

/**
 * Whether the pair keeps GJK's seeds, just before its history. They pay where support points are costly.
 * @inline
 */
export function keepsSeeds(a: Shape, b: Shape): bool {
  return (a.kind === ShapeKind.Hull || b.kind === ShapeKind.Hull) && !a.isMesh && !b.isMesh;
}

/** @inline */
export function seedsOf(cache: ContactCache): Seeds {
  return changetype<Seeds>(changetype<usize>(historyOf(cache)) - SEEDS_BYTES);
}

/**
 * The size of a cache with some manifolds. A ball's contacts are cheap to make, so it keeps nothing else.
 * @inline
 */
export function cacheBytes(a: Shape, b: Shape, count: i32): usize {
  if (a.kind === ShapeKind.Sphere || b.kind === ShapeKind.Sphere) return usize(count) * MANIFOLD_BYTES;
  return usize(count) * (MANIFOLD_BYTES + ANCHORS_BYTES) + (keepsSeeds(a, b) ? SEEDS_BYTES : 0) + HISTORY_BYTES;
}

/** @inline */
export function anchorsOf(cache: ContactCache, index: i32): Anchors {
  return changetype<Anchors>(cache.data + usize(cache.manifoldCount) * MANIFOLD_BYTES + usize(index) * ANCHORS_BYTES);
}

/** @inline */
export function canRecycle(a: PlacedShape, b: PlacedShape, history: History): bool {
  const isRound = a.shape.rollingRadius + b.shape.rollingRadius > 0;
  const slop = lesser(a.slop, b.slop);
  const tolerance = (isRound ? ROUND_TOLERANCE : FLAT_TOLERANCE) * slop;
  const radius = a.shape.outerRadius;
  const frame = b.pose;
  let squared = frame.unrotate(a.pose.axis(0), vec3()).subtract(history.right).lengthSquared();
  squared += frame.unrotate(a.pose.axis(1), vec3()).subtract(history.up).lengthSquared();
  squared *= radius * radius;
  squared += frame.toLocal(a.pose.origin, vec3()).subtract(history.origin).lengthSquared();
  const reach = greatestReach(a, b);
  // Two that were well apart have no contacts until they could have closed that gap.
  if (history.clearance > reach && 2 * squared < (history.clearance - reach) * (history.clearance - reach)) return true;
  if (squared > tolerance * tolerance) return false;
  const swerve = vec3().difference(a.motion, b.motion).subtract(history.motion).lengthSquared();
  const growth = greater(0, reach - history.reach);
  return swerve + growth * growth <= FLAT_TOLERANCE * FLAT_TOLERANCE * slop * slop;
}

/**
 * Brings the manifolds up to date from their anchors. If `isFlipped`, they are B's contacts with A.
 * @inline
 */
export function recycle(a: PlacedShape, b: PlacedShape, isFlipped: bool, cache: ContactCache): void {
  const center = isFlipped ? b.center : a.center;
  const arm = vec3().difference(a.pose.origin, center);
  for (let m = 0; m < cache.manifoldCount; m++) {
    const manifold = cache.manifold(m);
    const anchors = anchorsOf(cache, m);
    const normal = b.pose.rotate(anchors, manifold.normal);
    const height = vec3().difference(center, b.pose.origin).dot(normal);
    for (let i = 0; i < manifold.count; i++) {
      const point = manifold.point(i);
      const anchor = anchors.at(i);
      point.gap = a.pose.rotate(anchor, point.lever).add(arm).dot(normal) + height - anchor.level;
      if (isFlipped) moveAcross(point.lever, point.gap, normal, manifold.shift);
    }
    if (isFlipped) normal.negate();
    manifold.isOld = true;
  }
}

/**
 * Moves a point from A's surface to the place on B's that it will meet. `shiftOfB` is B's way there, as A sees it.
 * @inline
 */
export function moveAcross(point: Vec3, gap: f64, normal: Vec3, shiftOfB: Vec3): void {
  point.subtract(shiftOfB).addScaled(normal, normal.dot(shiftOfB) - gap);
}
