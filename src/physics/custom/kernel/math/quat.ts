import { Vec3 } from './vec3';

/** A rotation. Each operation writes into `this`, which may also be an argument. */
@unmanaged
export class Quat {
  x: f64;
  y: f64;
  z: f64;
  w: f64;

  @inline get vector(): Vec3 {
    return changetype<Vec3>(this);
  }

  @inline set(x: f64, y: f64, z: f64, w: f64): Quat {
    this.x = x;
    this.y = y;
    this.z = z;
    this.w = w;
    return this;
  }

  @inline copy(q: Quat): Quat {
    return this.set(q.x, q.y, q.z, q.w);
  }

  @inline conjugate(q: Quat): Quat {
    return this.set(-q.x, -q.y, -q.z, q.w);
  }

  /** Becomes a b, which turns by b and then by a. */
  @inline product(a: Quat, b: Quat): Quat {
    return this.set(
      a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
      a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
      a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x,
      a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    );
  }

  @inline normalize(): Quat {
    const s = 1 / sqrt(this.x * this.x + this.y * this.y + this.z * this.z + this.w * this.w);
    return this.set(this.x * s, this.y * s, this.z * s, this.w * s);
  }
}

/**
 * A temporary, like `vec3`.
 * @inline
 */
export function quat(): Quat {
  return changetype<Quat>(memory.data(32, 8));
}
