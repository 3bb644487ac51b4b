import { Transform } from '../../math/transform';
import { Vec3, vec3 } from '../../math/vec3';
import { embedded } from '../../memory/records';
import { support } from '../../shapes/convex';
import { Shape } from '../../shapes/shape';
import { Seeds, SEEDS_BYTES } from './seeds';

/** Two shapes as they are measured. Everything is in B's frame, so that a mesh's triangles need not be moved. */
@unmanaged
export class ShapePair {
  a: Shape;
  b: Shape;
  /** Whether two boxes that are apart may be given a lower bound for their gap, and no point, which is quicker. */
  isRough: bool;
  /** A's convex radius, and any skin that it is given. */
  radiusA: f64;
  /** Cores that touch are held this far apart while their normal is found. */
  slop: f64;
  /** Overlap up to this depth is left by the way that is nearest to the last normal, which may not be the shortest. */
  shallow: f64;
  /** Of a wider gap it is enough to know that it is wider. */
  limit: f64;
  motionX: f64;
  motionY: f64;
  motionZ: f64;

  /** A's path, relative to B. */
  @inline get motion(): Vec3 {
    return embedded<Vec3, ShapePair>(this, offsetof<ShapePair>('motionX'));
  }

  /** A's. It lies just before the record, so that the record can be extended. */
  @inline get pose(): Transform {
    return changetype<Transform>(changetype<usize>(this) - offsetof<Transform>());
  }

  /** They lie before the pose. Whoever changes either shape must empty them. */
  @inline get seeds(): Seeds {
    return changetype<Seeds>(changetype<usize>(this.pose) - SEEDS_BYTES);
  }

  /** From A's origin to the point of its core that lies farthest against a normal. */
  @inline lowestOfA(normal: Vec3, out: Vec3): Vec3 {
    return this.pose.rotate(support(this.a, this.pose.unrotate(normal, out).negate(), out), out);
  }

  /** The gap between the cores along a unit normal, with A's origin at `origin`. */
  coreGapAlong(normal: Vec3, origin: Vec3): f64 {
    const highest = support(this.b, normal, vec3());
    return this.lowestOfA(normal, vec3()).add(origin).subtract(highest).dot(normal);
  }
}

const PREFIX_BYTES: usize = SEEDS_BYTES + offsetof<Transform>();

/**
 * A temporary, like `vec3`.
 * @inline
 */
export function shapePair<T extends ShapePair>(): T {
  return changetype<T>(memory.data(i32(PREFIX_BYTES + offsetof<T>()), 8) + PREFIX_BYTES);
}
