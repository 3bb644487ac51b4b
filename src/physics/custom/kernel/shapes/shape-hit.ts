import { Vec3 } from '../math/vec3';
import { embedded } from '../memory/records';

/** In metres. A ray that passes this near to an edge hits it, so that none slips between flush pieces by rounding. */
export const RAY_WIDTH: f64 = 1e-9;

/** A place on a shape's surface, and how far away it is. */
@unmanaged
export class ShapeHit {
  /** Of a mesh or height field, as the user numbered it. Otherwise -1. */
  triangle: i32;
  /** Whether the normal is that of a flat face, and not one that leans on an edge or a corner. */
  isOnFace: bool;
  distance: f64;
  pointX: f64;
  pointY: f64;
  pointZ: f64;
  normalX: f64;
  normalY: f64;
  normalZ: f64;

  @inline get point(): Vec3 {
    return embedded<Vec3, ShapeHit>(this, offsetof<ShapeHit>('pointX'));
  }

  /** Out of the shape. */
  @inline get normal(): Vec3 {
    return embedded<Vec3, ShapeHit>(this, offsetof<ShapeHit>('normalX'));
  }

  /** With `point` on a core, becomes the place on the surface round that core which is nearest to `from`. */
  @inline aroundCore(from: Vec3, radius: f64): void {
    const length = this.normal.difference(from, this.point).length();
    if (length > 0) this.normal.scale(1 / length);
    else this.normal.set(1, 0, 0);
    this.point.addScaled(this.normal, radius);
    this.distance = length - radius;
    this.isOnFace = false;
  }
}

/**
 * A temporary, like `vec3`.
 * @inline
 */
export function shapeHit(): ShapeHit {
  return changetype<ShapeHit>(memory.data(offsetof<ShapeHit>(), 8));
}
