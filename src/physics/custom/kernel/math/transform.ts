import { Quat } from './quat';
import { Vec3 } from './vec3';

/** A rigid motion from a local frame to the world: the frame's three axes, and then its origin. */
@unmanaged
export class Transform {
  xx: f64;
  xy: f64;
  xz: f64;
  yx: f64;
  yy: f64;
  yz: f64;
  zx: f64;
  zy: f64;
  zz: f64;
  ox: f64;
  oy: f64;
  oz: f64;

  @inline axis(index: i32): Vec3 {
    return changetype<Vec3>(changetype<usize>(this) + usize(index) * 24);
  }

  @inline get origin(): Vec3 {
    return this.axis(3);
  }

  @inline setRotation(q: Quat): Transform {
    const x = q.x;
    const y = q.y;
    const z = q.z;
    const w = q.w;
    this.axis(0).set(1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w));
    this.axis(1).set(2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w));
    this.axis(2).set(2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y));
    return this;
  }

  @inline clearRotation(): Transform {
    this.axis(0).set(1, 0, 0);
    this.axis(1).set(0, 1, 0);
    this.axis(2).set(0, 0, 1);
    return this;
  }

  /** Turns a local direction into the world's. Here and below, `out` is returned and may be `v`. */
  @inline rotate(v: Vec3, out: Vec3): Vec3 {
    return out.set(
      this.xx * v.x + this.yx * v.y + this.zx * v.z,
      this.xy * v.x + this.yy * v.y + this.zy * v.z,
      this.xz * v.x + this.yz * v.y + this.zz * v.z,
    );
  }

  @inline unrotate(v: Vec3, out: Vec3): Vec3 {
    return out.set(this.axis(0).dot(v), this.axis(1).dot(v), this.axis(2).dot(v));
  }

  @inline toWorld(v: Vec3, out: Vec3): Vec3 {
    return this.rotate(v, out).add(this.origin);
  }

  @inline toLocal(v: Vec3, out: Vec3): Vec3 {
    return this.unrotate(out.difference(v, this.origin), out);
  }

  /** Becomes `inner` followed by `outer`. It is neither of them. */
  compose(outer: Transform, inner: Transform): Transform {
    for (let i = 0; i < 4; i++) outer.rotate(inner.axis(i), this.axis(i));
    this.origin.add(outer.origin);
    return this;
  }

  /** Becomes `frame` as it is seen from `base`. It is neither of them. */
  relative(base: Transform, frame: Transform): Transform {
    for (let i = 0; i < 3; i++) base.unrotate(frame.axis(i), this.axis(i));
    base.toLocal(frame.origin, this.origin);
    return this;
  }

  /** Becomes the inverse of another. */
  invert(other: Transform): Transform {
    this.axis(0).set(other.xx, other.yx, other.zx);
    this.axis(1).set(other.xy, other.yy, other.zy);
    this.axis(2).set(other.xz, other.yz, other.zz);
    other.unrotate(other.origin, this.origin).negate();
    return this;
  }

  @inline copy(other: Transform): Transform {
    for (let i = 0; i < 4; i++) this.axis(i).copy(other.axis(i));
    return this;
  }
}

/**
 * A temporary, like `vec3`.
 * @inline
 */
export function transform(): Transform {
  return changetype<Transform>(memory.data(96, 8));
}
