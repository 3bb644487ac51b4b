import { Transform } from './transform';
import { Vec3, vec3 } from './vec3';

/** A symmetric 3 × 3 matrix, such as an inertia tensor. */
@unmanaged
export class Symmetric {
  xx: f64;
  yy: f64;
  zz: f64;
  xy: f64;
  xz: f64;
  yz: f64;

  @inline get trace(): f64 {
    return this.xx + this.yy + this.zz;
  }

  @inline set(xx: f64, yy: f64, zz: f64, xy: f64, xz: f64, yz: f64): Symmetric {
    this.xx = xx;
    this.yy = yy;
    this.zz = zz;
    this.xy = xy;
    this.xz = xz;
    this.yz = yz;
    return this;
  }

  @inline scaled(m: Symmetric, s: f64): Symmetric {
    return this.set(m.xx * s, m.yy * s, m.zz * s, m.xy * s, m.xz * s, m.yz * s);
  }

  /** `out` is returned, and may be `v`. */
  @inline apply(v: Vec3, out: Vec3): Vec3 {
    return out.set(
      this.xx * v.x + this.xy * v.y + this.xz * v.z,
      this.xy * v.x + this.yy * v.y + this.yz * v.z,
      this.xz * v.x + this.yz * v.y + this.zz * v.z,
    );
  }

  /** v · M v */
  @inline quadratic(v: Vec3): f64 {
    const diagonal = this.xx * v.x * v.x + this.yy * v.y * v.y + this.zz * v.z * v.z;
    return diagonal + 2 * (this.xy * v.x * v.y + this.xz * v.x * v.z + this.yz * v.y * v.z);
  }

  /** Becomes R M Rᵀ, which is a tensor of a frame in the world's axes. */
  rotated(local: Symmetric, frame: Transform): Symmetric {
    const x = vec3().set(frame.xx, frame.yx, frame.zx);
    const y = vec3().set(frame.xy, frame.yy, frame.zy);
    const z = vec3().set(frame.xz, frame.yz, frame.zz);
    const mx = local.apply(x, vec3());
    const my = local.apply(y, vec3());
    return this.set(mx.dot(x), my.dot(y), local.quadratic(z), mx.dot(y), mx.dot(z), my.dot(z));
  }
}
