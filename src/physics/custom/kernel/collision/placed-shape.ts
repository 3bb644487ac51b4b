import { Transform } from '../math/transform';
import { Vec3 } from '../math/vec3';
import { embedded } from '../memory/records';
import { Shape } from '../shapes/shape';

/** A shape where it is now, with the path that it is expected to take. It is all that the narrow phase sees of a body. */
@unmanaged
export class PlacedShape {
  shape: Shape;
  isDynamic: bool;
  /** How far beyond its path it may reach: the speculative margin, and what turning or a deflection may add. */
  slack: f64;
  /** Its part of the speculative margin, and its slop. A pair's slop is the smaller of the two. */
  margin: f64;
  slop: f64;
  motionX: f64;
  motionY: f64;
  motionZ: f64;
  centerX: f64;
  centerY: f64;
  centerZ: f64;

  /** The displacement of its origin that is expected in the time ahead. */
  @inline get motion(): Vec3 {
    return embedded<Vec3, PlacedShape>(this, offsetof<PlacedShape>('motionX'));
  }

  /** Its body's centre of mass, in the world. */
  @inline get center(): Vec3 {
    return embedded<Vec3, PlacedShape>(this, offsetof<PlacedShape>('centerX'));
  }

  @inline get pose(): Transform {
    return embedded<Transform, PlacedShape>(this, offsetof<PlacedShape>());
  }
}

export const PLACED_SHAPE_BYTES: usize = offsetof<PlacedShape>() + offsetof<Transform>();
