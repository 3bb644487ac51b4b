/** Three numbers in memory. AssemblyScript has no value types, so each operation writes into `this` and returns it. */
@unmanaged
export class Vec3 {
  x: f64;
  y: f64;
  z: f64;

  @inline set(x: f64, y: f64, z: f64): Vec3 {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  @inline clear(): Vec3 {
    return this.set(0, 0, 0);
  }

  @inline copy(v: Vec3): Vec3 {
    return this.set(v.x, v.y, v.z);
  }

  @inline add(v: Vec3): Vec3 {
    return this.set(this.x + v.x, this.y + v.y, this.z + v.z);
  }

  @inline subtract(v: Vec3): Vec3 {
    return this.set(this.x - v.x, this.y - v.y, this.z - v.z);
  }

  @inline addScaled(v: Vec3, s: f64): Vec3 {
    return this.set(this.x + v.x * s, this.y + v.y * s, this.z + v.z * s);
  }

  @inline scale(s: f64): Vec3 {
    return this.set(this.x * s, this.y * s, this.z * s);
  }

  @inline negate(): Vec3 {
    return this.set(-this.x, -this.y, -this.z);
  }

  /** Becomes a − b. */
  @inline difference(a: Vec3, b: Vec3): Vec3 {
    return this.set(a.x - b.x, a.y - b.y, a.z - b.z);
  }

  /** Becomes the point that is `share` of the way from a to b. */
  @inline between(a: Vec3, b: Vec3, share: f64): Vec3 {
    return this.set(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.z + (b.z - a.z) * share);
  }

  /** Becomes a × b. Either may be `this`. */
  @inline cross(a: Vec3, b: Vec3): Vec3 {
    return this.set(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
  }

  /** Takes away the part along a unit vector. */
  @inline reject(unit: Vec3): Vec3 {
    return this.addScaled(unit, -this.dot(unit));
  }

  /** Zero stays zero. */
  @inline normalize(): Vec3 {
    const length = this.length();
    return length > 0 ? this.scale(1 / length) : this;
  }

  /** Becomes a unit vector square to the given one. */
  @inline perpendicularTo(unit: Vec3): Vec3 {
    if (abs(unit.x) > 0.5) this.set(unit.y, -unit.x, 0);
    else this.set(0, unit.z, -unit.y);
    return this.normalize();
  }

  @inline dot(v: Vec3): f64 {
    return this.x * v.x + this.y * v.y + this.z * v.z;
  }

  @inline lengthSquared(): f64 {
    return this.dot(this);
  }

  @inline length(): f64 {
    return sqrt(this.dot(this));
  }

  @inline component(axis: i32): f64 {
    return load<f64>(changetype<usize>(this) + (usize(axis) << 3));
  }

  @inline setComponent(axis: i32, value: f64): Vec3 {
    store<f64>(changetype<usize>(this) + (usize(axis) << 3), value);
    return this;
  }

  /** Becomes a vector along one axis. */
  @inline setAxis(axis: i32, value: f64): Vec3 {
    return this.clear().setComponent(axis, value);
  }
}

/**
 * A temporary. Each place that calls this has storage of its own, which holds rubbish until it is set, and is shared
 * by all calls of the function that it stands in: never return it, and never keep it across a recursive call.
 * @inline
 */
export function vec3(): Vec3 {
  return changetype<Vec3>(memory.data(24, 8));
}
