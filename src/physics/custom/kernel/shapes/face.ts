import { Vec3 } from '../math/vec3';
import { embedded } from '../memory/records';

/** A face with more corners offers only some of them. One in 128 of a circle's is within 0.03% of its radius. */
export const MAX_FACE_CORNERS = 128;
/** Clipping may leave as many corners as both faces had. */
const CAPACITY = 2 * MAX_FACE_CORNERS + 8;

/** The flat part of a convex core that looks most along some direction: a polygon, a disc, a segment or a point. */
@unmanaged
export class Face {
  count: i32;
  /** If it is not 0, the face is a disc about `center`, and its corners are samples of the rim. */
  discRadius: f64;
  centerX: f64;
  centerY: f64;
  centerZ: f64;
  normalX: f64;
  normalY: f64;
  normalZ: f64;

  @inline get center(): Vec3 {
    return embedded<Vec3, Face>(this, offsetof<Face>('centerX'));
  }

  /** Outward. A segment's is the direction that was asked for, made square to it. */
  @inline get normal(): Vec3 {
    return embedded<Vec3, Face>(this, offsetof<Face>('normalX'));
  }

  /** They follow the record, anticlockwise as seen from outside. */
  @inline corner(index: i32): Vec3 {
    return embedded<Vec3, Face>(this, offsetof<Face>() + usize(index) * offsetof<Vec3>());
  }

  /** One more corner, to be set. */
  @inline add(): Vec3 {
    return this.corner(this.count++);
  }
}

/**
 * A temporary, like `vec3`.
 * @inline
 */
export function face(): Face {
  return changetype<Face>(memory.data(offsetof<Face>() + CAPACITY * offsetof<Vec3>(), 8));
}
